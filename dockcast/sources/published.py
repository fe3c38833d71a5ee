"""Which of an operator's published files cover some days."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit
from xml.etree import ElementTree

import httpx

from dockcast.day_ranges import DayRange
from dockcast.errors import DockcastError
from dockcast.mappings.file_days import stated_days
from dockcast.mappings.model import Download, Mapping


class PublishedFile(NamedTuple):
    # What it is, for a person: a month, a year or a key.
    label: str
    # Spellings of its URL, to try in order, with the name to save each under.
    names_by_url: dict[str, str]


def published_files(client: httpx.Client, mapping: Mapping, days: DayRange) -> list[PublishedFile]:
    if mapping.download is None:
        raise DockcastError(
            f"No download address is known for {mapping.operator}. Get its files yourself and run "
            "`dockcast ingest`, or add `download` to its mapping."
        )
    if mapping.download.url_patterns:
        return list(_by_pattern(mapping, mapping.download, days))
    return list(_by_listing(client, mapping, mapping.download, days))


def _by_pattern(mapping: Mapping, download: Download, days: DayRange) -> Iterator[PublishedFile]:
    patterns = " ".join(download.url_patterns)
    period = "%Y-%m" if "{MM}" in patterns else "%Y" if "{YYYY}" in patterns else "all"
    for label, day in {day.strftime(period): day for day in days.days()}.items():
        urls = [_filled(pattern, day) for pattern in download.url_patterns]
        names = [_name(unquote(urlsplit(url).path)) for url in urls]
        # A name such as `06.csv` is filed under its month only once it says the year.
        dated = [n if period == "all" or stated_days(mapping, n) else f"{label}_{n}" for n in names]
        yield PublishedFile(label, dict(zip(urls, dated, strict=True)))


def _by_listing(
    client: httpx.Client, mapping: Mapping, download: Download, days: DayRange
) -> Iterator[PublishedFile]:
    bucket = str(download.bucket_url).rstrip("/")
    for key in _keys(client, bucket):
        stated = stated_days(mapping, _name(key))
        if re.search(download.key_pattern, key) and stated and days.overlaps(DayRange(*stated)):
            yield PublishedFile(key, {f"{bucket}/{quote(key)}": _name(key)})


def _keys(client: httpx.Client, bucket: str) -> Iterator[str]:
    after = ""
    while True:
        response = client.get(f"{bucket}/", params={"marker": after}).raise_for_status()
        try:
            page = ElementTree.fromstring(response.content)
        except ElementTree.ParseError as error:
            raise DockcastError(f"{bucket} did not answer with a bucket listing.") from error
        keys = [key.text or "" for key in page.iterfind("{*}Contents/{*}Key")]
        yield from keys
        if page.findtext("{*}IsTruncated") != "true" or not keys or keys[-1] <= after:
            return
        after = keys[-1]


def _filled(pattern: str, day: date) -> str:
    return pattern.replace("{YYYY}", f"{day:%Y}").replace("{MM}", f"{day:%m}")


def _name(path: str) -> str:
    """The last part alone, so that a server never chooses the folder."""
    return PurePosixPath(path).name.lstrip(".") or "download"
