"""S3 access, configured by the usual `AWS_*` variables and files."""

from collections.abc import Iterator
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError


def s3_client(endpoint_url: str | None = None) -> Any:
    config = Config(connect_timeout=10, read_timeout=60, retries={"mode": "standard"})
    return boto3.session.Session().client("s3", endpoint_url=endpoint_url, config=config)


def is_missing(error: ClientError) -> bool:
    return error.response["Error"]["Code"] in ("404", "NoSuchKey")


def list_objects(s3: Any, bucket: str, prefix: str, after: str = "") -> Iterator[dict[str, Any]]:
    pages = s3.get_paginator("list_objects_v2")
    for page in pages.paginate(Bucket=bucket, Prefix=prefix, StartAfter=after):
        yield from page.get("Contents", [])
