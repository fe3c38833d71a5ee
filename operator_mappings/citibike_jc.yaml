title: Citi Bike Jersey City
city: Jersey City
country: US
subdivision: NJ
timezone: America/New_York
centre: [40.728, -74.045]
first_day: 2015-09-01
download:
  bucket_url: https://s3.amazonaws.com/tripdata
  key_pattern: ^JC-
non_public:
  named: [JCBS Depot]
  pattern: ^NYCBS DEPOT
gbfs:
  url: https://gbfs.citibikenyc.com/gbfs/2.3/gbfs.json
  station_field: short_name
  # The feed is New York's too. A few of Hoboken's stations have no region.
  only:
    regions: ['70', '311']
    area: {south: 40.695, north: 40.8, west: -74.15, east: -74.02}

every_layout:
  date_order: month_first

layouts:
  - name: lyft
    years: 2021 on
    checked_on_real_file: true
    vendor: lyft
    station_ids: {decimals: 2}
  - name: lowercase
    years: 2017-2021
    checked_on_real_file: true
    vendor: motivate
    id_space: numbered
  - name: titlecase
    years: 2015-2017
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
