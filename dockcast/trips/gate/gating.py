"""Reads and gates landed deliveries, and records each outcome in the ledger."""

import hashlib
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from dockcast.errors import DockcastError, UnreadableFileError
from dockcast.home import Home
from dockcast.lake.store import Lake
from dockcast.mappings.model import Mapping
from dockcast.settings.gate import GateSettings
from dockcast.trips.landing.gated import Gated
from dockcast.trips.landing.ledger import Delivery, Ledger, editing_ledger
from dockcast.trips.selection.verdicts import judged_ledger, reach_verdicts

# Raise this when a change to reading, gating or merging can give a file another result. Every
# stored file is then out of date, and is read again from raw.
RULES_VERSION = 2
# A long run records its results this often, so that a kill loses little work.
_RECORD_EVERY_S = 20

# Called with a delivery and the share of it that has been read.
Progress = Callable[[Delivery, float], None]
GateResult = Gated | UnreadableFileError
Piece = TypeVar("Piece")


def rules_version(mapping: Mapping, limits: GateSettings) -> str:
    """Changes whenever the same raw file could be gated differently."""
    rules = f"{RULES_VERSION} {mapping.fingerprint} {mapping.filed_by} {limits.model_dump_json()}"
    return hashlib.sha256(rules.encode()).hexdigest()[:16]


def gate_deliveries(
    home: Home,
    mapping: Mapping,
    deliveries: Sequence[Delivery],
    progress: Progress | None = None,
    *,
    again: bool = False,
) -> list[Delivery]:
    """Gate those that today's rules have not seen, or all `again`. A bad file costs only itself."""
    lake, rules = home.lake, rules_version(mapping, home.settings.gate)
    outcomes: list[tuple[Delivery, GateResult]] = []
    recorded_at = time.monotonic()
    for delivery in deliveries:
        if time.monotonic() - recorded_at > _RECORD_EVERY_S:
            with editing_ledger(lake, mapping.operator) as ledger:
                _record(lake, ledger, outcomes, rules)
            outcomes, recorded_at = [], time.monotonic()
        if again or _is_due(delivery, rules):
            try:
                report = partial(progress, delivery) if progress else None
                outcomes.append((delivery, _gate(home, mapping, delivery, report)))
            except UnreadableFileError as error:
                outcomes.append((delivery, error))
    if outcomes:
        with editing_ledger(lake, mapping.operator) as ledger:
            _record(lake, ledger, outcomes, rules)
            reach_verdicts(lake, mapping, ledger)
    ledger = judged_ledger(lake, mapping)
    return [ledger.numbered(delivery.number) for delivery in deliveries]


def _is_due(delivery: Delivery, rules: str) -> bool:
    # An unreadable file gets another try, as an upgrade may have taught the reader.
    return delivery.rules != rules or delivery.error is not None


def _blaming_the_file(tables: Iterator[Piece]) -> Iterator[Piece]:
    """Whatever a file makes the reader raise must not cost the run's other files."""
    try:
        yield from tables
    except (DockcastError, OSError, MemoryError):
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".partition("\n")[0]
        raise UnreadableFileError(f"it could not be read ({cause}).") from error


def _one_ahead(tables: Iterator[Piece]) -> Iterator[Piece]:
    """Reads the next table on another core while the caller gates and writes this one."""
    with ThreadPoolExecutor(1) as reader:
        following = reader.submit(next, tables, None)
        while (table := following.result()) is not None:
            following = reader.submit(next, tables, None)
            yield table


def _record(
    lake: Lake, ledger: Ledger, outcomes: Sequence[tuple[Delivery, GateResult]], rules: str
) -> None:
    for delivery, outcome in outcomes:
        stored, gated = ledger.numbered(delivery.number), None
        if isinstance(outcome, Gated):
            gated = outcome
            if stored.rules == rules and stored.gated and stored.gated != delivery.gated:
                # Another run over the same days finished this file first.
                lake.delete(gated.object_keys)
                continue
        ledger.update(
            delivery.number,
            rules=rules,
            gated=gated,
            error=None if gated else str(outcome),
            was_readable=not gated and (stored.was_readable or stored.gated is not None),
            # Comparisons are of the rows as they were gated before.
            verdict=stored.verdict and stored.verdict.model_copy(update={"comparisons": {}}),
        )


def _gate(
    home: Home, mapping: Mapping, delivery: Delivery, progress: Callable[[float], None] | None
) -> Gated:
    # Imported late: Dagster's definitions need `rules_version` without paying for pandera.
    from dockcast.reading.delivery import read_delivery
    from dockcast.reading.rows import StationTable
    from dockcast.trips.gate.rules import judge
    from dockcast.trips.gate.writer import GatedWriter

    lake = home.lake
    with lake.scratch() as unpacked, lake.scratch() as written:
        writer = GatedWriter(mapping, delivery, written)
        raw = lake.path(delivery.key)
        tables = read_delivery(raw, delivery.name, mapping, unpacked, progress)
        for table in _one_ahead(_blaming_the_file(tables)):
            if isinstance(table, StationTable):
                writer.add_stations(table)
            else:
                writer.add_trips(table.part, judge(table, home.settings.gate, delivery.landed_at))
        with raw.open("rb") as stream:
            stream.seek(max(delivery.size_bytes - 2, 0))
            # Two bytes, for UTF-16.
            return writer.finish(lake, ends_in_line_break=bool({*b"\r\n"} & {*stream.read(2)}))
