"""Reads and gates landed deliveries, and records each outcome in the ledger."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from dockcast.errors import DockcastError, UnreadableFileError
from dockcast.home import Home
from dockcast.mappings.model import Mapping
from dockcast.settings.gate import GateSettings
from dockcast.trips.gate.hold import reason_to_hold, size_warning
from dockcast.trips.landing.ledger import Delivery, Gated, editing_ledger

# Called with a delivery and the share of it that has been read.
Progress = Callable[[Delivery, float], None]
Table = TypeVar("Table")


def rules_version(mapping: Mapping, limits: GateSettings) -> str:
    """Changes whenever the same raw file could be gated differently."""
    rules = f"{mapping.fingerprint} {mapping.filed_by} {limits.model_dump_json()}"
    return hashlib.sha256(rules.encode()).hexdigest()[:16]


def gate_deliveries(
    home: Home, mapping: Mapping, deliveries: Sequence[Delivery], progress: Progress | None = None
) -> list[Delivery]:
    """Gate those that today's rules have not seen. A bad file costs only that file."""
    rules = rules_version(mapping, home.settings.gate)
    outcomes: dict[int, Gated | UnreadableFileError] = {}
    for delivery in deliveries:
        if _is_due(delivery, rules):
            try:
                report = partial(progress, delivery) if progress else None
                outcomes[delivery.number] = _gate(home, mapping, delivery, report)
            except UnreadableFileError as error:
                outcomes[delivery.number] = error
    if not outcomes:
        return list(deliveries)
    with editing_ledger(home.lake, mapping.operator) as ledger:
        for number, outcome in sorted(outcomes.items()):
            if _is_due(ledger.numbered(number), rules):
                _record(ledger.numbered(number), outcome, ledger.deliveries[: number - 1])
                ledger.numbered(number).rules = rules
            elif isinstance(outcome, Gated):
                # Another run over the same days finished this file first.
                home.lake.delete(outcome.object_keys)
    return [ledger.numbered(delivery.number) for delivery in deliveries]


def release_hold(home: Home, operator: str, name: str | None) -> Delivery:
    """Lift a file's hold, or accept that it is unreadable. No name means the only held file."""
    with editing_ledger(home.lake, operator) as ledger:
        waiting = ledger.needing_attention()
        held = sorted({delivery.name for delivery in waiting if delivery.is_held})
        if name is None and len(held) == 1:
            (name,) = held
        versions = [delivery for delivery in waiting if delivery.name == name]
        if not versions:
            others = f"Name one of the held files: {', '.join(held)}"
            raise DockcastError(others if held else f"No file of {operator} is held.")
        for delivery in versions:
            if delivery.error:
                delivery.dismissed_at = datetime.now(UTC)
        # Only the newest version is published; it supersedes the alerts of those before it.
        if versions[-1].is_held:
            versions[-1].released_at = datetime.now(UTC)
    return versions[-1]


def _is_due(delivery: Delivery, rules: str) -> bool:
    # An unreadable file gets another try, as an upgrade may have taught the reader.
    return delivery.rules != rules or delivery.error is not None


def _blaming_the_file(tables: Iterator[Table]) -> Iterator[Table]:
    """Whatever a file makes the reader raise must not cost the run's other files."""
    try:
        yield from tables
    except (DockcastError, OSError, MemoryError):
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".partition("\n")[0]
        raise UnreadableFileError(f"it could not be read ({cause}).") from error


def _one_ahead(tables: Iterator[Table]) -> Iterator[Table]:
    """Reads the next table on another core while the caller gates and writes this one."""
    with ThreadPoolExecutor(1) as reader:
        following = reader.submit(next, tables, None)
        while (table := following.result()) is not None:
            following = reader.submit(next, tables, None)
            yield table


def _record(
    delivery: Delivery, outcome: Gated | UnreadableFileError, earlier: Sequence[Delivery]
) -> None:
    gated = outcome if isinstance(outcome, Gated) else None
    delivery.gated = gated
    delivery.error = None if gated else str(outcome)
    delivery.hold = reason_to_hold(delivery.name, gated, earlier) if gated else None
    delivery.size_warning = size_warning(gated, earlier) if gated else None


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
        return writer.finish(lake)
