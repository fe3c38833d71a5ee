"""Row counts, reasons and previews, as the Dagster UI shows them."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

import dagster as dg

from dockcast.day_ranges import DayRange
from dockcast.trips.landing.ledger import Delivery

if TYPE_CHECKING:
    import polars as pl

Metadata = dict[str, Any]
PREVIEW_ROWS = 10


def describe_days(
    context: dg.AssetExecutionContext,
    days: DayRange,
    deliveries: Sequence[Delivery],
    describe: Callable[[Sequence[Delivery]], Metadata],
    newest: Metadata | None = None,
) -> None:
    """Give each day the figures of its own files, and the run's last day `newest` as well.

    A file is processed whole, so its days outside the run's range count as materialized too.
    """
    key = context.asset_key
    version = str(context.assets_def.code_versions_by_key[key])
    versions = {"dagster/code_version": version, "dagster/data_version": version}
    by_day: dict[date, list[Delivery]] = {day: [] for day in days.days()}
    for delivery in deliveries:
        for day in delivery.days.days():
            by_day.setdefault(day, []).append(delivery)
    for day, filed in sorted(by_day.items()):
        metadata = describe(filed) | ((newest or {}) if day == days.last else {})
        if days.first <= day <= days.last:
            context.add_asset_metadata(metadata, partition_key=str(day))
        elif context.resources.run_state.is_for_files:
            context.log_event(
                dg.AssetMaterialization(key, partition=str(day), metadata=metadata, tags=versions)
            )


def preview(table: "pl.DataFrame") -> dg.TableMetadataValue:
    # A table, not Markdown, so that operators' text stays text.
    rows = table.head(PREVIEW_ROWS).cast(dict.fromkeys(table.columns, str))
    return dg.MetadataValue.table(
        records=[dg.TableRecord(row) for row in rows.iter_rows(named=True)],
        schema=dg.TableSchema([dg.TableColumn(name) for name in table.columns]),
    )
