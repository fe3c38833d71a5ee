date_order: month_first
time_format: "%Y-%m-%d %H:%M:%S%.3f"
columns:
  ride_id: trip_id
  rideable_type: bike_type
  started_at: start_time
  ended_at: end_time
  start_station_name: start_station_name
  start_station_id: start_station_id
  end_station_name: end_station_name
  end_station_id: end_station_id
  start_lat: start_lat
  start_lng: start_lon
  end_lat: end_lat
  end_lng: end_lon
  member_casual: rider_type
