title: BIXI
city: Montreal
country: CA
subdivision: QC
timezone: America/Toronto
centre: [45.52, -73.585]
first_day: 2014-04-01
encoding: cp1252
gbfs:
  url: https://gbfs.velobixi.com/gbfs/2-2/gbfs.json
  station_field: name

every_layout:
  date_order: day_first
  member: ["1", "true"]
  casual: ["0", "false"]

layouts:
  - name: epoch_ms
    years: 2022 on
    checked_on_real_file: true
    epoch_unit: milliseconds
    columns:
      STARTSTATIONNAME: start_station_name
      STARTSTATIONARRONDISSEMENT: ~
      STARTSTATIONLATITUDE: start_lat
      STARTSTATIONLONGITUDE: start_lon
      ENDSTATIONNAME: end_station_name
      ENDSTATIONARRONDISSEMENT: ~
      ENDSTATIONLATITUDE: end_lat
      ENDSTATIONLONGITUDE: end_lon
      STARTTIMEMS: start_time
      ENDTIMEMS: end_time
  - name: emplacement_pk
    years: 2021
    time_format: '%Y-%m-%d %H:%M:%S%.3f'
    duration_unit: seconds
    id_space: pk
    columns:
      start_date: start_time
      emplacement_pk_start: start_station_id
      end_date: end_time
      emplacement_pk_end: end_station_id
      duration_sec: duration
      is_member: rider_type
  - name: station_code
    years: 2014-2020
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M'
    time_resolution_s: 60
    duration_unit: seconds
    id_space: code
    columns:
      start_date: start_time
      start_station_code: start_station_id
      end_date: end_time
      end_station_code: end_station_id
      duration_sec: duration
      is_member: rider_type

station_lists:
  - name: stations_by_pk
    id_space: pk
    columns:
      pk: station_id
      name: name
      latitude: lat
      longitude: lon
  - name: stations_by_code
    id_space: code
    columns:
      code: station_id
      name: name
      latitude: lat
      longitude: lon
