"""Points out stations that look like depots, test stations or virtual ones. It removes none."""

import polars as pl

from dockcast.mappings.layout import ENDS
from dockcast.mappings.model import Mapping

_TELLING_NAME = (
    r"(?i)\b(d[eé]p[oô]t|ware ?house|work ?shop|maintenance|repairs?|test(ing|station)?|virtual"
    r"|dummy|atelier|werkstatt|lager|taller|almac[eé]n|oficina|officina|deposito|verksted|warsztat"
    r"|serwis|magazyn)\b|維修|維護|维修|정비"
)
# A trait marks a station out only if at most this share of the file's stations have it.
_RARE = 0.1
# Even a hilltop station gets more than this share of its trips in its weaker direction.
_ONE_WAY_SHARE = 0.02
_TRIPS_TO_SHOW_A_FLOW = 5
_TRIPS_TO_JUDGE_FLOWS = 30
_MOST_LISTED = 10


class DepotCheck:
    def __init__(self, mapping: Mapping) -> None:
        self._mapping = mapping
        self._counts: list[pl.DataFrame] = []

    def add(self, trips: pl.DataFrame, places: pl.DataFrame) -> None:
        """Both are as `with_places` gives them."""
        stations = places.drop_nulls("station_id").unique("place")
        for end in ENDS:
            counts = trips[f"{end}_place"].rename("place").value_counts(name="trips")
            self._counts.append(
                stations.join(counts, "place")
                .group_by("station_id")
                .agg(pl.max("name", "lat"), pl.sum("trips"), end=pl.lit(end))
            )

    def findings(self) -> list[str]:
        """The busiest suspects, each with its reason."""
        if not self._counts:
            return []
        trips = pl.col("trips").cast(pl.Int64)
        stations = (
            pl.concat(self._counts)
            .group_by("station_id")
            .agg(pl.max("name", "lat"), trips.sum(), out=trips.filter(end="start").sum())
            .sort("trips", "station_id", descending=[True, False])
        )
        suspects = stations.select("station_id", "name", reason=_reason()).drop_nulls("reason")
        return [
            f"{station_id} ({reason})"
            if name in (None, station_id)
            else f"{station_id} {name} ({reason})"
            for station_id, name, reason in suspects.iter_rows()
            if not any(map(self._mapping.public.includes, filter(None, (station_id, name))))
        ][:_MOST_LISTED]


def _reason() -> pl.Expr:
    trips, out = pl.col("trips"), pl.col("out")
    is_one_way = pl.min_horizontal(out, trips - out) <= _ONE_WAY_SHARE * trips
    # An extract of a file that is sorted by station makes many stations look one-way.
    one_way_is_rare = _is_rare(is_one_way.filter(trips >= _TRIPS_TO_SHOW_A_FLOW))
    has_no_place = pl.col("lat").is_null()
    return (
        pl.when(pl.coalesce("name", "station_id").str.contains(_TELLING_NAME))
        .then(pl.lit("its name"))
        .when(has_no_place & _is_rare(has_no_place))
        .then(pl.lit("no coordinates"))
        .when(is_one_way & (trips >= _TRIPS_TO_JUDGE_FLOWS) & one_way_is_rare)
        .then(pl.format("{} departures, {} arrivals", out, trips - out))
    )


def _is_rare(has_trait: pl.Expr) -> pl.Expr:
    return (has_trait.sum() <= (_RARE * has_trait.len()).ceil()) & ~has_trait.all()
