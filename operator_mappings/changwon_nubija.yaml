title: Nubija
city: Changwon
country: KR
timezone: Asia/Seoul
centre: [35.228, 128.681]
first_day: 2008-10-01
encoding: cp949

every_layout:
  date_order: month_first

layouts:
  - name: split_datetime
    years: 2018
    columns:
      자전거번호: bike_id
      출발터미널: start_station_id
      출발일: start_date
      출발시간: start_time
      도착터미널: end_station_id
      도착일: end_date
      도착시간: end_time
