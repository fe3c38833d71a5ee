title: Ford GoBike / Bay Wheels
city: San Francisco Bay Area
country: US
subdivision: CA
timezone: America/Los_Angeles
centre: [37.776, -122.417]
first_day: 2017-06-01
download:
  bucket_url: https://s3.amazonaws.com/baywheels-data
  key_pattern: tripdata
non_public:
  named: [16th St Depot]
gbfs:
  url: https://gbfs.baywheels.com/gbfs/2.3/gbfs.json
  station_field: short_name

every_layout:
  date_order: month_first

layouts:
  - name: lyft
    years: 2020 on
    vendor: lyft
  - name: fordgobike
    years: 2017-2020
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M:%S%.3f'
    duration_unit: seconds
    id_space: numbered
    columns:
      duration_sec: duration
      start_time: start_time
      end_time: end_time
      start_station_id: start_station_id
      start_station_name: start_station_name
      start_station_latitude: start_lat
      start_station_longitude: start_lon
      end_station_id: end_station_id
      end_station_name: end_station_name
      end_station_latitude: end_lat
      end_station_longitude: end_lon
      bike_id: bike_id
      user_type: rider_type
      bike_share_for_all_trip: ~
  - name: fordgobike_demographics
    years: 2019
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M:%S%.3f'
    duration_unit: seconds
    id_space: numbered
    columns:
      duration_sec: duration
      start_time: start_time
      end_time: end_time
      start_station_id: start_station_id
      start_station_name: start_station_name
      start_station_latitude: start_lat
      start_station_longitude: start_lon
      end_station_id: end_station_id
      end_station_name: end_station_name
      end_station_latitude: end_lat
      end_station_longitude: end_lon
      bike_id: bike_id
      user_type: rider_type
      member_birth_year: ~
      member_gender: ~
      bike_share_for_all_trip: ~
