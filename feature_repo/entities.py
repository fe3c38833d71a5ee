"""A station is (operator, station_id): two operators' station `1` are two stations."""

from feast import Entity, ValueType

operator = Entity(
    name="operator",
    join_keys=["operator"],
    value_type=ValueType.STRING,
    description="The operator's name, as `dockcast operators` lists it.",
)

station = Entity(
    name="station",
    join_keys=["station_id"],
    value_type=ValueType.STRING,
    description="The operator's own station id as text, or the name where it has no ids.",
)
