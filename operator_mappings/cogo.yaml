title: CoGo
city: Columbus
country: US
subdivision: OH
timezone: America/New_York
centre: [39.968, -83.001]
first_day: 2013-07-01
download:
  url_patterns: ['https://cogo-sys-data.s3.amazonaws.com/{YYYY}{MM}-cogo-tripdata.zip']
gbfs:
  url: https://gbfs.cogobikeshare.com/gbfs/2.3/gbfs.json

every_layout:
  date_order: month_first

layouts:
  - name: lyft
    years: 2020 on
    checked_on_real_file: true
    vendor: lyft
  - name: from_station
    years: from 2018
    duration_unit: seconds
    columns:
      trip_id: trip_id
      start_time: start_time
      end_time: end_time
      bikeid: bike_id
      tripduration: duration
      from_station_id: start_station_id
      from_station_name: start_station_name
      from_station_location: start_point
      to_station_id: end_station_id
      to_station_name: end_station_name
      to_station_location: end_point
      usertype: rider_type
      gender: ~
      birthyear: ~
  - name: time_and_date
    years: from 2013
    time_format: '%m/%d/%Y %H:%M:%S'
    columns:
      Start Time and Date: start_time
      Stop Time and Date: end_time
      Start Station ID: start_station_id
      Start Station Name: start_station_name
      Start Station Lat: start_lat
      Start Station Long: start_lon
      Stop Station ID: end_station_id
      Stop Station Name: end_station_name
      Stop Station Lat: end_lat
      Stop Station Long: end_lon
      Bike ID: bike_id
      User Type: rider_type
      Gender: ~
      Year of Birth: ~
