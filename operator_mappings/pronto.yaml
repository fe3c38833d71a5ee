title: Pronto
city: Seattle
country: US
subdivision: WA
timezone: America/Los_Angeles
centre: [47.617, -122.33]
first_day: 2014-10-01
download:
  url_patterns: ['https://s3.amazonaws.com/pronto-data/open_data_year_one.zip']
non_public:
  named: [Pronto shop]
ignored_members: (status|weather)_data

every_layout:
  date_order: month_first

layouts:
  - name: open_data
    years: 2014-2016
    time_format: '%m/%d/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: seconds
    columns:
      trip_id: trip_id
      starttime: start_time
      stoptime: end_time
      bikeid: bike_id
      tripduration: duration
      from_station_name: start_station_name
      to_station_name: end_station_name
      from_station_id: start_station_id
      to_station_id: end_station_id
      usertype: rider_type
      gender: ~
      birthyear: ~

station_lists:
  - name: stations
    columns:
      station_id: station_id
      name: name
      lat: lat
      long: lon
      install_date: ~
      install_dockcount: ~
      modification_date: ~
      current_dockcount: capacity
      decommission_date: ~
