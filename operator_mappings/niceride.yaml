title: Nice Ride
city: Minneapolis
country: US
subdivision: MN
timezone: America/Chicago
centre: [44.97, -93.26]
first_day: 2010-06-01
encoding: cp1252
download:
  bucket_url: https://s3.amazonaws.com/niceride-data
  key_pattern: \.zip$
gbfs:
  station_field: short_name
public:
  named: [Union Depot]

every_layout:
  date_order: month_first

layouts:
  - name: lyft
    years: 2021 on
    vendor: lyft
  - name: motivate
    years: 2018-2019
    time_format: '%Y-%m-%d %H:%M:%S%.3f'
    duration_unit: seconds
    id_space: numbered
    columns:
      tripduration: duration
      start_time: start_time
      end_time: end_time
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
      bike type: bike_type
  - name: season_2017
    years: 2017
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: seconds
    columns:
      Start date: start_time
      Start station: start_station_name
      Start station number: start_station_id
      End date: end_time
      End station: end_station_name
      End station number: end_station_id
      Account type: rider_type
      Total duration (Seconds): duration
  - name: season_2016
    years: 2016
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: seconds
    columns:
      Start date: start_time
      Start station: start_station_name
      Start station number: start_station_id
      End date: end_time
      End station: end_station_name
      End station number: end_station_id
      Total duration (seconds): duration
      Account type: rider_type
  - name: season_2015
    years: 2015
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: seconds
    columns:
      Start date: start_time
      Start station: start_station_name
      Start station number: start_station_id
      End date: end_time
      End station: end_station_name
      End station number: end_station_id
      Total duration (Seconds): duration
      Account type: rider_type
  - name: season_ms
    years: 2010-2014
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: milliseconds
    columns:
      Start date: start_time
      Start station: start_station_name
      Start terminal: start_station_id
      End date: end_time
      End station: end_station_name
      End terminal: end_station_id
      Total duration (ms): duration
      Account type: rider_type
  - name: lyft_2020
    like: lyft
    years: 2020
    during: [2020-01-01, 2020-12-31]
    id_space: numbered

station_lists:
  - name: stations
    aliases:
      Lat: Latitude
      Long: Longitude
    columns:
      Terminal: station_id
      Station: name
      Latitude: lat
      Longitude: lon
      Nb docks: capacity
  - name: stations_2011
    aliases:
      Latitude: Lat
      Longitude: Long
    columns:
      Terminal: station_id
      Station: name
      Lat: lat
      Long: lon
      Install date: ~
