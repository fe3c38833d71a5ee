date_order: month_first
time_format: '%m/%d/%Y %H:%M'
duration_unit: minutes
columns:
  trip_id: trip_id
  duration: duration
  start_time: start_time
  end_time: end_time
  start_station: start_station_id
  start_lat: start_lat
  start_lon: start_lon
  end_station: end_station_id
  end_lat: end_lat
  end_lon: end_lon
  bike_id: bike_id
  plan_duration: ~
  trip_route_category: ~
  passholder_type: rider_type
  bike_type: bike_type
