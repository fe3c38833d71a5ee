title: Hubway / Bluebikes
city: Boston
country: US
subdivision: MA
timezone: America/New_York
centre: [42.358, -71.085]
first_day: 2011-07-01
download:
  bucket_url: https://s3.amazonaws.com/hubway-data
  key_pattern: (?i)trip
gbfs:
  url: https://gbfs.bluebikes.com/gbfs/gbfs.json
  station_field: short_name

every_layout:
  date_order: month_first

layouts:
  - name: lyft
    years: 2023 on
    checked_on_real_file: true
    vendor: lyft
  - name: postal_code
    years: to 2023
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M:%S%.3f'
    duration_unit: seconds
    id_space: numbered
    columns:
      tripduration: duration
      starttime: start_time
      stoptime: end_time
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
      postal code: ~
  - name: lowercase
    years: from 2015
    checked_on_real_file: true
    vendor: motivate
    id_space: numbered
  - name: hubway_trips
    years: 2011-2014
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: milliseconds
    columns:
      Duration: duration
      Start date: start_time
      End date: end_time
      Start station number: start_station_id
      Start station name: start_station_name
      End station number: end_station_id
      End station name: end_station_name
      Bike number: bike_id
      Member type: rider_type
      Zip code: ~
      Gender: ~

station_lists:
  - name: hubway_stations
    columns:
      Station: name
      Station ID: station_id
      Latitude: lat
      Longitude: lon
      Municipality: ~
      '# of Docks': capacity
