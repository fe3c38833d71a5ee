"""Tours seen as moves: which stop's bikes end up at which."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dockcast_models.plan.model import Move, Stop, Tour
from dockcast_models.plan.progress import position_of
from dockcast_models.plan.travel import straight_km


def moves_of(tours: Sequence[Tour]) -> list[Move]:
    """Most trips saved first."""
    moves = sorted((m for tour in tours for m in _moves(tour)), key=lambda m: -m.trips_saved)
    return [move.model_copy(update={"rank": rank}) for rank, move in enumerate(moves, start=1)]


def _moves(tour: Tour) -> Iterator[Move]:
    # For each bike on board, the number of the stop that it came from. The last in is first out.
    on_board: list[int | None] = [None] * tour.start.load
    for number, stop in enumerate(tour.stops):
        on_board += [number] * -stop.bikes
        for origin, bikes in Counter(on_board.pop() for _ in range(stop.bikes)).items():
            yield _move(tour, None if origin is None else tour.stops[origin], stop, bikes)


def _move(tour: Tour, source: Stop | None, destination: Stop, bikes: int) -> Move:
    saved_per_bike = sum(end.trips_saved / abs(end.bikes) for end in (source, destination) if end)
    return Move(
        rank=0,
        bikes=bikes,
        from_station_id=source.station_id if source else None,
        from_name=source.name if source else f"Van {tour.van}",
        to_station_id=destination.station_id,
        to_name=destination.name,
        distance_km=round(
            straight_km(position_of(source or tour.start), position_of(destination)), 2
        ),
        trips_saved=round(bikes * saved_per_bike, 2),
        van=tour.van,
    )
