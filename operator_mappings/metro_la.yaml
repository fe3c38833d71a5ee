title: Metro Bike Share
city: Los Angeles
country: US
subdivision: CA
timezone: America/Los_Angeles
centre: [34.047, -118.25]
first_day: 2016-07-01
encoding: cp1252
away:
  named: ['3000', '4285', '4286', Virtual Station]
gbfs:
  url: https://gbfs.bcycle.com/bcycle_lametro/gbfs.json
  prefix: bcycle_lametro_

every_layout:
  date_order: month_first
  member: [Annual, Month, Year, "365", "31", "30", Semester, Student, Flex]
  casual: [Walk, "24", Day, Week, Single, Explorer, Pay, Casual]
  staff: [Testing]
  time_resolution_s: 60

layouts:
  - name: bike_type_minutes
    years: current
    checked_on_real_file: true
    vendor: bicycle_transit
  - name: no_bike_type
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    duration_unit: minutes
    columns:
      trip_id: trip_id
      duration: duration
      start_time: start_time
      end_time: end_time
      start_station: start_station_id
      start_lat: start_lat
      start_lon: start_lon
      end_station: end_station_id
      end_lat: end_lat
      end_lon: end_lon
      bike_id: bike_id
      plan_duration: ~
      trip_route_category: ~
      passholder_type: rider_type
  - name: station_id_seconds
    years: 2017
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    duration_unit: seconds
    columns:
      trip_id: trip_id
      duration: duration
      start_time: start_time
      end_time: end_time
      start_station_id: start_station_id
      start_lat: start_lat
      start_lon: start_lon
      end_station_id: end_station_id
      end_lat: end_lat
      end_lon: end_lon
      bike_id: bike_id
      plan_duration: ~
      trip_route_category: ~
      passholder_type: rider_type
  - name: city_portal
    years: 2016-2017
    time_format: '%m/%d/%Y %I:%M:%S %p'
    duration_unit: seconds
    columns:
      Trip ID: trip_id
      Duration: duration
      Start Time: start_time
      End Time: end_time
      Starting Station ID: start_station_id
      Starting Station Latitude: start_lat
      Starting Station Longitude: start_lon
      Ending Station ID: end_station_id
      Ending Station Latitude: end_lat
      Ending Station Longitude: end_lon
      Bike ID: bike_id
      Plan Duration: ~
      Trip Route Category: ~
      Passholder Type: rider_type
      Starting Lat-Long: ~
      Ending Lat-Long: ~
  # The same header also occurs with minutes. The trips' own times tell which.
  - name: station_id_minutes
    checked_on_real_file: true
    like: station_id_seconds
    duration_unit: minutes

station_lists:
  - name: kiosks
    columns:
      Kiosk ID: station_id
      Kiosk Name: name
      Go Live Date: ~
      Region: ~
      Status: ~
      Latitude: lat
      Longitude: lon
  - name: stations
    columns:
      Station_ID: station_id
      Station_Name: name
      Go_live_date: ~
      Region: ~
      Status: ~
  - name: stations_headerless
    header: false
    columns:
      Station_ID: station_id
      Station_Name: name
      Go_live_date: ~
      Region: ~
      Status: ~
