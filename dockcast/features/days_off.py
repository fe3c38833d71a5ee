"""The days that people take off: public holidays, as corrected by `days_off.toml`."""

import tomllib
from datetime import date, timedelta
from functools import cache
from importlib.resources import files

import holidays

from dockcast.errors import DockcastError

_CUSTOMS = tomllib.loads(files(__package__).joinpath("days_off.toml").read_text(encoding="utf-8"))


@cache
def days_off(country: str, subdivision: str | None, year: int) -> frozenset[date]:
    if not hasattr(holidays, country):
        return frozenset()
    try:
        local = holidays.country_holidays(country, subdivision)
    except NotImplementedError as error:
        raise DockcastError(
            f"No holidays are known for subdivision {subdivision!r} of {country}. "
            "Give the mapping its ISO 3166-2 code without the country, or leave it out."
        ) from error
    # The library also takes names such as Ontario and UK, but the customs go by code.
    country = local.country
    subdivision = subdivision and local.subdivisions_aliases.get(subdivision, subdivision)
    custom = _CUSTOMS.get(country, {}) | _CUSTOMS.get(f"{country}-{subdivision}", {})

    def named(within: str | None, categories: tuple[str, ...] | None) -> list[tuple[date, str]]:
        found = holidays.country_holidays(
            country, within, year, language="en_US", categories=categories
        )
        return [(day, name) for day in found for name in found.get_list(day)]

    def picked(pairs: list[tuple[date, str]], key: str) -> list[tuple[date, str]]:
        # A day that stands in for another has "(observed)" after the name.
        return [pair for pair in pairs if pair[1].startswith(tuple(custom.get(key, ())))]

    public = named(None if custom.get("national_only") else subdivision, None)
    kept = set(public) - set(picked(public, "worked"))
    taken = picked(named(subdivision, local.supported_categories), "taken")
    return frozenset(
        [day for day, _ in (*kept, *taken)]
        + [day + timedelta(days=1) for day, _ in picked(public, "day_after")]
        + [date.fromisoformat(f"{year}-{each}") for each in custom.get("dates", ())]
    )
