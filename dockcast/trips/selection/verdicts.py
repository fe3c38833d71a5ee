"""Goes through the ledger in order of arrival, and reaches each delivery's verdict.

A verdict depends only on the deliveries up to its own, and on the later ones that replace it. So a
new file costs only its own comparisons, and starting from the first file gives the same result.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from pathlib import PurePath

from dockcast.lake.store import Lake
from dockcast.mappings.file_days import stated_days
from dockcast.mappings.model import Mapping
from dockcast.trips.landing.gated import Gated
from dockcast.trips.landing.ledger import Delivery, Ledger, editing_ledger, load_ledger
from dockcast.trips.landing.verdict import Hold, Replacement, Span, Verdict
from dockcast.trips.selection.corrections import Evidence, Relation, starts_with
from dockcast.trips.selection.holds import Habits, holds, size_warning

# A release still covers a file that new rules find this much more corrupt.
_RELEASE_SLACK = 0.02


def judged_ledger(lake: Lake, mapping: Mapping) -> Ledger:
    """The stored ledger, with its verdicts brought up to date first if need be."""
    ledger = load_ledger(lake, mapping.operator)
    if ledger.judged_through < len(ledger.deliveries):
        with editing_ledger(lake, mapping.operator) as ledger:
            reach_verdicts(lake, mapping, ledger)
    return ledger


def reach_verdicts(lake: Lake, mapping: Mapping, ledger: Ledger) -> None:
    """Reach the verdicts of the deliveries after `ledger.judged_through`."""
    judging, kept = _Judging(lake, mapping, ledger), ledger.judged_through
    for delivery in ledger.deliveries[:kept]:
        judging.keep(delivery, replacements_through=kept)
    for delivery in ledger.deliveries[kept:]:
        judging.decide(delivery)
    ledger.judged_through = len(ledger.deliveries)


class _Judging:
    def __init__(self, lake: Lake, mapping: Mapping, ledger: Ledger) -> None:
        self._lake, self._mapping, self._ledger = lake, mapping, ledger
        self._habits = Habits()
        # The numbers of the deliveries so far, without the withdrawn.
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._by_covered_day: dict[date, list[int]] = defaultdict(list)
        self._unreadable: dict[str, list[int]] = defaultdict(list)

    def keep(self, delivery: Delivery, replacements_through: int) -> None:
        verdict = delivery.verdict
        if verdict and verdict.replacements and verdict.replacements[-1].by > replacements_through:
            kept = tuple(one for one in verdict.replacements if one.by <= replacements_through)
            self._set(delivery.number, verdict.model_copy(update={"replacements": kept}))
        self._remember(delivery)

    def decide(self, delivery: Delivery) -> None:
        verdict = None if delivery.rules is None else Verdict()
        if delivery.gated and not delivery.withdrawn_at:
            verdict = self._verdict(delivery, delivery.gated)
        self._remember(self._set(delivery.number, verdict))

    def _verdict(self, delivery: Delivery, gated: Gated) -> Verdict:
        mode = delivery.release.mode if delivery.release else None
        on_same_days = {n for day in gated.covered_days for n in self._by_covered_day.get(day, ())}
        is_dated = stated_days(self._mapping, delivery.name) is not None
        others = self._deliveries({*on_same_days, *(self._by_name[delivery.name] * is_dated)})
        namesakes = [other for other in others if other.name == delivery.name]
        evidence = Evidence(self._lake, self._mapping, delivery, namesakes)
        if mode != "replace" and (whole := evidence.cut_of()):
            return Verdict(cut_of=whole.number, comparisons=evidence.comparisons)
        relations = evidence.relations([other for other in others if other.state == "served"])
        near = self._habits.near(gated)
        unreleased = [
            hold for hold in holds(self._mapping, gated, near) if not _is_released(delivery, hold)
        ]
        if mode is None:
            unreleased += filter(None, (relation.hold for relation in relations))
        if not unreleased:
            self._apply(delivery, relations if mode != "add" else _only_twins(delivery, relations))
            self._settle_troubled(delivery, evidence, namesakes)
        return Verdict(
            holds=tuple(unreleased),
            size_warning=size_warning(gated, near),
            comparisons=evidence.comparisons,
        )

    def _apply(self, delivery: Delivery, relations: Iterable[Relation]) -> None:
        for relation in relations:
            if relation.spans != ():
                self._replace(relation.earlier.number, delivery, relation.spans)

    def _settle_troubled(
        self, served: Delivery, evidence: Evidence, namesakes: Iterable[Delivery]
    ) -> None:
        """A held or unreadable file needs nobody once a served one has come in its place."""
        if served.gated and served.gated.parts and not served.gated.rows_read:
            return
        for held in namesakes:
            may_stand_in = held.state == "held" and self._may_stand_in(served, held)
            if may_stand_in and evidence.makes_up_for(held):
                self._replace(held.number, served, None)
        for bad in self._deliveries(self._unreadable[served.name]):
            if bad.state == "unreadable" and self._may_stand_in(served, bad):
                # Under a name that is used every day, tomorrow's file does not make up for today's.
                is_same_day = bad.days == served.days and not bad.was_readable
                if evidence.name_states_days or is_same_day or self._completes(served, bad):
                    self._replace(bad.number, served, None)

    def _completes(self, served: Delivery, bad: Delivery) -> bool:
        return bad.size_bytes > 0 and starts_with(self._lake, served, bad)

    def _may_stand_in(self, later: Delivery, earlier: Delivery) -> bool:
        """South's file does not make up for north's, but one that a person brings later does."""
        folders = {later.folder, earlier.folder}
        if len(folders) == 1 or None in folders:
            return True
        if not PurePath(later.folder or "").is_absolute() or later.landed_at <= earlier.landed_at:
            return False
        # Folders that have served one name side by side hold different files.
        return not any(
            folders <= {one.folder for one in self._deliveries(numbers) if one.state == "served"}
            for numbers in self._by_name.values()
        )

    def _replace(self, number: int, by: Delivery, spans: tuple[Span, ...] | None) -> None:
        verdict = self._ledger.numbered(number).verdict or Verdict()
        replacements = (*verdict.replacements, Replacement(by=by.number, spans=spans))
        self._set(number, verdict.model_copy(update={"replacements": replacements}))

    def _remember(self, delivery: Delivery) -> None:
        if delivery.withdrawn_at or not delivery.verdict:
            return
        if (gated := delivery.gated) is None:
            self._unreadable[delivery.name].append(delivery.number)
            return
        self._by_name[delivery.name].append(delivery.number)
        for day in gated.covered_days:
            self._by_covered_day[day].append(delivery.number)
        if not delivery.verdict.cut_of:
            self._habits.add(delivery.number, gated, delivery.verdict.holds)

    def _set(self, number: int, verdict: Verdict | None) -> Delivery:
        self._ledger.update(number, verdict=verdict)
        return self._ledger.numbered(number)

    def _deliveries(self, numbers: Iterable[int]) -> list[Delivery]:
        return [self._ledger.numbered(number) for number in sorted(numbers)]


def _is_released(delivery: Delivery, hold: Hold) -> bool:
    """A release covers what the person was shown, and not what later rules find."""
    release, gated = delivery.release, delivery.gated
    if not (release and gated and hold.cause in release.causes):
        return False
    return hold.cause != "corrupt" or gated.corrupt_share <= release.corrupt_share + _RELEASE_SLACK


def _only_twins(delivery: Delivery, relations: Iterable[Relation]) -> list[Relation]:
    return [relation for relation in relations if relation.earlier.digest == delivery.digest]
