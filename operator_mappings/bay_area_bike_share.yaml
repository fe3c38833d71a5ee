title: Bay Area Bike Share (2013-16)
city: San Francisco Bay Area
country: US
subdivision: CA
timezone: America/Los_Angeles
centre: [37.787, -122.402]
first_day: 2013-08-01
ignored_members: (status|weather)_data

every_layout:
  date_order: month_first

layouts:
  - name: terminal
    years: 2013-2016
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: seconds
    columns:
      Trip ID: trip_id
      Duration: duration
      Start Date: start_time
      Start Station: start_station_name
      Start Terminal: start_station_id
      End Date: end_time
      End Station: end_station_name
      End Terminal: end_station_id
      'Bike #': bike_id
      Subscription Type: rider_type
      Zip Code: ~

station_lists:
  - name: stations
    columns:
      station_id: station_id
      name: name
      lat: lat
      long: lon
      dockcount: capacity
      landmark: ~
      installation: ~
