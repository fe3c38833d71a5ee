"""The pandas yardstick's read, gate and count, as someone fluent in Polars would write it.

It is written for this one layout, keeps no line numbers, and holds the whole file in memory.
"""

import json
import sys
from pathlib import Path

import pandera.polars as pa
import polars as pl
from pandera.errors import SchemaErrors

if __name__ == "__main__":
    source, out = Path(sys.argv[1]), Path(sys.argv[2])
    out.mkdir(parents=True, exist_ok=True)
    ids = dict.fromkeys(("ride_id", "start_station_id", "end_station_id"), pl.String)
    seconds = (pl.col("ended_at") - pl.col("started_at")).dt.total_microseconds() / 1e6
    rows = (
        pl.scan_csv(source, schema_overrides=ids)
        .with_columns(
            pl.col("started_at", "ended_at")
            .str.to_datetime("%Y-%m-%d %H:%M:%S%.f", strict=False, cache=False)
            .dt.replace_time_zone("America/New_York", ambiguous="earliest")
            .dt.convert_time_zone("UTC")
        )
        .with_columns(
            duration_s=seconds.fill_null(-1),
            moved=(pl.col("start_station_id") != pl.col("end_station_id"))
            | (seconds >= 120).fill_null(False),
        )
        .collect()
    )
    gate = pa.DataFrameSchema(
        {
            "duration_s": pa.Column(float, pa.Check.between(0, 86_400)),
            "moved": pa.Column(bool, pa.Check.eq(True)),
        }
    )
    passes = pl.repeat(True, rows.height, eager=True)
    try:
        gate.validate(rows.select(list(gate.columns)), lazy=True)
    except SchemaErrors as verdict:
        for error in verdict.schema_errors:
            passes &= error.check_output.to_series()
    rows.filter(~passes).write_parquet(out / "quarantine.parquet", compression="lz4")
    clean = rows.filter(passes & rows["ride_id"].is_first_distinct())
    clean.write_parquet(out / "clean.parquet", compression="lz4")
    for station, time in (("start_station_id", "started_at"), ("end_station_id", "ended_at")):
        counts = clean.group_by(station, pl.col(time).dt.truncate("1h")).len()
        counts.write_parquet(out / f"by_{station}.parquet", compression="lz4")
    print(json.dumps({"rows_read": rows.height, "accepted": clean.height}))
