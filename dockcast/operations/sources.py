"""Where an operator's files arrive: a folder, an SFTP server or a bucket."""

import os
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import urlsplit

from dockcast.errors import DockcastError
from dockcast.home import Home

_UNFINISHED_SUFFIXES = (".part", ".partial", ".filepart", ".tmp", ".crdownload")


class SourceError(DockcastError):
    """The source cannot be reached or read."""


class Stamp(NamedTuple):
    """Changes whenever the file does. It is only compared: an old time does not hide a file."""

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
    """Hidden files, desktop litter and uploads under a temporary name are not deliveries."""
    parts = PurePosixPath(path).parts
    is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in parts)
    return not is_hidden and not path.lower().endswith((*_UNFINISHED_SUFFIXES, "thumbs.db", "/"))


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


@contextmanager
def open_source(home: Home, operator: str) -> Iterator[Source]:
    address = home.settings.operator(operator).source
    if address is None:
        yield FolderSource(home.folder("inbox", operator))
    elif address.startswith("sftp://"):
        from dockcast.operations.sftp_source import open_sftp

        with open_sftp(urlsplit(address), operator, home.root / "known_hosts") as source:
            yield source
    elif address.startswith("s3://"):
        from dockcast.operations.s3_source import open_bucket

        with open_bucket(urlsplit(address), home.settings.storage.s3_endpoint) as source:
            yield source
    elif "://" in address:
        raise SourceError(f"the source of {operator} must be a folder, sftp:// or s3://")
    else:
        yield FolderSource(home.root / Path(address).expanduser())
