title: Healthy Ride
city: Pittsburgh
country: US
subdivision: PA
timezone: America/New_York
centre: [40.448, -79.965]
first_day: 2015-05-01
encoding: cp1252
non_public:
  named: [Healthy Ride Hub]

every_layout:
  date_order: month_first

layouts:
  - name: snake_case
    years: 2022
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: seconds
    columns:
      trip_id: trip_id
      starttime: start_time
      stoptime: end_time
      bikeid: bike_id
      tripduration: duration
      from_station_id: start_station_id
      from_station_name: start_station_name
      to_station_id: end_station_id
      to_station_name: end_station_name
      usertype: rider_type
  - name: sentence_case
    years: 2015-2021
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: seconds
    columns:
      Trip id: trip_id
      Starttime: start_time
      Stoptime: end_time
      Bikeid: bike_id
      Tripduration: duration
      From station id: start_station_id
      From station name: start_station_name
      To station id: end_station_id
      To station name: end_station_name
      Usertype: rider_type

station_lists:
  - name: stations
    aliases:
      StationNum: 'Station #'
      RackQnty: '# of Racks'
    columns:
      'Station #': station_id
      Station Name: name
      '# of Racks': capacity
      Latitude: lat
      Longitude: lon
