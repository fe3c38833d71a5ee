title: Bike Share Toronto
city: Toronto
country: CA
subdivision: 'ON'
timezone: America/Toronto
centre: [43.655, -79.39]
first_day: 2016-01-01
encoding: cp1252
gbfs:
  url: https://toronto.publicbikesystem.net/customer/gbfs/v3.0/gbfs.json

every_layout:
  date_order: month_first
  electric: [EFIT, ASTRO]

layouts:
  - name: title_snake
    years: 2025 on
    duration_unit: seconds
    columns:
      Trip_Id: trip_id
      Trip_Duration: duration
      Start_Station_Id: start_station_id
      Start_Time: start_time
      Start_Station_Name: start_station_name
      End_Station_Id: end_station_id
      End_Time: end_time
      End_Station_Name: end_station_name
      Bike_Id: bike_id
      User_Type: rider_type
      Bike_Model: bike_type
  - name: title_model
    years: 2024
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: seconds
    columns:
      Trip Id: trip_id
      Trip  Duration: duration
      Start Station Id: start_station_id
      Start Time: start_time
      Start Station Name: start_station_name
      End Station Id: end_station_id
      End Time: end_time
      End Station Name: end_station_name
      Bike Id: bike_id
      User Type: rider_type
      Model: bike_type
  - name: title
    years: 2019-2023
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: seconds
    columns:
      Trip Id: trip_id
      Trip  Duration: duration
      Start Station Id: start_station_id
      Start Time: start_time
      Start Station Name: start_station_name
      End Station Id: end_station_id
      End Time: end_time
      End Station Name: end_station_name
      Bike Id: bike_id
      User Type: rider_type
  - name: snake_2018
    years: 2018
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: seconds
    columns:
      trip_id: trip_id
      trip_duration_seconds: duration
      from_station_id: start_station_id
      trip_start_time: start_time
      from_station_name: start_station_name
      trip_stop_time: end_time
      to_station_id: end_station_id
      to_station_name: end_station_name
      user_type: rider_type
  - name: snake_names_only
    years: 2017
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: seconds
    id_space: names
    columns:
      trip_id: trip_id
      trip_start_time: start_time
      trip_stop_time: end_time
      trip_duration_seconds: duration
      from_station_name: start_station_name
      to_station_name: end_station_name
      user_type: rider_type
  - name: snake_2017
    years: 2017
    time_format: '%d/%m/%Y %H:%M'
    time_resolution_s: 60
    clock: utc
    duration_unit: seconds
    date_order: day_first
    during: [2016-12-31, 2017-06-30]
    columns:
      trip_id: trip_id
      trip_start_time: start_time
      trip_stop_time: end_time
      trip_duration_seconds: duration
      from_station_id: start_station_id
      from_station_name: start_station_name
      to_station_id: end_station_id
      to_station_name: end_station_name
      user_type: rider_type
  - name: xlsx_2016
    years: 2016
    file_format: xlsx
    clock: utc
    duration_unit: seconds
    date_order: day_first
    id_space: names
    during: [2016-01-01, 2016-12-31]
    half_swapped_dates: true
    time_resolution_s: 60
    columns:
      trip_id: trip_id
      trip_start_time: start_time
      trip_stop_time: end_time
      trip_duration_seconds: duration
      from_station_name: start_station_name
      to_station_name: end_station_name
      user_type: rider_type
