title: YouBike 2.0
city: Taipei
country: TW
timezone: Asia/Taipei
centre: [25.045, 121.54]
first_day: 2020-04-01
encoding: cp950
# Repair centres and maintenance bases.
non_public:
  pattern: 維修中心|維護所

every_layout:
  date_order: month_first
  time_resolution_s: 3600
  duration_unit: seconds
  electric: [電輔車]

layouts:
  - name: cols7_header
    years: current
    columns:
      rent_time: start_time
      rent_station: start_station_name
      return_time: end_time
      return_station: end_station_name
      rent: duration
      bike_type: bike_type
      infodate: ~
  - name: cols7_headerless
    years: from 2024
    header: false
    columns:
      rent_time: start_time
      rent_station: start_station_name
      return_time: end_time
      return_station: end_station_name
      rent: duration
      bike_type: bike_type
      infodate: ~
  - name: cols6_headerless
    years: 2023-2024
    header: false
    columns:
      rent_time: start_time
      rent_station: start_station_name
      return_time: end_time
      return_station: end_station_name
      rent: duration
      infodate: ~
  - name: cols6_header
    years: 2020-2023
    columns:
      rent_time: start_time
      rent_station: start_station_name
      return_time: end_time
      return_station: end_station_name
      rent: duration
      infodate: ~
