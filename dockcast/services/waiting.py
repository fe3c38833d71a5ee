"""Waiting for a server to reach some state."""

import time
from collections.abc import Callable

from dockcast.errors import DockcastError


def wait_until(condition: Callable[[], object], failure: str, timeout_s: float = 180) -> None:
    """Return once `condition()` is true, asking less often as time passes."""
    deadline = time.monotonic() + timeout_s
    pause_s = 0.005
    while not condition():
        if time.monotonic() > deadline:
            raise DockcastError(failure)
        time.sleep(pause_s)
        pause_s = min(pause_s * 1.5, 0.25)
