"""Reads ledgers and manifests of format 1. The next build stores them in today's format."""

import json
from datetime import UTC, datetime
from typing import Any

from dockcast.lake.documents import is_current_format
from dockcast.lake.store import Lake

Json = dict[str, Any]


def is_in_use(lake: Lake, operator: str) -> bool:
    """Whether the operator's trips are still served as format 1 chose them."""
    stored = lake.read(f"manifests/{operator}.json") or lake.read(f"ledgers/{operator}.json")
    return stored is not None and not is_current_format(stored)


def ledger(lake: Lake, operator: str, old: Json) -> Json:
    published = json.loads(lake.read(f"manifests/{operator}.json") or "{}")
    return {
        # A manifest now takes its ledger's revision, and that must not fall.
        "revision": published.get("revision", 0) + 1,
        "deliveries": [_delivery(one) for one in old.get("deliveries", [])],
    }


def manifest(old: Json) -> Json:
    """Its counts serve until the next build. That finds no file in it, and so merges them all."""
    now = datetime.now(UTC).isoformat()
    gated = [file["gated"] for file in old.get("files", {}).values()]
    keys = [
        *(key for one in gated for kind in _TABLES for key in one.get(f"{kind}_keys", [])),
        *(stations["key"] for one in gated for stations in one.get("station_lists", [])),
    ]
    return old | {
        "files": {},
        "months": {first: _month(month) for first, month in old.get("months", {}).items()},
        "station_runs_key": old.get("spells_key"),
        "retired": old.get("retired", {}) | dict.fromkeys(keys, now),
    }


_TABLES = "trip", "place", "quarantine"


def _delivery(old: Json) -> Json:
    hold, released_at = old.get("hold"), old.get("released_at")
    cause = "shrinks" if hold and hold.startswith("it would replace") else "corrupt"
    new = dict(old)
    if released_at:
        gated = old.get("gated") or {}
        corrupt = sum(n for why, n in gated.get("quarantined", {}).items() if why != "non_public")
        new["release"] = {
            "at": released_at,
            "causes": ["corrupt", "shrinks"],
            "corrupt_share": corrupt / gated.get("rows_read", 1),
            "mode": "replace" if cause == "shrinks" else None,
        }
    if old.get("rules"):
        holds = [{"cause": cause, "finding": hold}] if hold and not released_at else []
        new["verdict"] = {"holds": holds}
    return new


def _month(old: Json) -> Json:
    def by_hour(trips: int, midday: int) -> list[int]:
        # Format 1 knew only how many of a day's trips began around midday.
        return [trips - midday, *[0] * 11, midday, *[0] * 11]

    return old | {
        "observations_key": old["sightings_key"],
        "days": {day: by_hour(*total) for day, total in old["days"].items()},
    }
