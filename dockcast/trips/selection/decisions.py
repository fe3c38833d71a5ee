"""What people decide about a file: to release it, or to withdraw it. The ledger records both."""

from collections.abc import Sequence
from datetime import UTC, datetime

from dockcast.errors import DockcastError
from dockcast.lake.store import Lake
from dockcast.mappings.file_days import stated_days
from dockcast.mappings.model import Mapping
from dockcast.trips.landing.ledger import Delivery, Ledger, Release, ReleaseMode, editing_ledger
from dockcast.trips.landing.paths import matching, short_paths
from dockcast.trips.selection.corrections import lie_in_different_folders
from dockcast.trips.selection.verdicts import reach_verdicts

_CURRENT_STATES = "served", "held", "unreadable", "pending"


def withdraw(lake: Lake, mapping: Mapping, file: str, version: int | None = None) -> list[Delivery]:
    """Stop serving one version, or else the newest together with those that it had replaced."""
    with editing_ledger(lake, mapping.operator) as ledger:
        reach_verdicts(lake, mapping, ledger)
        versions = _versions(ledger, mapping, file, version)
        named = _newest(ledger, versions)
        versions = _with_predecessors(ledger, named) if version is None else versions
        ledger.update(named.number, is_rejected=True)
        now = datetime.now(UTC)
        for delivery in versions:
            ledger.update(delivery.number, withdrawn_at=delivery.withdrawn_at or now)
        reach_verdicts(lake, mapping, ledger)
    return [ledger.numbered(delivery.number) for delivery in versions]


def release(
    lake: Lake,
    mapping: Mapping,
    file: str | None,
    version: int | None = None,
    mode: ReleaseMode | None = None,
) -> list[Delivery]:
    """Serve a held or withdrawn file, or dismiss an unreadable one. None names the only held."""
    with editing_ledger(lake, mapping.operator) as ledger:
        reach_verdicts(lake, mapping, ledger)
        versions = (
            _versions(ledger, mapping, file, version) if file else _only_held(ledger, mapping)
        )
        chosen = _to_release(ledger, mapping, versions, is_named=bool(mode or version))
        # Those that were withdrawn together come back together.
        together = (
            [chosen] if version else [d for d in ledger.deliveries if _shares_fate(d, chosen)]
        )
        for delivery in together:
            dismissed_at = datetime.now(UTC) if delivery.error else None
            ledger.update(
                delivery.number, withdrawn_at=None, is_rejected=False, dismissed_at=dismissed_at
            )
        reach_verdicts(lake, mapping, ledger)
        if not _lift_holds(ledger, chosen.number, mode):
            raise DockcastError(str(ledger.numbered(chosen.number).problem))
        reach_verdicts(lake, mapping, ledger)
    return [ledger.numbered(chosen.number)]


def release_all(lake: Lake, mapping: Mapping, mode: ReleaseMode | None) -> list[Delivery]:
    """Release every held file, oldest first. One that needs a mode, and has none, stays held."""
    with editing_ledger(lake, mapping.operator) as ledger:
        reach_verdicts(lake, mapping, ledger)
        numbers = [delivery.number for delivery in _held(ledger, mapping)]
        for number in numbers:
            # Releasing one can change what the later ones clash with.
            if ledger.numbered(number).state == "held" and _lift_holds(ledger, number, mode):
                reach_verdicts(lake, mapping, ledger)
    return [ledger.numbered(number) for number in numbers]


def _lift_holds(ledger: Ledger, number: int, mode: ReleaseMode | None) -> bool:
    """False if a person must first say whether the file replaces another or adds to it."""
    delivery = ledger.numbered(number)
    if not (delivery.gated and delivery.verdict):
        return True
    causes = {hold.cause for hold in delivery.verdict.holds}
    if mode is None and "conflict" in causes:
        return False
    if causes or mode:
        verdicts = (other.verdict for other in ledger.deliveries if other.verdict)
        has_replaced = any(one.by == number for v in verdicts for one in v.replacements)
        clashes = has_replaced or delivery.verdict.cut_of or causes & {"shrinks", "conflict"}
        before = delivery.release or Release(at=delivery.landed_at)
        released = Release(
            at=datetime.now(UTC),
            causes=tuple(sorted({*causes, *before.causes})),
            corrupt_share=delivery.gated.corrupt_share,
            mode=mode or ("replace" if "shrinks" in causes else before.mode),
            is_across_folders=mode == "replace" and (before.is_across_folders or not clashes),
        )
        ledger.update(number, release=released)
    return True


