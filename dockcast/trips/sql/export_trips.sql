SELECT trip_id, bike_id, started_at, ended_at, duration_s,
    start_station_id, origin.name AS start_station_name,
    coalesce(origin.lat, start_lat) AS start_lat, coalesce(origin.lon, start_lon) AS start_lon,
    end_station_id, destination.name AS end_station_name,
    coalesce(destination.lat, end_lat) AS end_lat, coalesce(destination.lon, end_lon) AS end_lon,
    distance_m, is_member, is_electric, fare, currency
FROM trips
ASOF LEFT JOIN stations AS origin
    ON origin.station_id = start_station_id AND trips.day >= origin.valid_from
ASOF LEFT JOIN stations AS destination
    ON destination.station_id = end_station_id AND trips.day >= destination.valid_from
ORDER BY started_at, ended_at, start_station_id, end_station_id, trip_id, bike_id, duration_s
