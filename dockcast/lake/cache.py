"""This machine's copies of immutable objects."""

import time
from contextlib import suppress
from pathlib import Path

# A copy used this recently may be about to be opened.
_IN_USE_S = 3600


def trim_cache(folder: Path, most_bytes: float) -> None:
    """Remove the copies used longest ago. It looks at most once an hour."""
    marker, now = folder / ".trimmed", time.time()
    if marker.exists() and now - marker.stat().st_mtime < _IN_USE_S:
        return
    marker.touch()
    copies = []
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):
            if path.is_file():
                copies.append((path.stat().st_mtime, path.stat().st_size, path))
    excess = sum(size for _, size, _ in copies) - most_bytes
    for used_at, size, path in sorted(copies):
        if excess <= 0 or now - used_at < _IN_USE_S:
            return
        path.unlink(missing_ok=True)
        excess -= size
