"""Where every row went: read = served + duplicates + quarantined + replaced + held + withdrawn."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel

from dockcast.trips.landing.gated import Gated
from dockcast.trips.landing.ledger import Delivery, Ledger, State
from dockcast.trips.landing.paths import short_paths
from dockcast.trips.manifest import Manifest

_NOTHING = Gated(folder="")


class FileAccount(BaseModel):
    """One version of one file, as it is served now."""

    version: int
    path: str
    folder: str | None
    state: State
    landed_at: datetime
    days: list[date]
    read: int
    served: int = 0
    duplicates: int = 0
    quarantined: int
    replaced: int = 0
    held: int = 0
    withdrawn: int = 0
    replaced_by: list[int]
    problem: str | None


class Counts(BaseModel):
    rows_read: int
    accepted: int
    duplicates: int
    quarantined: dict[str, int]
    held: int
    withdrawn: int
    # Its own trips that a later file has taken the place of.
    superseded: int
    # Earlier files' trips that it has taken the place of. These are not among its rows.
    replaced: int


class FileReport(Counts):
    name: str
    path: str
    status: Literal["published", "already_landed"] | State
    layouts: list[str]
    station_lists: int
    problem: str | None
    warnings: list[str]


class IngestReport(Counts):
    files: list[FileReport]


def file_accounts(
    ledger: Ledger, manifest: Manifest, numbers: Iterable[int] | None = None
) -> list[FileAccount]:
    """Counts come from the manifest alone. A change that it lacks shows as `pending`."""
    deliveries = ledger.deliveries if numbers is None else [ledger.numbered(n) for n in numbers]
    names = {delivery.name for delivery in deliveries}
    paths = short_paths([delivery for delivery in ledger.deliveries if delivery.name in names])
    duplicates: Counter[int] = Counter()
    for month in manifest.months.values():
        duplicates.update(month.duplicates_by_delivery)
    return [_account(d, paths[d.number], manifest, duplicates[d.number]) for d in deliveries]


def ingest_report(
    ledger: Ledger, manifest: Manifest, numbers: Iterable[int], already_landed: Collection[int] = ()
) -> IngestReport:
    displaced: Counter[int] = Counter()
    for counts in manifest.replaced.values():
        displaced.update(counts)
    files = [
        _file_report(
            manifest.files.get(one.version) or ledger.numbered(one.version),
            one,
            displaced[one.version],
            was_landed=one.version in already_landed,
        )
        for one in file_accounts(ledger, manifest, numbers)
    ]
    summed = Counts.model_fields.keys() - {"quarantined"}
    return IngestReport(
        **{count: sum(getattr(file, count) for file in files) for count in summed},
        quarantined=dict(sum((Counter(file.quarantined) for file in files), Counter[str]())),
        files=files,
    )


def _account(delivery: Delivery, path: str, manifest: Manifest, duplicates: int) -> FileAccount:
    published = manifest.files.get(delivery.number)
    gated = published.gated or _NOTHING if published else _NOTHING
    state = published.state if published else "pending"
    if state == "served":
        replaced = sum(manifest.replaced.get(delivery.number, {}).values())
        served = gated.passed - replaced - duplicates
        counts = {"served": served, "duplicates": duplicates, "replaced": replaced}
    else:
        # A cut upload's trips are all in the file that it is the beginning of.
        counts = {"duplicates" if state == "cut" else state: gated.passed} if gated.passed else {}
    replacements = published.verdict.replacements if published and published.verdict else ()
    return FileAccount(
        version=delivery.number,
        path=path,
        folder=delivery.folder,
        state=state if state == delivery.state else "pending",
        landed_at=delivery.landed_at,
        days=gated.covered_days,
        read=gated.rows_read,
        quarantined=gated.rows_read - gated.passed,
        **counts,
        replaced_by=[replacement.by for replacement in replacements],
        problem=delivery.problem,
    )


def _file_report(
    delivery: Delivery, account: FileAccount, replaced: int, *, was_landed: bool
) -> FileReport:
    gated = delivery.gated if account.read and delivery.gated else _NOTHING
    published = "already_landed" if was_landed else "published"
    warnings = [
        delivery.size_warning,
        delivery.column_warning,
        delivery.station_warning,
        _state_note(delivery),
    ]
    return FileReport.model_validate(
        {
            "name": delivery.name,
            "path": account.path,
            "status": published if account.state == "served" else account.state,
            "rows_read": account.read,
            "accepted": account.served,
            "duplicates": account.duplicates,
            "quarantined": gated.quarantined,
            "held": account.held,
            "withdrawn": account.withdrawn,
            "superseded": account.replaced,
            "replaced": 0 if was_landed else replaced,
            "layouts": sorted((delivery.gated or _NOTHING).layouts),
            "station_lists": len((delivery.gated or _NOTHING).station_lists),
            "problem": account.problem,
            "warnings": list(filter(None, warnings)),
        }
    )


def _state_note(delivery: Delivery) -> str | None:
    if delivery.state == "cut" and delivery.verdict:
        return (
            f"it is only the beginning of version {delivery.verdict.cut_of}, and replaces nothing. "
            "If it is a correction, run `dockcast release` with --replace"
        )
    if delivery.state == "withdrawn":
        return "it is withdrawn; `dockcast release` serves it again"
    return None
