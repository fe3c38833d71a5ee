import numpy as np
from scipy.spatial import KDTree

from dockcast.features.neighbours import nearest_stations


def test_neighbours_in_a_large_city_are_the_nearest():
    places = np.random.default_rng(0).uniform(-0.1, 0.1, (3_000, 2))
    exact = KDTree(places).query(places, k=7)[1][:, 1:]
    assert np.array_equal(np.sort(nearest_stations(places)), np.sort(exact))


def test_a_station_without_a_place_is_nobodys_neighbour():
    places = np.column_stack([np.arange(9.0), np.zeros(9)])
    places[1] = np.nan
    assert sorted(nearest_stations(places)[0]) == [2, 3, 4, 5, 6, 7]
