"""Reading a status in the light of its station's description: whose it is, and if it can fill."""

from dockcast.mappings.model import Mapping
from dockcast.supply.directory import Directory
from dockcast.supply.gbfs import UNLIMITED, VALET, VIRTUAL, Station


def admitted(statuses: list[Station], directory: Directory, mapping: Mapping) -> list[Station]:
    """The normalised statuses of the operator's own stations, ready to be tracked."""
    returns_when_full = mapping.gbfs is not None and mapping.gbfs.returns_when_full
    own = []
    for status in statuses:
        if status["station_id"] not in directory.foreign:
            entry = directory.entries.get(status["station_id"])
            own.append(
                _with_dock_limit(status, entry.information if entry else {}, returns_when_full)
            )
    return own


def _with_dock_limit(status: Station, information: Station, returns_when_full: bool) -> Station:
    """A status with its free docks as a rider would find them."""
    bikes, docks = status.get("num_bikes_available"), status.get("num_docks_available")
    capacity, is_virtual = information.get("capacity"), information.get(VIRTUAL)
    # Feeds from before GBFS 2.1 have no flag for it: nothing to dock at, yet returns are taken.
    has_no_docks = bikes == docks == 0 and status.get("is_returning") is True
    is_valet = VALET in status or VALET in information
    if returns_when_full or is_valet or (not capacity and (is_virtual or has_no_docks)):
        return status | {"num_docks_available": None, UNLIMITED: True}
    if is_virtual and capacity and bikes is not None and not docks:
        # GBFS defines a virtual station's capacity as the bikes that may park there.
        return status | {"num_docks_available": max(capacity - bikes, 0)}
    return status
