"""What every source of trip files offers: a listing, and a download."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from dockcast.errors import DockcastError

_UNFINISHED_SUFFIXES = (".part", ".partial", ".filepart", ".tmp", ".crdownload")


class SourceError(DockcastError):
    """The source cannot be reached or read."""


class Stamp(NamedTuple):
    """Changes whenever the file does. Compared only for equality, so an old file is not missed."""

    modified_s: float
    version: str


class Source(ABC):
    def files(self) -> dict[str, Stamp]:
        """Deliveries by their path in the source."""
        return {path: stamp for path, stamp in self._walk() if is_delivery(path)}

    @abstractmethod
    def _walk(self) -> Iterator[tuple[str, Stamp]]: ...

    @abstractmethod
    def stamp(self, path: str) -> Stamp | None:
        """None if the file is gone."""

    @abstractmethod
    def download(self, path: str, target: Path) -> None: ...


def is_delivery(path: str) -> bool:
    """Hidden files, system files and uploads under a temporary name are not deliveries."""
    parts = PurePosixPath(path).parts
    is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in parts)
    return not is_hidden and not path.lower().endswith((*_UNFINISHED_SUFFIXES, "thumbs.db", "/"))
