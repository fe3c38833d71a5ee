-- The name and place that most of each day's trips give a station.
WITH ends AS (
    SELECT day, delivery, part, start_station_id AS station_id, start_station_name AS name,
        start_lat AS lat, start_lon AS lon, count(*) AS trips
    FROM trips
    GROUP BY ALL
    UNION ALL
    SELECT day, delivery, part, end_station_id, end_station_name, end_lat, end_lon, count(*)
    FROM trips
    GROUP BY ALL
),

variants AS (
    SELECT day, station_id, id_space, name, round(lat, 6) AS lat, round(lon, 6) AS lon,
        sum(trips)::BIGINT AS trips
    FROM ends
    JOIN parts USING (delivery, part)
    WHERE station_id IS NOT NULL
    GROUP BY ALL
)

SELECT * FROM variants
QUALIFY row_number() OVER (
    PARTITION BY day, station_id
    ORDER BY name IS NULL, lat IS NULL, trips DESC, name, lat, lon, id_space
) = 1
