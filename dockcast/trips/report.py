"""The account of some deliveries: read = accepted + duplicates + quarantined."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal

from pydantic import BaseModel

from dockcast.trips.landing.ledger import Delivery, Gated
from dockcast.trips.manifest import Manifest

Status = Literal["published", "already_landed", "held", "unreadable"]


class Counts(BaseModel):
    rows_read: int
    accepted: int
    duplicates: int
    quarantined: dict[str, int]


class FileReport(Counts):
    name: str
    status: Status
    layouts: list[str]
    station_lists: int
    problem: str | None
    warnings: list[str]


class Report(Counts):
    files: list[FileReport]


def account(
    deliveries: Sequence[Delivery], manifest: Manifest, already_landed: Collection[int] = ()
) -> Report:
    files = [_file_report(d, manifest, d.number in already_landed) for d in deliveries]
    return Report(
        rows_read=sum(file.rows_read for file in files),
        accepted=sum(file.accepted for file in files),
        duplicates=sum(file.duplicates for file in files),
        quarantined=dict(sum((Counter(file.quarantined) for file in files), Counter[str]())),
        files=files,
    )


def _file_report(delivery: Delivery, manifest: Manifest, was_landed: bool) -> FileReport:
    gated = delivery.gated or Gated(folder="")
    duplicates = manifest.duplicates_in(delivery.number) if manifest.serves(delivery) else 0
    status: Status = "already_landed" if was_landed else "published"
    if delivery.problem:
        status = "unreadable" if delivery.error else "held"
    return FileReport(
        name=delivery.name,
        status=status,
        rows_read=gated.rows_read,
        accepted=gated.passed - duplicates,
        duplicates=duplicates,
        quarantined=gated.quarantined,
        layouts=sorted({part.layout for part in gated.parts}),
        station_lists=len(gated.station_lists),
        problem=delivery.problem,
        warnings=list(filter(None, (delivery.size_warning, delivery.column_warning))),
    )
