"""Random histories of deliveries and decisions, with a plain model of what should be served.

The model knows nothing of the product's code. It follows the table of corrections in
`docs/data-rules.md`, on files that are far from any threshold. The last release runs it too, so
what that release lacks is imported where it is used.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from unittest.mock import patch

from hypothesis import strategies as st

from tests.support.town import trip, write_trips

# The days include a month's end.
FIRST_DAY = datetime(2024, 6, 29)
DAY, STEP = timedelta(days=1), timedelta(minutes=30)


@dataclass(frozen=True)
class File:
    folder: str
    name: str
    # Pairs of start and area, in order.
    trips: tuple

    @property
    def is_dated(self):
        return self.name.startswith("2024")


@dataclass(eq=False)
class Arrival:
    file: File
    is_withdrawn: bool = False
    mode: str | None = None
    # Worked out by `judge`.
    is_held: bool = False
    was_held: bool = False
    serves: set = field(default_factory=set)
    replaced_by: list = field(default_factory=list)


def export(folder, name, area, first, length):
    return File(folder, name, tuple((first + n * STEP, area) for n in range(length // STEP)))


def in_time_of(file, trips):
    return {one for one in trips if file.trips[0][0] <= one[0] <= file.trips[-1][0]}


def is_beginning(trips, of):
    return len(trips) < len(of) and of[: len(trips)] == trips


def judge(arrivals):
    """Go through the arrivals in order, and note what each one serves."""
    for arrival in arrivals:
        arrival.is_held = arrival.was_held = False
        arrival.serves, arrival.replaced_by = set(), []
    present = [arrival for arrival in arrivals if not arrival.is_withdrawn]
    for position, later in enumerate(present):
        new = later.file
        namesakes = [one for one in present[:position] if one.file.name == new.name]
        sound = [one.file.trips for one in namesakes if not one.was_held]
        if later.mode != "replace" and any(is_beginning(new.trips, old) for old in sound):
            continue
        undone = [by for one in namesakes if one.file.trips == new.trips for by in one.replaced_by]
        corrected, clashing = [], []
        for earlier in (one for one in namesakes if one.serves):
            old = earlier.file
            if earlier in undone or set(old.trips) & set(new.trips):
                corrected.append(earlier)
            elif old.folder == new.folder and in_time_of(new, old.trips):
                clashing.append(earlier)
        if clashing and not corrected and not later.mode:
            later.is_held = later.was_held = True
            continue
        if later.mode == "add":
            corrected = [earlier for earlier in corrected if earlier.file.trips == new.trips]
        for earlier in corrected or (clashing if later.mode == "replace" else []):
            earlier.serves -= earlier.serves if new.is_dated else in_time_of(new, earlier.serves)
            earlier.replaced_by.append(later)
        later.serves = set(new.trips)
        for held in namesakes:
            if held.file.folder == new.folder and set(held.file.trips) <= set(new.trips):
                held.is_held = False


class Killed(BaseException):
    pass


class History:
    """Each public method is a step, taken on the product and the model alike."""

    def __init__(self, town):
        self.town, self.arrivals, self.kill_at = town, [], None

    def deliver(self, n):
        self._send(self._dated(n, folder="north", area="north"))

    def use_another_folder(self, n):
        self._send(self._dated(n, folder="south", area="south"))

    def send_other_trips(self, n):
        self._send(self._dated(n, folder="north", area="east"))

    def reuse_a_name(self, n):
        first = FIRST_DAY + n % 3 * DAY + timedelta(hours=17)
        self._send(export("north", "trips.csv", "north", first, DAY))

    def roll_a_window(self, n):
        first = FIRST_DAY + n % 3 * DAY + timedelta(hours=9)
        self._send(export("north", "last2days.csv", "north", first, 2 * DAY))

    def resend(self, n):
        if earlier := self._pick(n):
            self._send(earlier.file)

    def cut(self, n):
        if earlier := self._pick(n):
            trips = earlier.file.trips
            until = trips[0][0] + (42 if "last" in earlier.file.name else 18) * 2 * STEP
            self._send(replace(earlier.file, trips=tuple(t for t in trips if t[0] < until)))

    def correct(self, n):
        """Take out the trips of one clock hour that is at the edge of no file."""
        if earlier := self._pick(n):
            hour = (6, 13, 20)[n % 3]
            trips = tuple(one for one in earlier.file.trips if one[0].hour != hour)
            self._send(replace(earlier.file, trips=trips))

    def withdraw(self, n):
        if chosen := self._pick(n):
            chosen.is_withdrawn = True
            self._run(lambda: self.town.withdraw(chosen.file.name, self._version(chosen)))

    def release(self, n):
        waiting = [one for one in self.arrivals if one.is_held or one.is_withdrawn]
        if not waiting:
            return
        chosen = waiting[n % len(waiting)]
        chosen.is_withdrawn = False
        judge(self.arrivals)
        mode = ("add", "replace")[n % 2] if chosen.is_held else None
        chosen.mode = mode or chosen.mode
        self._run(lambda: self.town.release(chosen.file.name, self._version(chosen), mode))

    def rebuild(self, n):
        from dockcast.trips.rebuild import rebuild

        if self.arrivals:
            self._run(lambda: rebuild(self.town.home, self.town.mapping))

    def kill(self, n):
        """The next step dies at one of its writes, and is taken again."""
        self.kill_at = n

    def expected(self):
        judge(self.arrivals)
        return sorted({f"{area} {start}" for one in self.arrivals for start, area in one.serves})

    def served(self):
        return self.town.trip_ids() if self.town.history.manifest.months else []

    def _dated(self, n, folder, area):
        day = FIRST_DAY + n % 2 * DAY
        return export(folder, f"{day:%Y-%m-%d}.csv", area, day, DAY)

    def _pick(self, n):
        return self.arrivals[-1 - n % len(self.arrivals)] if self.arrivals else None

    def _version(self, arrival):
        return self.arrivals.index(arrival) + 1

    def _send(self, file):
        namesakes = [one for one in self.arrivals if one.file.name == file.name]
        if not namesakes or namesakes[-1].file.trips != file.trips:
            twins = [one for one in namesakes if one.file.trips == file.trips] or [Arrival(file)]
            self.arrivals.append(Arrival(file, twins[-1].is_withdrawn, twins[-1].mode))
        rows = [trip(f"{area} {start}", start, origin=area) for start, area in file.trips]
        path = write_trips(self.town.home.folder("sent") / file.folder / file.name, rows)
        self._run(lambda: self.town.build(self.town.gate_files([path])))

    def _run(self, step):
        if self.kill_at is not None:
            before = self.served()
            with suppress(Killed), self._dying():
                step()
            self.kill_at = None
            assert self.served() in (before, self.expected())
        step()

    def _dying(self):
        lake = self.town.home.lake

        def or_die(write):
            def counted(*arguments, **options):
                self.kill_at -= 1
                if self.kill_at < 0:
                    raise Killed
                return write(*arguments, **options)

            return counted

        return patch.multiple(lake, add=or_die(lake.add), write=or_die(lake.write))


ALL_STEPS = [
    *("deliver", "use_another_folder", "send_other_trips", "reuse_a_name", "roll_a_window"),
    *("resend", "cut", "correct", "withdraw", "release", "rebuild", "kill"),
]


def histories(names, length):
    step = st.tuples(st.sampled_from(names), st.integers(0, 11))
    return st.lists(step, min_size=length, max_size=length)


def check(town, steps):
    history = History(town)
    for name, n in steps:
        getattr(history, name)(n)
        assert history.served() == history.expected(), f"wrong trips after {name}"
