-- Counts by the local day on which the trip starts, so that a day can be replaced on its own.
-- `$hour_shift_us` is for zones whose hours do not begin on UTC's.
SELECT day, start_station_id AS station_id,
    (epoch_us(started_at) + $hour_shift_us) // 3600000000 AS hour_number,
    count(*)::INTEGER AS departures,
    0 AS arrivals,
    sum(coalesce(is_member, false)::TINYINT)::INTEGER AS member_departures,
    sum(coalesce(NOT is_member, false)::TINYINT)::INTEGER AS casual_departures,
    sum(coalesce(is_electric, false)::TINYINT)::INTEGER AS electric_departures,
    sum(coalesce(NOT is_electric, false)::TINYINT)::INTEGER AS classic_departures
FROM trips
GROUP BY ALL

UNION ALL

SELECT day, end_station_id, (epoch_us(ended_at) + $hour_shift_us) // 3600000000,
    0, count(*)::INTEGER, 0, 0, 0, 0
FROM trips
GROUP BY ALL
