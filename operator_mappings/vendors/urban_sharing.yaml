date_order: day_first
time_format: '%Y-%m-%d %H:%M:%S%.6f%:z'
clock: utc
duration_unit: seconds
columns:
  started_at: start_time
  ended_at: end_time
  duration: duration
  start_station_id: start_station_id
  start_station_name: start_station_name
  start_station_description: ~
  start_station_latitude: start_lat
  start_station_longitude: start_lon
  end_station_id: end_station_id
  end_station_name: end_station_name
  end_station_description: ~
  end_station_latitude: end_lat
  end_station_longitude: end_lon