def _versions(ledger: Ledger, mapping: Mapping, file: str, version: int | None) -> list[Delivery]:
    found = [d for d in matching(ledger.deliveries, file) if version in (None, d.number)]
    if not found:
        what = file if version is None else f"version {version} of {file}"
        raise DockcastError(f"{mapping.operator} has no {what}. `dockcast files` lists its files.")
    return found


def _held(ledger: Ledger, mapping: Mapping) -> list[Delivery]:
    if held := [delivery for delivery in ledger.deliveries if delivery.state == "held"]:
        return held
    raise DockcastError(f"No file of {mapping.operator} is held. A withdrawn one must be named.")


def _only_held(ledger: Ledger, mapping: Mapping) -> list[Delivery]:
    held = _held(ledger, mapping)
    if len(names := sorted({delivery.name for delivery in held})) > 1:
        raise DockcastError(f"Name one of the held files, or give --all: {', '.join(names)}")
    return held


def _newest(ledger: Ledger, versions: Sequence[Delivery]) -> Delivery:
    """Even if it is withdrawn already, so that a command run twice takes nothing more."""
    current = [d for d in versions if d.state in _CURRENT_STATES or d.is_rejected]
    *older, newest = current or versions
    rivals = [
        one
        for one in older
        if (one.needs_attention and newest.state == "served")
        or (lie_in_different_folders(one, newest) and one.state == "served" == newest.state)
    ]
    if rivals:
        raise _ambiguity(ledger, [*rivals, newest])
    return newest


def _to_release(
    ledger: Ledger, mapping: Mapping, versions: Sequence[Delivery], *, is_named: bool
) -> Delivery:
    waiting, newest = [d for d in versions if d.needs_attention], versions[-1]
    held = [delivery for delivery in waiting if delivery.state == "held"]
    # Under a name that is used every day, they are not versions of one file.
    are_unrelated = len(held) > 1 and stated_days(mapping, newest.name) is None
    if are_unrelated or len({delivery.folder for delivery in waiting}) > 1:
        raise _ambiguity(ledger, waiting)
    if waiting:
        return waiting[-1]
    # A mode also overrules the verdict on a file that is not held, such as a cut upload.
    if newest.withdrawn_at or is_named:
        return newest
    if withdrawn := [delivery for delivery in versions if delivery.withdrawn_at]:
        raise _ambiguity(ledger, withdrawn)
    raise DockcastError(f"{newest.name} is not held or withdrawn. See `dockcast files`.")


def _ambiguity(ledger: Ledger, versions: Sequence[Delivery]) -> DockcastError:
    paths = short_paths(ledger.deliveries)
    choices = (f"{paths[d.number]} --version {d.number} ({d.state})" for d in versions[-10:])
    return DockcastError(f"Several files have that name. Name one of: {', '.join(choices)}")


def _with_predecessors(ledger: Ledger, newest: Delivery) -> list[Delivery]:
    """Also its own earlier versions and cut uploads, or they would be served in its place."""
    namesakes = {d.number: d.verdict for d in ledger.deliveries if d.name == newest.name}
    numbers = {newest.number}
    for number, verdict in reversed(namesakes.items()):
        if verdict and verdict.replaced_by in numbers:
            numbers.add(number)
    numbers |= {n for n, verdict in namesakes.items() if verdict and verdict.cut_of in numbers}
    return [ledger.numbered(number) for number in sorted(numbers)]


def _shares_fate(delivery: Delivery, chosen: Delivery) -> bool:
    if chosen.withdrawn_at:
        return delivery.withdrawn_at == chosen.withdrawn_at
    is_same_file = (delivery.name, delivery.folder) == (chosen.name, chosen.folder)
    return delivery is chosen or (is_same_file and delivery.state == chosen.state == "unreadable")
