"""NDJSON to normalised stations. A bad line costs only that line."""

from codecs import BOM_UTF8
from dataclasses import dataclass, field
from typing import Any

from starlette.exceptions import HTTPException

from dockcast.supply.gbfs import (
    STATUS,
    BadRecordError,
    Station,
    normalise_station,
    parse_object,
    table_of,
)
from streaming.push.answers import Reject
from streaming.push.quota import TokenBucket

# Parsed JSON takes many times the memory of its text.
MAX_LINE_BYTES = 64_000


@dataclass
class Batch:
    tables: dict[str, list[Station]] = field(default_factory=dict)
    rejects: list[Reject] = field(default_factory=list)


def split_lines(text: bytes, max_lines: int, meter: TokenBucket) -> list[bytes]:
    lines = text.removeprefix(BOM_UTF8).rstrip().split(b"\n", max_lines)
    if len(lines) > max_lines:
        raise HTTPException(413, f"A batch is at most {max_lines} lines. Split it.")
    meter.spend(len(lines))
    return lines


def read_batch(lines: list[bytes]) -> Batch:
    batch = Batch()
    is_ndjson = False
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            if len(line) > MAX_LINE_BYTES:
                raise BadRecordError(f"longer than {MAX_LINE_BYTES} bytes")
            record = parse_object(line)
            is_ndjson = True
            table, station = _normalise(record)
        except BadRecordError as error:
            batch.rejects.append(Reject(line=number, reason=str(error)))
        else:
            batch.tables.setdefault(table, []).append(station)
    if not is_ndjson:
        raise HTTPException(
            400, "No line is a JSON object. Send NDJSON; if it is packed, set Content-Encoding."
        )
    return batch


def _normalise(record: dict[str, Any]) -> tuple[str, Station]:
    table = table_of(record)
    station = normalise_station(table, record)
    # With the time of receipt, a retried batch would look like a new observation.
    if station.get("last_updated") is None:
        raise BadRecordError("last_updated must say when this was observed")
    if table == STATUS and "num_bikes_available" not in station:
        raise BadRecordError("num_bikes_available must be a whole number of bikes")
    return table, station
