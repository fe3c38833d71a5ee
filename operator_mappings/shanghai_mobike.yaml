title: Mobike
city: Shanghai
country: CN
timezone: Asia/Shanghai
centre: [31.23, 121.47]
first_day: 2016-08-01

every_layout:
  date_order: month_first

layouts:
  - name: sample_2016
    years: 2016
    time_format: '%Y-%m-%d %H:%M'
    time_resolution_s: 60
    columns:
      orderid: trip_id
      bikeid: bike_id
      userid: ~
      start_time: start_time
      start_location_x: start_lon
      start_location_y: start_lat
      end_time: end_time
      end_location_x: end_lon
      end_location_y: end_lat
      track: ~
