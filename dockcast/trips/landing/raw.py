"""Landing: keep a delivered file byte for byte. Nothing here looks inside it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dockcast.day_ranges import DayRange
from dockcast.lake.digest import new_hash
from dockcast.lake.store import Lake
from dockcast.mappings.file_days import stated_days
from dockcast.mappings.model import Mapping
from dockcast.trips.landing.ledger import Delivery, editing_ledger

_BLOCK_BYTES = 8 << 20


class Landed(NamedTuple):
    delivery: Delivery
    is_new: bool


def local_today(mapping: Mapping) -> date:
    return datetime.now(ZoneInfo(mapping.timezone)).date()


def filed_days(mapping: Mapping, name: str) -> DayRange:
    """The partitions of a file arriving now: the days its name states, or today."""
    today = local_today(mapping)
    stated = stated_days(mapping, name) or (today, today)
    return DayRange(*(min(max(day, mapping.first_day), today) for day in stated))


def land(lake: Lake, mapping: Mapping, files: Sequence[Path]) -> list[Landed]:
    """Land files in the order given; a later one corrects an earlier one of the same name."""
    if not files:
        return []
    stored = [_store(lake, mapping.operator, file) for file in files]
    landed = []
    with editing_ledger(lake, mapping.operator) as ledger:
        known = {delivery.key: delivery for delivery in ledger.deliveries}
        for name, key, digest, size_bytes in stored:
            is_new = key not in known
            if is_new:
                known[key] = Delivery(
                    number=len(ledger.deliveries) + 1,
                    name=name,
                    digest=digest,
                    size_bytes=size_bytes,
                    key=key,
                    landed_at=datetime.now(UTC),
                    days=filed_days(mapping, name),
                )
                ledger.deliveries.append(known[key])
            landed.append(Landed(known[key], is_new))
    return landed


def _store(lake: Lake, operator: str, file: Path) -> tuple[str, str, str, int]:
    # A name need not be valid UTF-8 on disk, but must be in the ledger.
    name = file.name.encode(errors="replace").decode()
    with lake.scratch() as scratch:
        copy = scratch / "raw"
        digest = _copy_and_hash(file, copy)
        size_bytes = copy.stat().st_size
        key = f"raw/{operator}/{digest}/{name}"
        lake.add(key, copy, retained=True)
    return name, key, digest, size_bytes


def _copy_and_hash(source: Path, copy: Path) -> str:
    """Hash the very bytes that are written, in case the source changes meanwhile."""
    digest = new_hash()
    with source.open("rb") as reader, copy.open("wb") as writer, ThreadPoolExecutor(1) as hasher:
        block = reader.read(_BLOCK_BYTES)
        while block:
            hashed = hasher.submit(digest.update, block)
            writer.write(block)
            block = reader.read(_BLOCK_BYTES)
            hashed.result()
    return digest.hexdigest()
