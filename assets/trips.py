"""One operator's `raw_trips`, `trip_quality` and `trip_feature_build`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import dagster as dg

from assets.resources import EVERY_RUN
from assets.trip_checks import check_results, check_specs
from assets.trip_metadata import Metadata, describe_days, preview
from dockcast.day_ranges import MOST_DAYS_PER_RUN, DayRange
from dockcast.home import Home
from dockcast.mappings.model import Mapping
from dockcast.sources import arrivals
from dockcast.sources.pending import finish_backfill
from dockcast.sources.source import Stamp
from dockcast.trips.accounts import FileAccount, file_accounts
from dockcast.trips.gate.gating import gate_deliveries, rules_version
from dockcast.trips.landing.ledger import Delivery, load_ledger
from dockcast.trips.landing.raw import land

TRIP_ASSETS = ("raw_trips", "trip_quality", "trip_feature_build")


class Arrival(dg.Config):
    path: str
    modified_s: float
    version: str


class RawTripsConfig(dg.Config):
    # Local files to land, in this order.
    files: list[str] = []  # noqa: RUF012
    # Files to take from the operator's source. Unset: whatever it has for the run's days.
    arrivals: list[Arrival] | None = None


def run_config(
    operator: str, settled: dict[str, Stamp] | None, files: Sequence[Path] = ()
) -> dict[str, Any]:
    config: dict[str, Any] = {"files": [str(file) for file in files]}
    if settled is not None:
        config["arrivals"] = [{"path": path, **stamp._asdict()} for path, stamp in settled.items()]
    return {"ops": {f"{operator}__raw_trips": {"config": config}}}


def trip_assets(home: Home, mapping: Mapping) -> list[dg.AssetsDefinition]:
    operator = mapping.operator
    rules = rules_version(mapping, home.settings.gate)
    asset = partial(
        dg.asset,
        key_prefix=operator,
        group_name=operator,
        partitions_def=dg.DailyPartitionsDefinition(
            start_date=str(mapping.first_day), timezone=mapping.timezone, end_offset=1
        ),
        backfill_policy=dg.BackfillPolicy.multi_run(MOST_DAYS_PER_RUN),
    )

    def filed(context: dg.AssetExecutionContext) -> tuple[DayRange, list[Delivery]]:
        days, landed = _days(context), context.resources.run_state.landed
        return days, [
            delivery
            for delivery in load_ledger(home.lake, operator).deliveries
            if days.overlaps(delivery.days) or delivery.number in landed
        ]

    @asset(code_version="1", required_resource_keys=EVERY_RUN | {"run_state", "observer"})
    def raw_trips(context: dg.AssetExecutionContext, config: RawTripsConfig) -> None:
        """The operator's files, byte for byte and write-once."""
        landed = land(home.lake, mapping, [Path(file) for file in config.files])
        if config.arrivals is None:
            landed += arrivals.take_filed_over(home, mapping, _days(context))
        else:
            stamps = {one.path: Stamp(one.modified_s, one.version) for one in config.arrivals}
            landed += arrivals.take(home, mapping, stamps)
        context.resources.run_state.landed = {file.delivery.number for file in landed}
        context.resources.run_state.is_for_files = config.arrivals is not None
        context.resources.observer.landed(landed)
        describe_days(context, *filed(context), _describe_raw)

    @asset(
        deps=[raw_trips],
        code_version=rules,
        check_specs=check_specs(dg.AssetKey([operator, "trip_quality"])),
        required_resource_keys=EVERY_RUN | {"run_state", "observer"},
    )
    def trip_quality(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[None]]:
        """Every row judged by pandera; corrupt rides are quarantined with their reason."""
        from dockcast.trips.export import quarantine

        days, deliveries = filed(context)
        deliveries = gate_deliveries(home, mapping, deliveries, context.resources.observer.read)
        for problem in filter(None, (delivery.problem for delivery in deliveries)):
            context.log.error(problem)
        samples = (rows for rows in quarantine(home.lake, deliveries[::-1]) if rows.height)
        sample = next(samples, None)
        newest = None if sample is None else {"quarantine_preview": preview(sample)}
        describe_days(context, days, deliveries, _describe_gated, newest)
        yield dg.MaterializeResult(check_results=list(check_results(deliveries)))

    @asset(
        deps=[trip_quality],
        code_version=rules,
        required_resource_keys=EVERY_RUN | {"run_state", "duckdb"},
    )
    def trip_feature_build(context: dg.AssetExecutionContext) -> None:
        """The served files merged into hourly counts and stations, and published to Feast."""
        from dockcast.trips.history import TripHistory
        from dockcast.trips.merge.build import build
        from feature_repo.store.connection import open_store
        from feature_repo.store.publish import prepare_demand

        days, deliveries = filed(context)
        connect = context.resources.duckdb.get_connection
        with open_store(home) as store:
            prepare = partial(prepare_demand, store, mapping)
            manifest = build(connect, home.lake, mapping, prepare)
        finish_backfill(home, operator, days)
        history = TripHistory(home.lake, manifest)
        last_day = max(history.covered_days(), default=None)
        newest: Metadata = {"data_through": str(last_day)}
        if last_day:
            busiest = history.hourly(last_day, last_day).top_k(10, by="departures")
            newest["busiest_hours"] = preview(busiest[:, :4])
        ledger = manifest.as_ledger()
        accounts = file_accounts(ledger, manifest, [delivery.number for delivery in deliveries])
        describe = partial(_describe_built, {account.version: account for account in accounts})
        describe_days(context, days, deliveries, describe, newest)

    return [raw_trips, trip_quality, trip_feature_build]


def _days(context: dg.AssetExecutionContext) -> DayRange:
    keys = context.partition_key_range
    return DayRange(date.fromisoformat(keys.start), date.fromisoformat(keys.end))


def _describe_raw(deliveries: Sequence[Delivery]) -> Metadata:
    return {
        "files": dg.MetadataValue.json([delivery.name for delivery in deliveries]),
        "bytes": sum(delivery.size_bytes for delivery in deliveries),
    }


def _describe_gated(deliveries: Sequence[Delivery]) -> Metadata:
    gated = [d.gated for d in deliveries if d.gated and d.state in ("served", "held")]
    return {
        "rows_read": sum(one.rows_read for one in gated),
        "passed": sum(one.passed for one in gated),
        **sum((Counter(one.quarantined) for one in gated), Counter[str]()),
    }


def _describe_built(accounts: dict[int, FileAccount], deliveries: Sequence[Delivery]) -> Metadata:
    own = [accounts[delivery.number] for delivery in deliveries]
    counts = "duplicates", "replaced", "held", "withdrawn"
    return {
        "accepted": sum(account.served for account in own),
        **{count: sum(getattr(account, count) for account in own) for count in counts},
    }
