title: Indego
city: Philadelphia
country: US
subdivision: PA
timezone: America/New_York
centre: [39.953, -75.165]
first_day: 2015-04-01
away:
  named: ['3000', Virtual Station]
gbfs:
  url: https://gbfs.bcycle.com/bcycle_indego/gbfs.json
  prefix: bcycle_indego_

every_layout:
  date_order: month_first
  member: [Annual, Month, Year, "365", "31", "30", Semester, Student, Flex]
  casual: [Walk, "24", Day, Week, Single, Explorer, Pay, Casual]
  time_resolution_s: 60

layouts:
  - name: bike_type
    years: current
    checked_on_real_file: true
    vendor: bicycle_transit
  - name: no_bike_type
    years: 2017-2018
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
    years: from 2015
    checked_on_real_file: true
    time_format: '%m/%d/%y %H:%M'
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
  # The same header also occurs with minutes. The trips' own times tell which.
  - name: station_id_minutes
    like: station_id_seconds
    duration_unit: minutes

station_lists:
  - name: stations
    columns:
      Station_ID: station_id
      Station_Name: name
      Day of Go_live_date: ~
      Status: ~
