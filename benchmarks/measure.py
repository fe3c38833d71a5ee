"""Timing a whole command, with its peak memory."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

DOCKCAST = Path(sys.executable).with_name("dockcast")


class Measured(NamedTuple):
    wall_s: float
    cpu_s: float
    peak_gb: float
    output: str

    def __str__(self) -> str:
        return f"{self.wall_s:7.2f} s  {self.cpu_s:6.1f} CPU s  {self.peak_gb:5.2f} GB"


def measure(*command: object, home: Path | None = None, expect: int = 0) -> Measured:
    environment = os.environ | ({"DOCKCAST_HOME": str(home)} if home else {})
    # A yardstick runs as it would on its own, without the setting that Dockcast gives itself.
    environment.pop("TYPEGUARD_DISABLE", None)
    began = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    wall_s = time.perf_counter() - began
    if os.waitstatus_to_exitcode(status) != expect:
        raise SystemExit(f"{command} failed")
    # Kilobytes, except on macOS.
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Measured(wall_s, usage.ru_utime + usage.ru_stime, peak_bytes / 1e9, output)


def median_of(runs: list[Measured]) -> Measured:
    return sorted(runs)[len(runs) // 2]
