"""A server that processes share: its first user starts it, and its last user stops it.

Users hold a shared lock on a file. The kernel drops a killed process's locks, so the count of
users cannot go stale.
"""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

Started = TypeVar("Started")


def control_lock(folder: Path) -> FileLock:
    """Held while anyone starts or stops the server."""
    return FileLock(folder / "control.lock")


@contextmanager
def shared(
    folder: Path, ensure_started: Callable[[], Started], stop: Callable[[], None]
) -> Iterator[Started]:
    with (folder / "users.lock").open("w") as membership:
        try:
            with control_lock(folder):
                fcntl.flock(membership, fcntl.LOCK_SH)
                started = ensure_started()
            yield started
        finally:
            with control_lock(folder):
                fcntl.flock(membership, fcntl.LOCK_UN)
                if not is_locked(folder / "users.lock", against=fcntl.LOCK_EX):
                    stop()


def is_locked(path: Path, against: int = fcntl.LOCK_SH) -> bool:
    with path.open("w") as probe:
        try:
            fcntl.flock(probe, against | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
