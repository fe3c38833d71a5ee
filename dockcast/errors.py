"""Errors that a person can act on."""

from pydantic import ValidationError


class DockcastError(Exception):
    """A data or service problem. The message names the cause and the fix."""


class UnreadableFileError(DockcastError):
    """A delivered file cannot be read as a whole. The caller adds the file's name."""


class DamagedLakeError(DockcastError):
    """A stored table or document is not as it was written."""

    def __init__(self, key: str, fault: str) -> None:
        operator = key.partition("/")[2].partition("/")[0].removesuffix(".json")
        is_derived = not key.startswith(("raw/", "issued/"))
        remedy = f"Run `dockcast rebuild {operator}`" if is_derived else "Restore it from a backup"
        super().__init__(f"The lake's {key} {fault}. {remedy}.")


def describe_invalid(error: ValidationError) -> str:
    """Each faulty key with its fault, on one line."""
    return "; ".join(
        f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()
    )
