title: BiciMAD (EMT)
city: Madrid
country: ES
subdivision: MD
timezone: Europe/Madrid
centre: [40.42, -3.7]
first_day: 2017-03-01
encoding: cp1252
file_month_pattern: ^trips_(?P<year>\d\d)_(?P<month>\d\d)
gbfs:
  url: https://madrid.publicbikesystem.net/customer/gbfs/v3.0/gbfs.json

every_layout:
  date_order: day_first

layouts:
  - name: trips_csv
    years: 2021-2023
    delimiter: ;
    time_format: '%Y-%m-%dT%H:%M:%S'
    duration_unit: minutes
    columns:
      fecha: ~
      idBike: bike_id
      fleet: ~
      trip_minutes: duration
      geolocation_unlock: start_point
      address_unlock: ~
      unlock_date: start_time
      locktype: ~
      unlocktype: ~
      geolocation_lock: end_point
      address_lock: ~
      lock_date: end_time
      station_unlock: start_station_id
      dock_unlock: ~
      unlock_station_name: start_station_name
      station_lock: end_station_id
      dock_lock: ~
      lock_station_name: end_station_name
  - name: trips_csv_idtrip
    years: 2022
    delimiter: ;
    time_format: '%Y-%m-%dT%H:%M:%S'
    duration_unit: minutes
    columns:
      fecha: ~
      idTrip: ~
      idBike: bike_id
      fleet: ~
      trip_minutes: duration
      geolocation_unlock: start_point
      address_unlock: ~
      unlock_date: start_time
      locktype: ~
      unlocktype: ~
      geolocation_lock: end_point
      address_lock: ~
      lock_date: end_time
      station_unlock: start_station_id
      dock_unlock: ~
      unlock_station_name: start_station_name
      station_lock: end_station_id
      dock_lock: ~
      lock_station_name: end_station_name
  - name: movements_jsonl
    years: 2019-2021
    checked_on_real_file: true
    time_format: '%Y-%m-%dT%H:%M:%SZ'
    duration_unit: seconds
    file_format: jsonl
    time_resolution_s: 3600
    member: ["1"]
    casual: ["2"]
    staff: ["3"]
    false_offset: true
    during: [2019-07-01, 2021-06-30]
    columns:
      _id: trip_id
      user_day_code: ~
      idplug_base: ~
      user_type: rider_type
      idunplug_base: ~
      travel_time: duration
      idunplug_station: start_station_id
      ageRange: ~
      idplug_station: end_station_id
      unplug_hourTime: start_time
      zip_code: ~
  - name: usage_jsonl
    years: 2017-2019
    checked_on_real_file: true
    time_format: '%Y-%m-%dT%H:%M:%S%.3f%z'
    duration_unit: seconds
    file_format: jsonl
    time_resolution_s: 3600
    member: ["1"]
    casual: ["2"]
    staff: ["3"]
    columns:
      _id: trip_id
      user_day_code: ~
      idplug_base: ~
      user_type: rider_type
      idunplug_base: ~
      travel_time: duration
      idunplug_station: start_station_id
      ageRange: ~
      idplug_station: end_station_id
      unplug_hourTime: start_time
      zip_code: ~
