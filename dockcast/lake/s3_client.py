"""S3 access, configured by the usual `AWS_*` variables and files."""

from functools import cache
from typing import Any

from botocore.exceptions import ClientError


@cache
def s3_client(endpoint_url: str | None = None) -> Any:
    import boto3
    from botocore.config import Config

    config = Config(connect_timeout=10, read_timeout=60, retries={"mode": "standard"})
    return boto3.session.Session().client("s3", endpoint_url=endpoint_url, config=config)


def is_missing(error: ClientError) -> bool:
    return error.response["Error"]["Code"] in ("404", "NoSuchKey")
