title: Capital Bikeshare
city: Washington
country: US
subdivision: DC
timezone: America/New_York
centre: [38.9, -77.03]
first_day: 2010-09-01
download:
  bucket_url: https://s3.amazonaws.com/capitalbikeshare-data
  key_pattern: tripdata
non_public:
  named: [6035 Warehouse, Motivate BX Tech office, '32900', '32901']
gbfs:
  url: https://gbfs.capitalbikeshare.com/gbfs/2.3/gbfs.json
  station_field: short_name

every_layout:
  date_order: month_first

layouts:
  - name: lyft
    years: 2020 on
    checked_on_real_file: true
    vendor: lyft
  - name: duration_seconds
    years: 2010-2020
    checked_on_real_file: true
    duration_unit: seconds
    columns:
      Duration: duration
      Start date: start_time
      End date: end_time
      Start station number: start_station_id
      Start station: start_station_name
      End station number: end_station_id
      End station: end_station_name
      Bike number: bike_id
      Member type: rider_type
  - name: duration_ms
    years: 2015-2017
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: milliseconds
    aliases: {Duration (ms): Duration}
    columns:
      Duration: duration
      Start date: start_time
      End date: end_time
      Start station number: start_station_id
      Start station: start_station_name
      End station number: end_station_id
      End station: end_station_name
      Bike number: bike_id
      Member Type: rider_type
  # The first issues of the early years, before they were published again as duration_seconds.
  - name: names_only
    years: '2014'
    time_format: '%Y-%m-%d %H:%M'
    time_resolution_s: 60
    duration_unit: milliseconds
    id_space: names
    aliases: {Duration (ms): Duration, Bike number: Bike#}
    columns:
      Duration: duration
      Start date: start_time
      Start Station: start_station_name
      End date: end_time
      End Station: end_station_name
      Bike#: bike_id
      Subscription Type: rider_type
  - name: name_and_id
    years: '2010'
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: milliseconds
    columns:
      Duration: duration
      Start date: start_time
      End date: end_time
      Start station: start_station_name_and_id
      End station: end_station_name_and_id
      Bike#: bike_id
      Member Type: rider_type
