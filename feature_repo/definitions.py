"""Everything that the registry holds."""

import hashlib
from pathlib import Path

import feast
from feast import FeatureService

from dockcast.features import schema
from feature_repo.demand import STATION_VIEWS, city_demand, city_roster
from feature_repo.entities import operator, station
from feature_repo.supply import SUPPLY_OBJECTS, SUPPLY_SERVICE_VIEWS


def _fingerprint() -> str:
    """Changes whenever the registry may need to be applied again."""
    sources = [*sorted(Path(__file__).parent.rglob("*.py")), Path(schema.__file__)]
    content = b"".join(source.read_bytes() for source in sources)
    return hashlib.sha256(feast.__version__.encode() + content).hexdigest()[:16]


hourly_forecast = FeatureService(
    name="hourly_forecast",
    features=[*STATION_VIEWS, city_demand, *SUPPLY_SERVICE_VIEWS],
    description="A station's demand, its city's, and its dock supply if that is current.",
    tags={"definitions": _fingerprint()},
)

OBJECTS = [
    operator,
    station,
    *STATION_VIEWS,
    city_demand,
    city_roster,
    *SUPPLY_OBJECTS,
    hourly_forecast,
]
