"""Write-once records of what was issued, such as forecasts and plans.

Each day's records are listed in a journal page that names the page before it, so issuing costs
the same however long the history is, and a missing record or page can be noticed.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from pydantic import AliasChoices, BaseModel, Field

from dockcast.errors import DockcastError
from dockcast.lake.digest import file_digest
from dockcast.lake.store import Lake


class Record(BaseModel):
    key: str
    version: int
    issued_at: datetime
    digest: str


class Page(BaseModel):
    # The name of the page before. Format 1 named pages by day, and called this `previous_day`.
    previous: str | None = Field(None, validation_alias=AliasChoices("previous", "previous_day"))
    records: list[Record] = []


def issue_record(lake: Lake, operator: str, kind: str, file: Path) -> Record:
    """Move `file`, from `lake.scratch()`, into the lake as the next version of `kind`."""
    digest = file_digest(file)
    with lake.lock(f"{operator}.{kind}"):
        now = datetime.now(UTC)
        page = _read_page(lake, operator, kind, "latest") or Page()
        last = page.records[-1] if page.records else None
        if last and last.issued_at.date() != now.date():
            # Named by version, since a clock that was set wrong can bring a day round twice.
            name = f"v{last.version:09}"
            lake.write(_page_key(operator, kind, name), page.model_dump_json().encode())
            page = Page(previous=name)
        record = Record(
            key=f"issued/{operator}/{kind}/{now:%Y-%m-%d/%H%M%S.%f}{file.suffix}",
            version=last.version + 1 if last else 1,
            issued_at=now,
            digest=digest,
        )
        lake.add(record.key, file, retained=True)
        page.records.append(record)
        lake.write(_page_key(operator, kind, "latest"), page.model_dump_json().encode())
    return record


def latest_record(lake: Lake, operator: str, kind: str) -> Record | None:
    page = _read_page(lake, operator, kind, "latest")
    return page.records[-1] if page else None


def all_records(lake: Lake, operator: str) -> Iterator[Record]:
    """Every record of every kind, newest first within a kind."""
    stored = lake.list(f"journal/{operator}")
    for kind in sorted({key.split("/")[2] for key in stored}):
        names = [Path(key).stem for key in stored if key.split("/")[2] == kind]
        read: set[str] = set()
        name: str | None = "latest"
        while name:
            page = _read_page(lake, operator, kind, name)
            if page is None:
                raise DockcastError(f"{_page_key(operator, kind, name)} is missing")
            yield from reversed(page.records)
            read.add(name)
            name = page.previous
            if name in read:
                # A wrong clock made format 1 overwrite a page, and so point in a circle.
                name = max(set(names) - read, default=None)


def _page_key(operator: str, kind: str, name: str) -> str:
    return f"journal/{operator}/{kind}/{name}.json"


def _read_page(lake: Lake, operator: str, kind: str, name: str) -> Page | None:
    content = lake.read(_page_key(operator, kind, name))
    return None if content is None else Page.model_validate_json(content)
