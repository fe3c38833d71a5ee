"""Writes that survive a crash."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory


def flush_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    """Replace `path` so that a reader sees the old content or the new, never part of one.

    Only its owner can read a `private` file.
    """
    with TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        draft = Path(folder) / "draft"
        draft.write_bytes(content)
        if private:
            draft.chmod(0o600)
        flush_to_disk(draft)
        draft.replace(path)
    flush_to_disk(path.parent)
