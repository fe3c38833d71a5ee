-- Every row that is one of several copies of a trip. One copy stays: `is_dropped` marks the rest.
-- It is chosen by content, so that the order of files cannot matter; `is_repeat` marks the copies
-- that were not delivered first, which is what each file's count of duplicates reports.
WITH delivered AS (
    FROM read_parquet($candidates, hive_partitioning = false)
),

-- An id that one day's different rides share, such as a placeholder 0, identifies none of them.
-- Copies of one ride can still differ in their times, by rounding or a correction.
true_ids AS (
    SELECT trip_id, day
    FROM delivered
    GROUP BY trip_id, day
    HAVING count(DISTINCT started_at) <= 5
        AND coalesce(min(bike_id) = max(bike_id), true)
        AND (
            coalesce(min(start_station_id) = max(start_station_id), true)
            AND coalesce(min(end_station_id) = max(end_station_id), true)
            -- Renumbered stations keep their names.
            OR count(start_name) = count(*) AND min(start_name) = max(start_name)
                AND coalesce(min(end_name) = max(end_name), true)
            -- One bike makes one ride at a time, whatever its stations have been renamed to.
            OR count(bike_id) = count(*) AND min(started_at) = max(started_at)
        )
),

candidates AS (
    SELECT delivered.*, epoch_us(started_at) AS start_us,
        epoch_us(coalesce(ended_at, started_at)) AS end_us,
        CASE
            WHEN true_ids.trip_id IS NOT NULL THEN 'trip id'
            WHEN bike_id IS NOT NULL AND time_resolution_s < 3600 THEN 'bike'
            ELSE 'fields'
        END AS known_by
    FROM delivered LEFT JOIN true_ids USING (trip_id, day)
),

identified AS (
    SELECT *,
        CASE known_by
            WHEN 'trip id' THEN [trip_id]
            WHEN 'bike' THEN [bike_id, start_station_id, end_station_id]
            ELSE [
                bike_id, start_station_id, end_station_id, currency,
                (start_us // 1000000)::TEXT, (end_us // 1000000)::TEXT,
                if(time_resolution_s > 1, duration_s, NULL)::TEXT, distance_m::TEXT, fare::TEXT,
                is_member::TEXT, is_electric::TEXT,
                if(start_station_id IS NULL, round(start_lat, 5) || ' ' || round(start_lon, 5), ''),
                if(end_station_id IS NULL, round(end_lat, 5) || ' ' || round(end_lon, 5), '')
            ]
        END AS identity
    FROM candidates
),

-- Rows with an identity of their own are copies while each follows the last closely.
stepped AS (
    SELECT *,
        CASE known_by
            WHEN 'trip id' THEN start_us - lag(start_us) OVER in_time <= 3600e6
            ELSE start_us - lag(start_us) OVER in_time < 60e6
                AND abs(end_us - lag(end_us) OVER in_time) < 60e6
        END AS follows_a_copy
    FROM identified
    WHERE known_by <> 'fields'
    WINDOW in_time AS (PARTITION BY identity ORDER BY start_us, end_us, row_id)
),

-- Equal rows in one file are separate riders, and the nth in one file is the nth in another.
-- With rounded times, a file that begins where another ends continues its numbering.
counted AS (
    SELECT *,
        row_number() OVER (in_part ORDER BY row_id) AS nth_in_part,
        count(*) OVER in_part AS equals_in_part,
        time_resolution_s > 1 AND first_start < last_start AS may_touch
    FROM identified
    WHERE known_by = 'fields'
    WINDOW in_part AS (PARTITION BY identity, delivery, part)
),

numbered AS (
    SELECT * EXCLUDE (follows_a_copy),
        count(*) FILTER (follows_a_copy IS NOT TRUE)
            OVER (PARTITION BY identity ORDER BY start_us, end_us, row_id) AS nth
    FROM stepped
    UNION ALL BY NAME
    SELECT * EXCLUDE (nth_in_part, equals_in_part, may_touch),
        nth_in_part + if(
            may_touch AND started_at = first_start,
            max(if(may_touch AND started_at = last_start, equals_in_part, 0))
                OVER (PARTITION BY identity),
            0
        ) AS nth
    FROM counted
),

grouped AS (
    SELECT *,
        min(file_name) OVER same_trip = max(file_name) OVER same_trip AS is_corrected,
        row_id > min(row_id) OVER same_trip AS is_repeat
    FROM numbered
    WINDOW same_trip AS (PARTITION BY identity, nth)
    QUALIFY count(*) OVER same_trip > 1
)

SELECT day, row_id, delivery, is_repeat,
    row_number() OVER (
        PARTITION BY identity, nth
        ORDER BY if(is_corrected, delivery, 0) DESC, ended_at IS NULL, time_resolution_s,
            start_us % 1000000 = 0, start_us, end_us, start_station_id, end_station_id,
            duration_s, bike_id, is_member, is_electric, distance_m, fare,
            start_name, end_name, start_lat, start_lon, end_lat, end_lon, row_id
    ) > 1 AS is_dropped
FROM grouped
