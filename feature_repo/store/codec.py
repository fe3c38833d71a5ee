"""Feature values to and from the bytes of Feast's `Value`, a column at a time."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa
from feast.protos.feast.types.Value_pb2 import FloatList, StringList, Value
from feast.types import (
    Array,
    Bool,
    FeastType,
    Float32,
    Float64,
    Int32,
    Int64,
    String,
    UnixTimestamp,
)

from dockcast.times import UTC_TIME

# Each Feast type, with its field in `Value` and its Polars type.
TYPES: dict[FeastType, tuple[str, pl.DataType]] = {
    Bool: ("bool_val", pl.Boolean()),
    Int32: ("int32_val", pl.Int32()),
    Int64: ("int64_val", pl.Int64()),
    Float32: ("float_val", pl.Float32()),
    Float64: ("double_val", pl.Float64()),
    String: ("string_val", pl.String()),
    UnixTimestamp: ("unix_timestamp_val", UTC_TIME),
    Array(Float32): ("float_list_val", pl.List(pl.Float32)),
    Array(String): ("string_list_val", pl.List(pl.String)),
}
FEAST_TYPE_OF = {polars_type: feast_type for feast_type, (_, polars_type) in TYPES.items()}

_NULL = Value().SerializeToString()


@cache
def scalar_encoder(dtype: FeastType) -> Callable[[Any], bytes]:
    """Takes None for null, and a time as a datetime or in epoch seconds."""
    field = TYPES[dtype][0]

    # Counts, flags and times repeat, so most values are looked up.
    @lru_cache(maxsize=4096)
    def encode(scalar: Any) -> bytes:
        if dtype == UnixTimestamp and scalar is not None:
            scalar = int(scalar.timestamp() if isinstance(scalar, datetime) else scalar)
        encoded: bytes = Value(**{field: scalar}).SerializeToString()
        return encoded

    return encode


def encode_column(column: pl.Series, dtype: FeastType) -> list[bytes]:
    column = column.cast(TYPES[dtype][1])
    if dtype == Array(Float32):
        return _encode_float_lists(column)
    if dtype == Array(String):
        return [
            _NULL
            if texts is None
            else Value(string_list_val=StringList(val=texts)).SerializeToString()
            for texts in column.to_list()
        ]
    scalars = column.dt.epoch("s") if dtype == UnixTimestamp else column
    return list(map(scalar_encoder(dtype), scalars.to_list()))


def decode_column(stored: Sequence[bytes | None], dtype: FeastType) -> pl.Series:
    field, polars_type = TYPES[dtype]
    if dtype == Array(Float32):
        return _decode_float_lists([blob or _NULL for blob in stored])
    protos = {blob: Value.FromString(blob) for blob in set(stored) if blob}
    values: dict[bytes | None, Any] = {
        blob: getattr(proto, field) for blob, proto in protos.items() if proto.HasField(field)
    }
    if dtype == Array(String):
        values = {blob: list(texts.val) for blob, texts in values.items()}
    decoded = list(map(values.get, stored))
    if dtype == UnixTimestamp:
        return (pl.Series(decoded, dtype=pl.Int64) * 1_000_000).cast(UTC_TIME)
    return pl.Series(decoded, dtype=polars_type)


# Protobuf packs a float list as a header and then the raw floats, so these never become Python
# numbers. The header depends only on the length.
def _encode_float_lists(column: pl.Series) -> list[bytes]:
    floats = np.asarray(column.to_arrow().flatten(), "<f4").tobytes()
    encoded, start = [], 0
    for length in column.list.len().to_list():
        end = start + 4 * (length or 0)
        encoded.append(_NULL if length is None else _float_list_header(length) + floats[start:end])
        start = end
    return encoded


@cache
def _float_list_header(length: int) -> bytes:
    blank: bytes = Value(float_list_val=FloatList(val=[0.0] * length)).SerializeToString()
    return blank[: len(blank) - 4 * length]


def _decode_float_lists(stored: Sequence[bytes]) -> pl.Series:
    examples = {len(blob): blob for blob in stored}
    sizes = {
        size: 4 * len(Value.FromString(blob).float_list_val.val) for size, blob in examples.items()
    }
    floats = [blob[len(blob) - sizes[len(blob)] :] for blob in stored]
    return pl.Series(
        pa.LargeListArray.from_arrays(
            np.cumsum([0, *map(len, floats)]) // 4,
            np.frombuffer(b"".join(floats), "<f4"),
            mask=pa.array([not blob for blob in stored], pa.bool_()),
        )
    )
