title: POGOH
city: Pittsburgh
country: US
subdivision: PA
timezone: America/New_York
centre: [40.448, -79.965]
first_day: 2022-05-01
encoding: cp1252
non_public:
  named: [Test-STATION]
gbfs:
  url: https://pittsburgh.publicbikesystem.net/customer/gbfs/v3.0/gbfs.json

every_layout:
  date_order: month_first

layouts:
  - name: xlsx_closed_status
    years: 2022 on
    checked_on_real_file: true
    file_format: xlsx
    duration_unit: seconds
    columns:
      Closed Status: ~
      Duration: duration
      Start Station Id: start_station_id
      Start Date: start_time
      Start Station Name: start_station_name
      End Date: end_time
      End Station Id: end_station_id
      End Station Name: end_station_name
      Rider Type: rider_type
  - name: datastore
    years: 2022 on
    time_format: '%Y-%m-%dT%H:%M:%S'
    duration_unit: seconds
    columns:
      _id: ~
      Closed Status: ~
      Duration: duration
      Start Station Id: start_station_id
      Start Date: start_time
      Start Station Name: start_station_name
      End Date: end_time
      End Station Id: end_station_id
      End Station Name: end_station_name
      Rider Type: rider_type
  - name: xlsx_no_status
    years: 2022
    checked_on_real_file: true
    file_format: xlsx
    duration_unit: seconds
    columns:
      Duration: duration
      Start Station Id: start_station_id
      Start Date: start_time
      Start Station Name: start_station_name
      End Date: end_time
      End Station Id: end_station_id
      End Station Name: end_station_name
      Rider Type: rider_type

station_lists:
  - name: stations
    columns:
      Id: station_id
      Name: name
      Total Docks: capacity
      Latitude: lat
      Longitude: lon
