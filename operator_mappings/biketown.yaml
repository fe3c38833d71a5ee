title: Biketown
city: Portland
country: US
subdivision: OR
timezone: America/Los_Angeles
centre: [45.523, -122.668]
first_day: 2016-07-01
encoding: cp1252
download:
  url_patterns: ['https://s3.amazonaws.com/biketown-tripdata-public/{YYYY}_{MM}.csv']
gbfs:
  url: https://gbfs.biketownpdx.com/gbfs/2.3/gbfs.json
  station_field: name

every_layout:
  date_order: month_first
  duration_unit: seconds

layouts:
  - name: sobi
    years: 2016-2020
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    distance_unit: miles
    columns:
      RouteID: trip_id
      PaymentPlan: rider_type
      StartHub: start_station_name
      StartLatitude: start_lat
      StartLongitude: start_lon
      StartDate: start_date
      StartTime: start_time
      EndHub: end_station_name
      EndLatitude: end_lat
      EndLongitude: end_lon
      EndDate: end_date
      EndTime: end_time
      TripType: ~
      BikeID: bike_id
      BikeName: ~
      Distance_Miles: distance
      Duration: duration
      RentalAccessPath: ~
      MultipleRental: ~
  - name: sobi_underscore
    years: 2019
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    distance_unit: miles
    columns:
      RouteID: trip_id
      PaymentPlan: rider_type
      StartHub: start_station_name
      Start_Latitude: start_lat
      Start_Longitude: start_lon
      StartDate: start_date
      StartTime: start_time
      EndHub: end_station_name
      End_Latitude: end_lat
      End_Longitude: end_lon
      EndDate: end_date
      EndTime: end_time
      TripType: ~
      BikeID: bike_id
      BikeName: ~
      Distance_Miles_: distance
      Duration: duration
      RentalAccessPath: ~
      MultipleRental: ~
