"""Small typed documents in the lake."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from pydantic import BaseModel

from dockcast.lake.store import Lake

Document = TypeVar("Document", bound=BaseModel)


def load(lake: Lake, key: str, model: type[Document]) -> Document:
    """The stored document, or one with every default if none has been saved."""
    return model.model_validate_json(lake.read(key) or "{}")


def save(lake: Lake, key: str, document: BaseModel) -> None:
    lake.write(key, document.model_dump_json(exclude_defaults=True).encode())


@contextmanager
def editing(lake: Lake, key: str, model: type[Document]) -> Iterator[Document]:
    """Load, let the caller change, and save, with other editors kept out."""
    with lake.lock(key.replace("/", ".")):
        document = load(lake, key, model)
        yield document
        save(lake, key, document)


def operators_in(lake: Lake, folder: str) -> list[str]:
    """The operators that have a `<folder>/<operator>.json`."""
    return [key.removeprefix(f"{folder}/").removesuffix(".json") for key in lake.list(folder)]
