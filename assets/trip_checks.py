"""What `trip_quality` shows about the files it gated."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import dagster as dg

from dockcast.trips.landing.ledger import Delivery


class FileCheck(NamedTuple):
    description: str
    severity: dg.AssetCheckSeverity
    finding: Callable[[Delivery], str | None]


_ERROR, _WARN = dg.AssetCheckSeverity.ERROR, dg.AssetCheckSeverity.WARN

# None is blocking: a bad file must not keep the run's other files from being published.
_CHECKS = {
    "files_readable": FileCheck(
        "Each file is in a known layout.",
        _ERROR,
        lambda d: d.error if d.state == "unreadable" else None,
    ),
    "files_not_held": FileCheck(
        "No file waits for a person to release or withdraw it.",
        _ERROR,
        lambda d: d.hold,
    ),
    "usual_size": FileCheck("No file is far smaller than usual.", _WARN, lambda d: d.size_warning),
    "known_columns": FileCheck("No file has extra columns.", _WARN, lambda d: d.column_warning),
    "no_likely_depots": FileCheck(
        "No station looks like a depot.", _WARN, lambda d: d.station_warning
    ),
}


def check_specs(asset: dg.AssetKey) -> list[dg.AssetCheckSpec]:
    return [
        dg.AssetCheckSpec(name, asset=asset, description=check.description)
        for name, check in _CHECKS.items()
    ]


def check_results(deliveries: Sequence[Delivery]) -> Iterator[dg.AssetCheckResult]:
    for name, check in _CHECKS.items():
        findings = {d.name: finding for d in deliveries if (finding := check.finding(d))}
        yield dg.AssetCheckResult(
            check_name=name,
            passed=not findings,
            severity=check.severity,
            metadata={"files": len(deliveries), "findings": dg.MetadataValue.json(findings)},
        )
