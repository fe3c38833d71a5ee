"""The board or the push API as a process of its own, as `dockcast up` runs it."""

import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from dockcast.services.ports import LOOPBACK, free_port
from dockcast.services.waiting import wait_until


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    log: Path

    @property
    def url(self):
        return f"http://{LOOPBACK}:{self.port}"


@contextmanager
def running_server(home, module):
    port = free_port()
    log = home.folder("logs") / f"{module}-{port}.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", module, "--port", str(port)],
            env={**os.environ, "DOCKCAST_HOME": str(home.root)},
            stdout=output,
            stderr=output,
        )
    try:
        wait_until(
            lambda: process.poll() is not None or "running on" in log.read_text(),
            f"{module} did not start",
        )
        assert process.poll() is None, log.read_text()
        yield Server(process, port, log)
    finally:
        process.terminate()
        process.wait(120)
