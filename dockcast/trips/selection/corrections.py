"""What a delivery means for an earlier, served one. A trip leaves only on evidence."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

from dockcast.errors import DamagedLakeError
from dockcast.lake.store import Lake
from dockcast.mappings.file_days import stated_days
from dockcast.mappings.model import Mapping
from dockcast.trips.landing.gated import Gated
from dockcast.trips.landing.ledger import Delivery
from dockcast.trips.landing.verdict import Comparison, Hold, Span
from dockcast.trips.selection.comparison import compare, own_spans

_NEARLY_ALL = 0.95
_MOSTLY = 0.5
_FEW = 0.1
# Of a day's rows.
_BARELY = 0.1
# A correction may take away most of fewer trips than this without a person's word.
_LEAST_TRIPS_TO_SHRINK = 20
_COARSEST_ROUNDING = timedelta(hours=1)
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

    def __init__(
        self, lake: Lake, mapping: Mapping, later: Delivery, namesakes: Sequence[Delivery]
    ) -> None:
        """`namesakes` are the earlier readable files of its name, but for the withdrawn."""
        self._lake, self._mapping, self._later = lake, mapping, later
        self._gated, self._namesakes = _gated(later), namesakes
        self._unheld = [
            (one, one.verdict) for one in namesakes if one.verdict and not one.verdict.holds
        ]
        self._known = later.verdict.comparisons if later.verdict else {}
        self.comparisons: dict[str, Comparison] = {}
        stated = stated_days(mapping, later.name)
        self.name_states_days = stated is not None and not self._is_window(*stated)

    def cut_of(self) -> Delivery | None:
        """The earlier version of which this one is only the beginning."""
        return next((one for one, _ in self._unheld if self._is_beginning_of(one)), None)

    def makes_up_for(self, held: Delivery) -> bool:
        """Whether the later file is a sound version of this one, which then needs nobody."""
        old, holds = _gated(held), held.verdict.holds if held.verdict else ()
        if not old.covered_days:
            return self.name_states_days
        if not old.passed or any(hold.cause == "another city" for hold in holds):
            return set(self._gated.covered_days).issuperset(old.covered_days)
        if not (self.name_states_days or self._shares_days_with(held)):
            return False
        return self._comparison(held).whole.common >= _NEARLY_ALL * old.passed

    def relations(self, served: Sequence[Delivery]) -> list[Relation]:
        # Those that had replaced the very bytes that have now come again.
        undone = {
            replacement.by
            for twin, verdict in self._unheld
            if twin.digest == self._later.digest
            for replacement in verdict.replacements
        }
        near, elsewhere = [], []
        for earlier in served:
            is_namesake = earlier.name == self._later.name
            relation = self._to_namesake(earlier, earlier.number in undone) if is_namesake else None
            if (
                relation
                and relation.is_unrelated
                and lie_in_different_folders(earlier, self._later)
            ):
                elsewhere.append(relation)
                relation = None
            if relation := relation or self._to_other_layout(earlier):
                near.append(relation)
        # Of several files served under one name, it has shown which one it is a version of.
        if any(relation.kind == "corrects" for relation in near):
            return [relation for relation in near if not relation.is_unrelated]
        release = self._later.release
        return near or (elsewhere if release and release.is_across_folders else [])

    def _to_namesake(self, earlier: Delivery, is_undone: bool) -> Relation | None:
        old, new = _gated(earlier), self._gated
        is_whole = self.name_states_days and not new.is_cut
        if earlier.digest == self._later.digest:
            return Relation(earlier, "corrects", None)
        if not old.rows_read or not new.rows_read:
            are_lists = old.station_lists and new.station_lists and old.rows_read == new.rows_read
            is_new_list = are_lists and is_whole and earlier.folder == self._later.folder
            return Relation(earlier, "corrects", None) if is_new_list else None
        if not is_whole and (self._is_already_replaced(earlier) or not self._overlaps(earlier)):
            return None
        if not old.passed:
            return Relation(earlier, "corrects", None)
        seen = self._comparison(earlier)
        # The same trips in another time zone leave nothing of the earlier one's first hours.
        is_whole |= seen.is_retimed and seen.whole.common >= _NEARLY_ALL * old.passed
        tally, spans = (seen.whole, None) if is_whole else (seen.shared, seen.spans)
        asked = None if is_whole else own_spans(self._mapping, new)
        is_same, is_unrelated = tally.common_share >= _MOSTLY, tally.common_share <= _FEW
        kept = min(tally.common, tally.later) if is_same else tally.later
        is_shrunk = tally.earlier >= max(2 * kept + 1, _LEAST_TRIPS_TO_SHRINK)
        is_shrunk |= is_undone and kept < _NEARLY_ALL * tally.earlier and self._is_merger(earlier)
        is_doubtful = seen.has_only_lookalikes and lie_in_different_folders(earlier, self._later)
        if is_same and is_doubtful and not is_undone:
            finding = f"its trips are those of version {earlier.number}, but for their ids"
            return Relation(earlier, "conflict", asked, finding)
        if is_shrunk and (is_same or is_whole):
            finding = f"it would replace {tally.earlier:,} rows with {tally.later:,}"
            return Relation(earlier, "shrinks", asked, finding, is_unrelated and not is_undone)
        if is_same or is_undone:
            return Relation(earlier, "corrects", spans if is_same else asked)
        finding = (
            f"only {min(tally.common, tally.later):,} of its {tally.later:,} trips are among the "
            f"{tally.earlier:,} of version {earlier.number}, which has the same name"
        )
        return Relation(earlier, "conflict", asked, finding, is_unrelated)

    def _to_other_layout(self, earlier: Delivery) -> Relation | None:
        """Layouts differ in ids and rounding, so the duplicate rules may not see the copies."""
        old, new = _gated(earlier), self._gated
        if old.layouts & new.layouts or not self._overlaps(earlier):
            return None
        days = set(old.covered_days) & set(new.covered_days)
        finding = f"{earlier.name} already serves {len(days):,} of its days, in another layout"
        spans, (first, last) = own_spans(self._mapping, new), self._extent(old)
        is_all = days == set(old.covered_days) and (
            spans[0].first - _COARSEST_ROUNDING <= first
            and last <= spans[-1].last + _COARSEST_ROUNDING
        )
        return Relation(earlier, "conflict", None if is_all else spans, finding)

    def _is_merger(self, earlier: Delivery) -> bool:
        """Whether it took the place of several files at once, which one of them cannot undo."""
        return sum(verdict.replaced_by == earlier.number for _, verdict in self._unheld) > 1

    def _is_window(self, first_day: date, last_day: date) -> bool:
        """A name such as `last7days-2024.csv` states far more days than the file has, and moves."""
        if not 0 < 2 * len(self._gated.covered_days) <= (last_day - first_day).days:
            return False
        verdicts = (one.verdict for one in self._namesakes if one.verdict)
        if any(replacement.spans for verdict in verdicts for replacement in verdict.replacements):
            return True
        return any(map(self._has_moved_from, self._namesakes))

    def _has_moved_from(self, earlier: Delivery) -> bool:
        if earlier.state != "served" or not self._shares_days_with(earlier):
            return False
        old, new = self._extent(_gated(earlier)), self._extent(self._gated)
        is_later = old.first < new.first and old.last < new.last
        is_earlier = new.first < old.first and new.last < old.last
        if not (is_later or is_earlier):
            return False
        seen = self._comparison(earlier)
        return seen.shared.common_share >= _MOSTLY and not seen.is_retimed

    def _is_beginning_of(self, earlier: Delivery) -> bool:
        old, new = _gated(earlier), self._gated
        if new.rows_read > old.rows_read or self._later.digest == earlier.digest:
            return False
        if not old.rows_by_filed_day.keys() >= set(new.covered_days):
            return False
        if starts_with(self._lake, earlier, self._later):
            return True
        # In a compressed file, only the rows can show it.
        return 0 < new.passed < old.passed and self._comparison(earlier).is_beginning

    def _overlaps(self, earlier: Delivery) -> bool:
        if not self._shares_days_with(earlier):
            return False
        rows_per_day = min(self._gated.rows_per_day, _gated(earlier).rows_per_day)
        return self._comparison(earlier).overlap > _BARELY * rows_per_day

    def _shares_days_with(self, earlier: Delivery) -> bool:
        return not set(self._gated.covered_days).isdisjoint(_gated(earlier).covered_days)

    def _extent(self, gated: Gated) -> Span:
        spans = own_spans(self._mapping, gated)
        return Span(spans[0].first, spans[-1].last)

    def _is_already_replaced(self, earlier: Delivery) -> bool:
        """Whether nothing of it is still served in the later one's time. This spares a reading."""
        first, last = self._gated.first_filed_at, _gated(earlier).last_filed_at
        if not (earlier.verdict and first and last):
            return False
        return any(
            span.first <= first and last <= span.last
            for replacement in earlier.verdict.replacements
            for span in replacement.spans or ()
        )

    def _comparison(self, earlier: Delivery) -> Comparison:
        old = _gated(earlier)
        if old.folder not in self.comparisons:
            known = self._known.get(old.folder)
            self.comparisons[old.folder] = known or compare(
                self._lake, self._mapping, old, self._gated
            )
        return self.comparisons[old.folder]


def lie_in_different_folders(one: Delivery, other: Delivery) -> bool:
    """Format 1 kept no folders. Two of its files may lie anywhere, so neither is given up."""
    return one.folder != other.folder or one.folder is None


def starts_with(lake: Lake, whole: Delivery, beginning: Delivery) -> bool:
    if beginning.size_bytes >= whole.size_bytes:
        return False
    try:
        long_file, short_file = lake.path(whole.key), lake.path(beginning.key)
    except DamagedLakeError:
        # `verify` reports a lost raw file. It must not stop all later ones of its name.
        return False
    with long_file.open("rb") as long, short_file.open("rb") as short:
        while block := short.read(_BLOCK_BYTES):
            if long.read(len(block)) != block:
                return False
    return True


def _gated(delivery: Delivery) -> Gated:
    assert delivery.gated, "only readable deliveries are compared"
    return delivery.gated
