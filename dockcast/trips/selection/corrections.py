"""What a delivery means for an earlier, served one. A trip leaves only on evidence."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dockcast.lake.store import Lake
from dockcast.mappings.file_days import stated_days
from dockcast.mappings.model import Mapping
from dockcast.trips.landing.gated import Gated
from dockcast.trips.landing.ledger import Delivery
from dockcast.trips.landing.verdict import Comparison, Hold, Span
from dockcast.trips.selection.comparison import compare, own_spans, spans_of_days

_NEARLY_ALL = 0.98
_MOSTLY = 0.5
_FEW = 0.1
# Of a day's rows.
_BARELY = 0.1
# A correction may take away most of fewer trips than this without a person's word.
_LEAST_TRIPS_TO_SHRINK = 20
_BLOCK_BYTES = 1 << 20


class Relation(NamedTuple):
    earlier: Delivery
    kind: Literal["corrects", "shrinks", "conflict"]
    # What of the earlier one is replaced, by itself or on a person's word. None for all of it.
    spans: tuple[Span, ...] | None
    finding: str = ""
    # It shares the name, and next to no trip.
    is_unrelated: bool = False

    @property
    def hold(self) -> Hold | None:
        return None if self.kind == "corrects" else Hold(cause=self.kind, finding=self.finding)


class Evidence:
    """Relates one readable delivery to earlier ones, and remembers the comparisons it made."""

    def __init__(self, lake: Lake, mapping: Mapping, later: Delivery) -> None:
        self._lake, self._mapping, self._later = lake, mapping, later
        self._gated = _gated(later)
        self._known = later.verdict.comparisons if later.verdict else {}
        self.comparisons: dict[str, Comparison] = {}
        self.name_states_days = stated_days(mapping, later.name) is not None

    def is_beginning_of(self, earlier: Delivery) -> bool:
        """Whether the later file is a cut upload of this one."""
        later, old = self._later, _gated(earlier)
        if later.size_bytes >= earlier.size_bytes or self._gated.rows_read > old.rows_read:
            return False
        if not old.rows_by_filed_day.keys() >= set(self._gated.covered_days):
            return False
        return starts_with(self._lake, earlier, later)

    def overlaps(self, earlier: Delivery) -> bool:
        rows_per_day = min(self._gated.rows_per_day, _gated(earlier).rows_per_day)
        return self._comparison(earlier).overlap > _BARELY * rows_per_day

    def makes_up_for(self, held: Delivery) -> bool:
        """Whether the later file is a sound version of this one, which then needs nobody."""
        old, holds = _gated(held), held.verdict.holds if held.verdict else ()
        if not old.passed or any(hold.cause == "another city" for hold in holds):
            has_its_days = set(self._gated.covered_days).issuperset(old.covered_days)
            return self.name_states_days or has_its_days
        seen = self._comparison(held)
        return seen.common_share >= _MOSTLY and seen.earlier_trips >= _NEARLY_ALL * old.passed

    def relations(self, served: Sequence[Delivery], undone: set[int]) -> list[Relation]:
        """`undone` numbers those that had replaced the very bytes that have now come again."""
        found = []
        for earlier in served:
            is_namesake = earlier.name == self._later.name
            relation = self._to_namesake(earlier, earlier.number in undone) if is_namesake else None
            if relation := relation or self._to_other_layout(earlier):
                found.append(relation)
        # Of several files served under one name, it has shown which one it is a version of.
        if any(relation.kind == "corrects" for relation in found):
            return [relation for relation in found if not relation.is_unrelated]
        return found

    def _to_namesake(self, earlier: Delivery, is_undone: bool) -> Relation | None:
        old, new = _gated(earlier), self._gated
        if earlier.digest == self._later.digest:
            return Relation(earlier, "corrects", None)
        if not old.rows_read or not new.rows_read or self._is_already_replaced(earlier):
            return None
        is_whole = self._replaces_whole(earlier)
        asked = None if is_whole else own_spans(self._mapping, new)
        if is_undone:
            return Relation(earlier, "corrects", asked)
        if not old.passed:
            return Relation(earlier, "corrects", None) if is_whole else None
        if not is_whole and not self.overlaps(earlier):
            return None
        seen = self._comparison(earlier)
        if seen.common_share >= _MOSTLY:
            if seen.earlier_trips < max(2 * seen.common + 1, _LEAST_TRIPS_TO_SHRINK):
                return Relation(earlier, "corrects", None if is_whole else seen.spans)
            finding = f"it would replace {seen.earlier_trips:,} rows with {seen.later_trips:,}"
            return Relation(earlier, "shrinks", asked, finding)
        is_unrelated = seen.common_share <= _FEW
        if is_unrelated and lie_in_different_folders(earlier, self._later):
            return None
        kind: Literal["shrinks", "conflict"] = "conflict"
        finding = (
            f"only {seen.common:,} of its {seen.later_trips:,} trips are among the "
            f"{seen.earlier_trips:,} of version {earlier.number}, which has the same name"
        )
        if 2 * seen.later_trips < seen.earlier_trips:
            kind = "shrinks"
            finding = f"it would replace {seen.earlier_trips:,} rows with {seen.later_trips:,}"
        return Relation(earlier, kind, asked, finding, is_unrelated)

    def _to_other_layout(self, earlier: Delivery) -> Relation | None:
        """Layouts differ in ids and rounding, so the duplicate rules may not see the copies."""
        old, new = _gated(earlier), self._gated
        if old.layouts & new.layouts or not self.overlaps(earlier):
            return None
        days = sorted(set(old.covered_days) & set(new.covered_days))
        finding = f"{earlier.name} already serves {len(days):,} of its days, in another layout"
        is_all = days == old.covered_days
        spans = None if is_all else spans_of_days(days, self._mapping.timezone)
        return Relation(earlier, "conflict", spans, finding)

    def _replaces_whole(self, earlier: Delivery) -> bool:
        """A name such as `last7days-2024.csv` states days too, but its window moves on."""
        old, new = _gated(earlier).covered_days, self._gated.covered_days
        has_moved_on = bool(old and new and old[0] < new[0] <= old[-1] < new[-1])
        return self.name_states_days and not has_moved_on

    def _is_already_replaced(self, earlier: Delivery) -> bool:
        """Whether nothing of it is still served in the later one's time. This spares a reading."""
        old, new = _gated(earlier), self._gated
        if self._replaces_whole(earlier) or not (earlier.verdict and old.last_filed_at):
            return False
        return any(
            new.first_filed_at
            and span.first <= new.first_filed_at
            and old.last_filed_at <= span.last
            for replacement in earlier.verdict.replacements
            for span in replacement.spans or ()
        )

    def _comparison(self, earlier: Delivery) -> Comparison:
        old = _gated(earlier)
        if old.folder not in self.comparisons:
            self.comparisons[old.folder] = self._known.get(old.folder) or compare(
                self._lake, self._mapping, old, self._gated, whole=self._replaces_whole(earlier)
            )
        return self.comparisons[old.folder]


def lie_in_different_folders(one: Delivery, other: Delivery) -> bool:
    """Format 1 kept no folders. Two of its files may lie anywhere, so neither is given up."""
    return one.folder != other.folder or one.folder is None


def starts_with(lake: Lake, whole: Delivery, beginning: Delivery) -> bool:
    with lake.path(whole.key).open("rb") as long, lake.path(beginning.key).open("rb") as short:
        while block := short.read(_BLOCK_BYTES):
            if long.read(len(block)) != block:
                return False
    return True


def _gated(delivery: Delivery) -> Gated:
    assert delivery.gated, "only readable deliveries are compared"
    return delivery.gated
