"""A folder of recorded polls: `station_status/*.json[.gz]`, and `station_information` beside it."""

import codecs
import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import orjson

from dockcast.errors import DockcastError, UnreadableFileError
from dockcast.reading.named_columns import read_named_columns
from dockcast.reading.numbers import read_numbers
from dockcast.supply.gbfs import INFORMATION, STATUS, BadRecordError, Station, read_feed

# When it was observed, and its normalised stations.
Poll = tuple[float, list[Station]]

_NUMBERS = ("lat", "lon", "capacity")
_UNREADABLE = (OSError, EOFError, zlib.error, ValueError, UnreadableFileError)


class Recording:
    def __init__(self, folder: Path) -> None:
        # Why each file that was left out could not be read.
        self.skipped: list[str] = []
        files = [*(folder / STATUS).glob("*.json*"), *folder.glob(f"{STATUS}.json*")]
        # Only the times are kept, so that a long recording need not fit in memory.
        timed = []
        for file in sorted(files):
            try:
                timed.append((_read_poll(file)[0], file))
            except _UNREADABLE as error:
                self.skipped.append(f"{file.name}: {error}")
        if not timed:
            cause = f" ({self.skipped[0]})" if self.skipped else ""
            raise DockcastError(
                f"{folder} has no readable poll{cause}. Put them in {STATUS}/ as .json or .json.gz."
            )
        self.files = [file for _, file in sorted(timed)]
        self.last_observed_at = max(timed)[0]
        self.information: list[Station] = []
        if described := sorted(folder.glob(f"{INFORMATION}.*")):
            try:
                self.information = read_feed(INFORMATION, _read(described[0]))[1]
            except _UNREADABLE as error:
                raise DockcastError(f"{described[0]} cannot be read: {error}") from error


def read_polls(files: Iterable[Path]) -> Iterator[Poll]:
    return map(_read_poll, files)


def _read_poll(file: Path) -> Poll:
    stated, stations, _ = read_feed(STATUS, _read(file))
    if stated is None:
        with suppress(ValueError):
            stated = datetime.strptime(file.name.partition(".")[0], "%Y%m%dT%H%M%S%z").timestamp()
    if stated is None:
        raise BadRecordError("it has no last_updated, nor a name like 20230516T070614Z.json")
    return stated, stations


def _read(file: Path) -> Any:
    if {".csv", ".tsv", ".xlsx"} & set(file.suffixes):
        rows = read_named_columns(file, ["station_id"], [*_NUMBERS, "name", "short_name"])
        numbers = (read_numbers(rows[column]) for column in _NUMBERS if column in rows)
        return {"data": {"stations": rows.with_columns(numbers).drop("line").to_dicts()}}
    content = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
    return orjson.loads(content.removeprefix(codecs.BOM_UTF8))
