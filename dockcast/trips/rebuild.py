"""Makes everything derived again from raw, and publishes it in one swap."""

from datetime import date

from dockcast.day_ranges import DayRange
from dockcast.errors import DamagedLakeError, DockcastError
from dockcast.home import Home
from dockcast.lake.store import Lake
from dockcast.mappings.model import Mapping
from dockcast.trips.gate.gating import Progress, gate_deliveries
from dockcast.trips.landing.ledger import Delivery, editing_ledger, ledger_key, load_ledger
from dockcast.trips.manifest import Manifest, load_manifest, manifest_key
from dockcast.trips.merge.build import Prepare, build
from dockcast.trips.merge.database import in_memory
from dockcast.trips.merge.served import by_month, start_days, with_neighbours


def rebuild(
    home: Home,
    mapping: Mapping,
    days: DayRange | None = None,
    prepare: Prepare | None = None,
    progress: Progress | None = None,
) -> list[Delivery]:
    """The deliveries that were read again: all, or those of the months that hold `days`."""
    lake, operator = home.lake, mapping.operator
    manifest = _mend_documents(lake, operator)
    deliveries = load_ledger(lake, operator).deliveries
    months = {*manifest.months, *by_month(start_days(deliveries))}
    if days:
        months = {first for first in months if days.first.replace(day=1) <= first <= days.last}
        deliveries = [d for d in deliveries if _is_needed(d, days, months)]
    faults = {d.number: fault for d in deliveries if (fault := _raw_fault(lake, d))}
    sound = [delivery for delivery in deliveries if delivery.number not in faults]
    with editing_ledger(lake, operator) as ledger:
        # The new revision makes a new manifest, even if no file is read again.
        ledger.revision += 1
    gate_deliveries(home, mapping, sound, progress, again=True)
    build(in_memory, lake, mapping, prepare, afresh=months)
    if faults:
        raise DockcastError(
            f"All else is rebuilt, but {'; '.join(faults.values())}. Restore raw from a backup."
        )
    return sound


def migrate(
    home: Home, mapping: Mapping, prepare: Prepare | None, progress: Progress | None = None
) -> None:
    """Replace a manifest of format 1. Until the one swap it serves, so a kill costs only time."""
    deliveries = load_ledger(home.lake, mapping.operator).deliveries
    sound = [delivery for delivery in deliveries if not _raw_fault(home.lake, delivery)]
    gate_deliveries(home, mapping, sound, progress)
    build(in_memory, home.lake, mapping, prepare)


def _raw_fault(lake: Lake, delivery: Delivery) -> str | None:
    fault = lake.audit(delivery.key, delivery.digest)
    # A file that has only lost its Object Lock can still be read.
    return f"{delivery.key} {fault}" if fault in ("is missing", "has been changed") else None


def _is_needed(delivery: Delivery, days: DayRange, months: set[date]) -> bool:
    near = with_neighbours(start_days([delivery]))
    return delivery.days.overlaps(days) or any(day.replace(day=1) in months for day in near)


def _mend_documents(lake: Lake, operator: str) -> Manifest:
    """Either of ledger and manifest can be restored from the other."""
    try:
        manifest = load_manifest(lake, operator)
    except DamagedLakeError:
        manifest = Manifest()
    try:
        ledger = load_ledger(lake, operator)
    except DamagedLakeError:
        ledger = None
    if not manifest.files and not (ledger and ledger.deliveries):
        if ledger and not manifest.revision:
            raise DockcastError(f"{operator} has no files yet. Run `dockcast ingest`.")
        raise DockcastError(f"{ledger_key(operator)} is lost. Restore it from a backup.")
    if not manifest.revision:
        lake.delete([manifest_key(operator)])
    if ledger is None or ledger.revision < manifest.revision:
        lake.delete([ledger_key(operator)])
        with editing_ledger(lake, operator) as restored:
            restored.deliveries = list(manifest.files.values())
            restored.revision = manifest.revision
    return manifest
