"""A trip's ends are stored as numbers that stand for a station, its name and its coordinates.

Millions of trips have a few thousand places, so this makes them far quicker to write and count.
"""

import polars as pl

from dockcast.mappings.layout import ENDS

_DESCRIBED_BY = {"station_id": "station_id", "station_name": "name", "lat": "lat", "lon": "lon"}
PLACE_COLUMNS = [f"{end}_{field}" for end in ENDS for field in _DESCRIBED_BY]


def with_places(trips: pl.DataFrame, id_space: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The trips with `start_place` and `end_place` for their ends' columns, and those places."""
    numbered = trips.with_columns(_number(end, id_space).alias(f"{end}_place") for end in ENDS)
    places = pl.concat(
        numbered.select(
            pl.col(f"{end}_place").alias("place"),
            *(pl.col(f"{end}_{field}").alias(name) for field, name in _DESCRIBED_BY.items()),
        )[numbered[f"{end}_place"].arg_unique()]
        for end in ENDS
    )
    return numbered.drop(PLACE_COLUMNS), places.with_columns(id_space=pl.lit(id_space))


def described(trips: pl.LazyFrame, places: pl.DataFrame, *fields: str) -> pl.LazyFrame:
    """The trips with these columns of both their places, as `start_<field>` and `end_<field>`."""
    for end in ENDS:
        named = places.lazy().select(pl.col("place", *fields).name.prefix(f"{end}_"))
        trips = trips.join(named, on=f"{end}_place", how="left")
    return trips


def _number(end: str, id_space: str) -> pl.Expr:
    # Stored beside what it stands for, so it need not be the same in another version of Polars.
    number = pl.lit(id_space).hash()
    for field in _DESCRIBED_BY:
        number = (number ^ pl.col(f"{end}_{field}").hash()).hash()
    return number
