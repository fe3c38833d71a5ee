date_order: month_first
duration_unit: seconds
columns:
  tripduration: duration
  starttime: start_time
  stoptime: end_time
  start station id: start_station_id
  start station name: start_station_name
  start station latitude: start_lat
  start station longitude: start_lon
  end station id: end_station_id
  end station name: end_station_name
  end station latitude: end_lat
  end station longitude: end_lon
  bikeid: bike_id
  usertype: rider_type
  birth year: ~
  gender: ~
