"""Alerts: once per cause, rolled up across operators, with a word when the trouble ends."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from pydantic import BaseModel

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.lake import documents
from dockcast.monitoring.trouble import Trouble

_MOST_LINES = 40
_LOG = "log"


class Alerted(BaseModel):
    # By target, so that one that was down catches up without the others hearing twice.
    open_by_target: dict[str, list[Trouble]] = {}


def send_alerts(home: Home, troubles: Sequence[Trouble]) -> None:
    """Tell each target what has begun and ended since it last heard."""
    urls = home.settings.operations.alert_urls
    targets = {_LOG: None} | {f"alert_urls[{number}]": url for number, url in enumerate(urls)}
    current = {trouble.key: trouble for trouble in troubles}
    unreached = set()
    with documents.editing(home.lake, "operations/alerts.json", Alerted) as alerted:
        for target, url in targets.items():
            known = {trouble.key: trouble for trouble in alerted.open_by_target.get(target, [])}
            begun = [trouble for key, trouble in current.items() if key not in known]
            ended = [trouble for key, trouble in known.items() if key not in current]
            for is_over, changed in ((False, begun), (True, ended)):
                for group in _by_cause(changed):
                    if not _tell(home, url, group, is_over=is_over):
                        unreached.add(target)
                    elif is_over:
                        known = {key: known[key] for key in known.keys() - {t.key for t in group}}
                    else:
                        known |= {trouble.key: trouble for trouble in group}
            alerted.open_by_target[target] = list(known.values())
    if unreached:
        raise DockcastError(
            f"Could not alert {', '.join(sorted(unreached))}; check the URL. It will be retried."
        )


def _by_cause(troubles: Iterable[Trouble]) -> Iterable[list[Trouble]]:
    groups = defaultdict(list)
    for trouble in troubles:
        groups[trouble.cause].append(trouble)
    return groups.values()


def _tell(home: Home, url: str | None, group: Sequence[Trouble], *, is_over: bool) -> bool:
    operators = sorted({trouble.operator for trouble in group})
    who = ", ".join(operators) if len(operators) <= 3 else f"{len(operators)} operators"
    title = f"Dockcast: {'resolved: ' if is_over else ''}{group[0].cause} ({who})"
    lines = [f"{t.operator}: {'was: ' if is_over else ''}{t.message}" for t in group[:_MOST_LINES]]
    if len(group) > _MOST_LINES:
        lines.append(f"and {len(group) - _MOST_LINES} more; run `dockcast status`")
    if url is None:
        with (home.folder("logs") / "alerts.log").open("a") as log:
            print(f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ} {title}", *lines, sep="\n  ", file=log)
        return True

    from apprise import Apprise, NotifyFormat, NotifyType

    return bool(
        Apprise(os.path.expandvars(url)).notify(
            "\n".join(lines),
            title,
            NotifyType.SUCCESS if is_over else NotifyType.FAILURE,
            # Declared as text, so that Apprise escapes file names for services that take markup.
            body_format=NotifyFormat.TEXT,
        )
    )
