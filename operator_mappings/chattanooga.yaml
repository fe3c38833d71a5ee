title: Bike Chattanooga
city: Chattanooga
country: US
subdivision: TN
timezone: America/New_York
centre: [35.048, -85.309]
first_day: 2012-07-01
gbfs:
  url: https://chattanooga.publicbikesystem.net/customer/gbfs/v3.0/gbfs.json

every_layout:
  date_order: month_first

layouts:
  - name: portal
    years: 2024 on
    time_format: '%m/%d/%Y %I:%M:%S %p'
    duration_unit: minutes
    columns:
      Member Type: rider_type
      BikeID: bike_id
      Start Time: start_time
      Start Station Name: start_station_name
      Start Station ID: start_station_id
      Start Location: start_point
      End Time: end_time
      End Station Name: end_station_name
      End Station ID: end_station_id
      End Location: end_point
      TripDurationMin: duration
