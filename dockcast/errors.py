"""Errors that a person can act on."""

import difflib
import re
from collections.abc import Collection

from pydantic import ValidationError
from pydantic_core import ErrorDetails

UNKNOWN_KEY = "unknown_key"
LOCAL_TIME_WANTED = "give the city's local time, with no offset"
_MOST_CHOICES_LISTED = 40
# What to write, by the first word of pydantic's name for a wrong type.
_WANTED = {
    "bool": "true or false",
    "date": "a date such as 2024-06-30",
    "datetime": "a date and time such as 2024-06-30T18:00:00",
    "dict": "keys and values",
    "float": "a number",
    "int": "a whole number",
    "model": "keys and values",
    "path": "a file's path",
    "string": "text",
    "time": "a time such as 07:30",
    "tuple": "a list in square brackets",
}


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


def suggestion(given: object, valid: Collection[str]) -> str:
    """The nearest valid spelling, or else all of them if they are few."""
    by_lower = {choice.lower(): choice for choice in valid}
    text = str(given).lower()
    # A name with a word left out is nearer than one with other letters.
    longer = [choice for choice in by_lower if set(text.split("_")) <= set(choice.split("_"))]
    if close := difflib.get_close_matches(text, longer or by_lower, 1, 0 if longer else 0.6):
        return f"Did you mean `{by_lower[close[0]]}`?"
    return f"Use one of {', '.join(valid)}." if 0 < len(valid) <= _MOST_CHOICES_LISTED else ""


def describe_invalid(error: ValidationError) -> str:
    """Each faulty key with its fault and the fix, on one line.

    It never quotes a value: a secret may be pasted under any key, and messages reach logs.
    """
    described = []
    faults = error.errors()
    # Pydantic also calls a list too short when its entries are merely faulty.
    lists = {fault["loc"][:at] for fault in faults for at in range(len(fault["loc"]))}
    for fault in faults:
        if fault["type"] == "too_short" and fault["loc"] in lists:
            continue
        key, text = _key(fault["loc"]), _with_fix(fault).strip()
        text = text if text.endswith((".", "?")) else f"{text}."
        described.append(f"{key}: {text}" if key else text)
    return " ".join(described)


def _key(location: tuple[int | str, ...]) -> str:
    parts = (f" (entry {part + 1})" if isinstance(part, int) else f".{part}" for part in location)
    return "".join(parts).removeprefix(".")


def _with_fix(fault: ErrorDetails) -> str:
    kind, given, context = fault["type"], fault["input"], fault.get("ctx", {})
    if kind == "value_error":
        return str(context["error"])
    if kind == "missing":
        return "this key is required. Add it"
    if kind == UNKNOWN_KEY:
        return f"no such key. {suggestion(fault['loc'][-1], context['keys']) or 'Remove it'}"
    if kind == "literal_error":
        choices = re.findall(r"[\w-]+", context["expected"].replace(" or ", " "))
        if hint := suggestion(given, choices):
            return f"this value is not allowed. {hint}"
    if kind == "timezone_naive":
        return LOCAL_TIME_WANTED
    if kind in ("too_short", "string_too_short") and context["min_length"] == 1:
        return "must not be empty"
    wanted = _WANTED.get(kind.partition("_")[0]) if kind.endswith(("_type", "_parsing")) else None
    return f"give {wanted}" if wanted else re.sub(r"^Input should be", "must be", fault["msg"])
