"""The tour solver on routing problems with best-known values. By default, on all shared ones."""

import argparse
import gzip
import json
import time
from pathlib import Path
from typing import Any

import numpy as np

from dockcast_models.plan.solver.problem import NOWHERE, Problem, Roads, Rules, Stations, Vans
from dockcast_models.plan.solver.search import solve

SHARED = Path(__file__).parents[2] / "shared" / "data" / "tours"


def as_problem(stated: dict[str, Any]) -> Problem:
    """The depot becomes the place after the last station."""
    stations, size, shift = stated["stations"], stated["van_bikes"], float(stated["shift_minutes"])
    bikes, capacity = (np.array([each[key] for each in stations]) for key in ("bikes", "capacity"))
    gain = np.zeros((len(stations), 2, 2 * size + 1))
    for row, each in zip(gain, stations, strict=True):
        lost, after = np.array(each["lost"]), each["bikes"] + np.arange(-size, size + 1)
        row[:] = lost[each["bikes"]] - lost.take(after, mode="clip")
    minutes, points = np.zeros((0, 0)), np.zeros((len(stations) + 1, 3))
    if seconds := stated.get("seconds_depot_first"):
        minutes = np.roll(np.array(seconds) / 60, -1, axis=(0, 1))
    else:
        points[:-1, :2] = [(each["x_km"], each["y_km"]) for each in stations]
        points *= stated["minutes_per_km"]
    van = Vans(size, load=0, start=len(stations), end=NOWHERE, start_minute=0.0, end_minute=shift)
    return Problem(
        Stations(gain, shift, np.minimum(bikes, size), np.minimum(capacity - bikes, size)),
        Roads(minutes.astype(np.float32), points),
        Vans(*(np.full(stated["vans"], each) for each in van)),
        Rules(float(stated["stop_minutes"]), float(stated["bike_minutes"])),
    )


def _read(file: Path) -> dict[str, Any]:
    return json.loads(gzip.decompress(file.read_bytes()))


def solve_file(file: Path, out: Path | None) -> None:
    stated = _read(file)
    began = time.process_time()
    tours = solve(as_problem(stated))
    cpu_s = time.process_time() - began
    stops = [[(stated["stations"][station], bikes) for station, bikes in tour] for tour in tours]
    saved = sum(
        each["lost"][each["bikes"]] - each["lost"][each["bikes"] + bikes]
        for tour in stops
        for each, bikes in tour
    )
    share = f", {saved / best:.2%} of the best known" if (best := stated.get("best_known")) else ""
    print(f"{file.name:18}{cpu_s:5.2f} CPU s {saved:9.3f} trips saved{share}")
    if out:
        out.write_text(json.dumps([[[s["id"], bikes] for s, bikes in tour] for tour in stops]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problem", nargs="?", type=Path, help="a .json.gz file")
    parser.add_argument("--out", type=Path, help="write each van's [station id, bikes] as JSON")
    arguments = parser.parse_args()
    if arguments.out and not arguments.problem:
        parser.error("--out needs a problem")
    if arguments.problem and not arguments.problem.is_file():
        parser.error(f"{arguments.problem} is not a file")
    files = [arguments.problem] if arguments.problem else sorted(SHARED.glob("*.json.gz"))
    if not files:
        print(f"Skipped: there are no problems in {SHARED}.")
    else:
        began = time.process_time()
        solve(as_problem(_read(files[0]) | {"shift_minutes": 1}))
        print(f"Loaded the solver, or compiled it once, in {time.process_time() - began:.2f} CPU s")
    for file in files:
        solve_file(file, arguments.out)


if __name__ == "__main__":
    main()
