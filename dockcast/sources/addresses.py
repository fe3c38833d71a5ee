"""Opens the source that an operator's `source` setting names. A new kind is added here."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from dockcast.home import Home
from dockcast.sources.folder import FolderSource
from dockcast.sources.source import Source, SourceError


@contextmanager
def open_source(home: Home, operator: str) -> Iterator[Source]:
    address = home.settings.operator(operator).source
    if address is None:
        yield FolderSource(home.folder("inbox", operator))
    elif address.startswith("sftp://"):
        from dockcast.sources.sftp import open_sftp

        with open_sftp(urlsplit(address), operator, home.root / "known_hosts") as source:
            yield source
    elif address.startswith("s3://"):
        from dockcast.sources.s3 import open_bucket

        with open_bucket(urlsplit(address), home.settings.storage.s3_endpoint) as source:
            yield source
    elif "://" in address:
        raise SourceError(f"the source of {operator} must be a folder, sftp:// or s3://")
    else:
        yield FolderSource(home.root / Path(address).expanduser())
