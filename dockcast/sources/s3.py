"""A prefix in an S3 bucket."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult

from botocore.exceptions import BotoCoreError, ClientError

from dockcast.lake.s3_client import is_missing, list_objects, s3_client
from dockcast.sources.source import Source, SourceError, Stamp


class S3Source(Source):
    def __init__(self, endpoint: str | None, bucket: str, folder: str) -> None:
        self._s3 = s3_client(endpoint)
        self._bucket = bucket
        self._prefix = f"{folder}/" if folder else ""

    def _walk(self) -> Iterator[tuple[str, Stamp]]:
        for entry in list_objects(self._s3, self._bucket, self._prefix):
            yield entry["Key"].removeprefix(self._prefix), _stamp(entry)

    def stamp(self, path: str) -> Stamp | None:
        try:
            return _stamp(self._s3.head_object(Bucket=self._bucket, Key=self._prefix + path))
        except ClientError as error:
            if is_missing(error):
                return None
            raise

    def download(self, path: str, target: Path) -> None:
        self._s3.download_file(self._bucket, self._prefix + path, str(target))


@contextmanager
def open_bucket(address: SplitResult, endpoint: str | None) -> Iterator[Source]:
    try:
        yield S3Source(endpoint, address.netloc, address.path.strip("/"))
    except (BotoCoreError, ClientError) as error:
        raise SourceError(f"{address.geturl()}: {error}") from error


def _stamp(entry: dict[str, Any]) -> Stamp:
    # A listing has milliseconds where a HEAD has none.
    return Stamp(int(entry["LastModified"].timestamp()), entry["ETag"])
