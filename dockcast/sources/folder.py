"""A folder on this machine."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from dockcast.sources.source import Source, SourceError, Stamp


class FolderSource(Source):
    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise SourceError(f"{folder} is not a folder")
        self._folder = folder

    def _walk(self) -> Iterator[tuple[str, Stamp]]:
        for parent, _, names in os.walk(self._folder):
            inside = Path(parent).relative_to(self._folder)
            for path in ((inside / name).as_posix() for name in names):
                if stamp := self.stamp(path):
                    yield path, stamp

    def stamp(self, path: str) -> Stamp | None:
        try:
            status = (self._folder / path).stat()
        except FileNotFoundError:
            return None
        # The change time moves even when a copy keeps the size and the modification time.
        return Stamp(status.st_mtime, f"{status.st_size} {status.st_ctime_ns}")

    def download(self, path: str, target: Path) -> None:
        shutil.copyfile(self._folder / path, target)
