from feature_repo.store.connection import open_store


def served_level(home, operator, station="A"):
    """A station's trips a day and how far its data reaches, as any Feast client reads them."""
    with open_store(home) as store:
        values = store.get_online_features(
            ["station_demand:departures_7d", "station_demand:data_through"],
            [{"operator": operator, "station_id": station}],
        ).to_dict()
    return values["departures_7d"][0], values["data_through"][0]
