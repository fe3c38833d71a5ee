title: Citi Bike
city: New York
country: US
subdivision: NY
timezone: America/New_York
centre: [40.735, -73.985]
first_day: 2013-06-01
download:
  bucket_url: https://s3.amazonaws.com/tripdata
  key_pattern: ^\d+-citibike-tripdata
non_public:
  named: [Shop Morgan]
  pattern: ^NYCBS DEPOT
gbfs:
  url: https://gbfs.citibikenyc.com/gbfs/2.3/gbfs.json
  station_field: short_name
  # Jersey City and Hoboken, which are citibike_jc.
  without:
    regions: ['70', '311']
    area: {south: 40.695, north: 40.8, west: -74.15, east: -74.02}

every_layout:
  date_order: month_first

layouts:
  - name: lyft
    years: 2020 on
    checked_on_real_file: true
    vendor: lyft
    station_ids: {decimals: 2}
  - name: lowercase
    years: 2013-2019
    vendor: motivate
    id_space: numbered
  - name: titlecase
    years: 2016-2017
    checked_on_real_file: true
    duration_unit: seconds
    id_space: numbered
    columns:
      Trip Duration: duration
      Start Time: start_time
      Stop Time: end_time
      Start Station ID: start_station_id
      Start Station Name: start_station_name
      Start Station Latitude: start_lat
      Start Station Longitude: start_lon
      End Station ID: end_station_id
      End Station Name: end_station_name
      End Station Latitude: end_lat
      End Station Longitude: end_lon
      Bike ID: bike_id
      User Type: rider_type
      Birth Year: ~
      Gender: ~
