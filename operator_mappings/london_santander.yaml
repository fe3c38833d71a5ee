title: Santander Cycles (TfL)
city: London
country: GB
subdivision: ENG
timezone: Europe/London
centre: [51.51, -0.125]
first_day: 2012-01-01
encoding: cp1252
non_public:
  named: [Mechanical Workshop Clapham]

every_layout:
  date_order: day_first
  time_resolution_s: 60

layouts:
  - name: number
    years: 2022 on
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M'
    duration_unit: milliseconds
    station_ids: {width: 6}
    electric: [EBIKE, E_BIKE]
    columns:
      Number: trip_id
      Start date: start_time
      Start station number: start_station_id
      Start station: start_station_name
      End date: end_time
      End station number: end_station_id
      End station: end_station_name
      Bike number: bike_id
      Bike model: bike_type
      Total duration: ~
      Total duration (ms): duration
  - name: number_name_first
    years: 2025
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M'
    duration_unit: milliseconds
    station_ids: {width: 6}
    electric: [EBIKE, E_BIKE]
    columns:
      Number: trip_id
      Start date: start_time
      Start station: start_station_name
      Start station number: start_station_id
      End date: end_time
      End station: end_station_name
      End station number: end_station_id
      Bike number: bike_id
      Bike model: bike_type
      Total duration: ~
      Total duration (ms): duration
  - name: number_shuffled
    years: 2025
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M'
    duration_unit: milliseconds
    station_ids: {width: 6}
    electric: [EBIKE, E_BIKE]
    columns:
      Number: trip_id
      Start date: start_time
      Start station number: start_station_id
      End date: end_time
      End station: end_station_name
      End station number: end_station_id
      Start station: start_station_name
      Bike number: bike_id
      Bike model: bike_type
      Total duration: ~
      Total duration (ms): duration
  - name: rental_id
    years: 2012-2022
    checked_on_real_file: true
    time_format: '%d/%m/%Y %H:%M'
    duration_unit: seconds
    id_space: station_id
    columns:
      Rental Id: trip_id
      Duration: duration
      Bike Id: bike_id
      End Date: end_time
      EndStation Id: end_station_id
      EndStation Name: end_station_name
      Start Date: start_time
      StartStation Id: start_station_id
      StartStation Name: start_station_name
  - name: no_end_station_id
    years: 2022
    checked_on_real_file: true
    time_format: '%d/%m/%Y %H:%M'
    duration_unit: seconds
    id_space: station_id
    columns:
      Rental Id: trip_id
      Duration: duration
      Bike Id: bike_id
      End Date: end_time
      EndStation Name: end_station_name
      Start Date: start_time
      StartStation Id: start_station_id
      StartStation Name: start_station_name
  - name: duration_seconds
    years: 2017
    checked_on_real_file: true
    time_format: '%d/%m/%Y %H:%M'
    duration_unit: seconds
    id_space: station_id
    columns:
      Rental Id: trip_id
      Duration_Seconds: duration
      Bike Id: bike_id
      End Date: end_time
      End Station Id: end_station_id
      End Station Name: end_station_name
      Start Date: start_time
      Start Station Id: start_station_id
      Start Station Name: start_station_name
  - name: logical_terminal
    years: 2016
    checked_on_real_file: true
    time_format: '%d/%m/%Y %H:%M'
    duration_unit: seconds
    station_ids: {width: 6}
    columns:
      Rental Id: trip_id
      Duration: duration
      Bike Id: bike_id
      End Date: end_time
      EndStation Logical Terminal: end_station_id
      EndStation Name: end_station_name
      endStationPriority_id: ~
      Start Date: start_time
      StartStation Logical Terminal: start_station_id
      StartStation Name: start_station_name
