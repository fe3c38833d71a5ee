"""Reads the same simulated trips in every format, beside pandas loading the same file.

pandas only loads the table and parses its two times. Dockcast also zones them, cleans ids and
accounts for every line. Each reading runs in its own process, so that peak memory is its own.
"""

import argparse
import gzip
import json
import shutil
import subprocess
import sys
import time
import zipfile
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from dockcast.mappings.catalog import read_mapping
from dockcast.reading.delivery import read_delivery
from dockcast.settings.mapping_files import PACKAGED
from dockcast.simulate.files import write_trips
from dockcast.simulate.spelling import in_layout
from dockcast.simulate.trips import Simulation

MAPPING = read_mapping(PACKAGED / "citibike_nyc.yaml")
DAYS = 28
TIMES = ["started_at", "ended_at"]


def write_formats(folder: Path, rows: int, sheet_rows: int) -> list[Path]:
    layout = MAPPING.layouts[0]
    first = date(2024, 6, 1)
    simulation = Simulation(MAPPING, int(1.2 * rows / DAYS), station_count=2000)
    trips = simulation.trips(first, first + timedelta(days=DAYS - 1)).head(rows)
    table = in_layout(trips, MAPPING, layout)
    plain = folder / "plain.csv"
    table.write_csv(plain)
    table.write_csv(folder / "tabs.tsv", separator="\t")
    table.write_csv(folder / "quoted.csv", quote_style="always", line_terminator="\r\n")
    table.write_csv(folder / "decimal-comma.csv", separator=";", decimal_comma=True)
    table.write_ndjson(folder / "lines.jsonl")
    table.write_json(folder / "array.json")
    table.with_columns(pl.col(TIMES).str.to_datetime()).write_parquet(folder / "typed.parquet")
    twelve_hour = layout.model_copy(update={"time_format": "%-m/%-d/%Y %-I:%M:%S %p"})
    write_trips(trips, folder / "twelve-hour.csv", MAPPING, twelve_hour)
    workbook = layout.model_copy(update={"file_format": "xlsx"})
    write_trips(trips.head(sheet_rows), folder / "sheet.xlsx", MAPPING, workbook)
    (folder / "utf16.csv").write_text(plain.read_text(), encoding="utf-16")
    with plain.open("rb") as lines, (folder / "broken-rows.csv").open("wb") as broken:
        broken.writelines(b'"' + line if n % 5000 == 99 else line for n, line in enumerate(lines))
    with plain.open("rb") as source, gzip.open(folder / "packed.csv.gz", "wb", 3) as packed:
        shutil.copyfileobj(source, packed)
    with zipfile.ZipFile(
        folder / "packed.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=3
    ) as zipped:
        zipped.write(plain, plain.name)
    return sorted(folder.iterdir())


def read_with_dockcast(path: Path) -> int:
    with TemporaryDirectory() as scratch:
        batches = read_delivery(path, path.name, MAPPING, Path(scratch))
        return sum(batch.rows.height for batch in batches)


def read_with_pandas(path: Path) -> int:
    import pandas as pd

    text = {"dtype": {"start_station_id": str, "end_station_id": str}}
    options = {
        "tabs.tsv": {"sep": "\t"},
        "decimal-comma.csv": {"sep": ";", "decimal": ","},
        "utf16.csv": {"encoding": "utf-16"},
        "broken-rows.csv": {"quoting": 3},
    }
    if path.suffix == ".xlsx":
        import fastexcel

        table = fastexcel.read_excel(path).load_sheet(0).to_pandas()
    elif path.suffix == ".parquet":
        table = pd.read_parquet(path)
    elif path.suffix in (".json", ".jsonl"):
        table = pd.read_json(path, lines=path.suffix == ".jsonl", convert_dates=False, **text)
    else:
        table = pd.read_csv(path, **text, **options.get(path.name, {}))
    spelling = "%m/%d/%Y %I:%M:%S %p" if path.name == "twelve-hour.csv" else "ISO8601"
    for column in TIMES:
        table[column] = pd.to_datetime(table[column], format=spelling, errors="coerce")
    return len(table)


def measure_here(reader: str, path: Path) -> None:
    if reader == "pandas":
        import pandas  # noqa: F401  (its import is not timed, as Dockcast's is not)
    wall, cpu = time.perf_counter(), time.process_time()
    rows = {"dockcast": read_with_dockcast, "pandas": read_with_pandas}[reader](path)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    # Unlike ru_maxrss, VmHWM starts afresh in a new program.
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    peak_mb = int(status["VmHWM"].split()[0]) // 1024
    print(json.dumps({"rows": rows, "wall": wall, "cpu": cpu, "peak_mb": peak_mb}))


def measure(reader: str, path: Path) -> dict[str, float]:
    command = [sys.executable, "-m", "benchmarks.formats", "--measure", reader, str(path)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=600_000)
    parser.add_argument("--sheet-rows", type=int, default=100_000)
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        return measure_here(arguments.measure[0], Path(arguments.measure[1]))
    print(f"{'':26}{'Dockcast':>32}{'pandas':>24}")
    print(
        f"{'file':18}{'rows':>10}{'MB':>6}"
        + f"{'wall s':>8}{'CPU s':>8}{'peak MB':>8}" * 2
        + f"{'speed-up':>10}"
    )
    with TemporaryDirectory() as folder:
        for path in write_formats(Path(folder), arguments.rows, arguments.sheet_rows):
            ours, theirs = measure("dockcast", path), measure("pandas", path)
            assert ours["rows"] == theirs["rows"], (path.name, ours, theirs)
            figures = "".join(
                f"{run['wall']:8.2f}{run['cpu']:8.2f}{run['peak_mb']:8}" for run in (ours, theirs)
            )
            size = f"{ours['rows']:10,}{path.stat().st_size >> 20:6}"
            print(f"{path.name:18}{size}{figures}{theirs['wall'] / ours['wall']:9.1f}x", flush=True)
    return None


if __name__ == "__main__":
    main()
