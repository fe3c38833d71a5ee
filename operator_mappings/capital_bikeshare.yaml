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
gbfs:
  url: https://gbfs.capitalbikeshare.com/gbfs/2.3/gbfs.json
  station_field: short_name

every_layout:
  date_order: month_first

layouts:
  - name: lyft
    years: 2020 on
    vendor: lyft
  - name: duration_seconds
    years: 2010-2020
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
    years: 2017
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: milliseconds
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
