"""How people see and name a delivery: by as much of its path as tells it from its namesakes."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path, PurePath

from dockcast.trips.landing.ledger import Delivery


def short_paths(deliveries: Sequence[Delivery]) -> dict[int, str]:
    """By number: the path without the folders that all files of its name share."""
    by_name: dict[str, dict[int, tuple[str, ...]]] = defaultdict(dict)
    for delivery in deliveries:
        by_name[delivery.name][delivery.number] = PurePath(delivery.folder or "").parts
    paths: dict[int, str] = {}
    for name, folders in by_name.items():
        levels = zip(*folders.values(), strict=False)
        shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
        paths |= {number: str(PurePath(*parts[shared:], name)) for number, parts in folders.items()}
    return paths


def matching(deliveries: Sequence[Delivery], file: str) -> list[Delivery]:
    """The versions of a file, named by its name, the end of its path, or a path on this machine."""
    asked = PurePath(file).parts
    named = [delivery for delivery in deliveries if (delivery.name,) == asked[-1:]]
    if len(asked) == 1:
        return named
    paths = {d.number: PurePath(d.folder or "", d.name).parts for d in named}
    for wanted in (Path(file).resolve().parts, asked):
        if found := [d for d in named if paths[d.number][-len(wanted) :] == wanted]:
            return found
    # A source's files are known by their path inside it, and those of format 1 by name alone.
    inside = [d for d in named if paths[d.number] == asked[-len(paths[d.number]) :]]
    longest = max((len(paths[d.number]) for d in inside), default=0)
    return [d for d in inside if len(paths[d.number]) == longest]
