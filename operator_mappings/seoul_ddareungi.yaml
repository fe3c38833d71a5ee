title: Seoul Bike (Ddareungi)
city: Seoul
country: KR
timezone: Asia/Seoul
centre: [37.55, 126.99]
first_day: 2015-09-01
encoding: cp949
file_month_pattern: 정보_(?P<year>\d\d)(?P<month>\d\d)(?!\d)
non_public:
  named: [중랑센터, 상암센터 정비실, '09998', '99998', '99999']

every_layout:
  date_order: month_first
  station_ids: {width: 5}

layouts:
  - name: cols16
    years: current
    duration_unit: minutes
    distance_unit: metres
    columns:
      자전거번호: bike_id
      대여일시: start_time
      대여 대여소번호: start_station_id
      대여 대여소명: start_station_name
      대여거치대: ~
      반납일시: end_time
      반납대여소번호: end_station_id
      반납대여소명: end_station_name
      반납거치대: ~
      이용시간(분): duration
      이용거리(M): distance
      생년: ~
      성별: ~
      이용자종류: ~
      대여대여소ID: ~
      반납대여소ID: ~
  - name: cols17
    years: 2023-2025
    duration_unit: minutes
    distance_unit: metres
    columns:
      자전거번호: bike_id
      대여일시: start_time
      대여 대여소번호: start_station_id
      대여 대여소명: start_station_name
      대여거치대: ~
      반납일시: end_time
      반납대여소번호: end_station_id
      반납대여소명: end_station_name
      반납거치대: ~
      이용시간(분): duration
      이용거리(M): distance
      생년: ~
      성별: ~
      이용자종류: ~
      대여대여소ID: ~
      반납대여소ID: ~
      자전거구분: ~
  - name: cols11
    years: 2020-2021
    checked_on_real_file: true
    duration_unit: minutes
    distance_unit: metres
    columns:
      자전거번호: bike_id
      대여일시: start_time
      대여 대여소번호: start_station_id
      대여 대여소명: start_station_name
      대여거치대: ~
      반납일시: end_time
      반납대여소번호: end_station_id
      반납대여소명: end_station_name
      반납거치대: ~
      이용시간: duration
      이용거리: distance
  - name: cols11_headerless
    years: 2018-2019
    header: false
    duration_unit: minutes
    distance_unit: metres
    columns:
      자전거번호: bike_id
      대여일시: start_time
      대여 대여소번호: start_station_id
      대여 대여소명: start_station_name
      대여거치대: ~
      반납일시: end_time
      반납대여소번호: end_station_id
      반납대여소명: end_station_name
      반납거치대: ~
      이용시간: duration
      이용거리: distance
  - name: single_quoted
    years: 2017-2018
    duration_unit: minutes
    distance_unit: metres
    columns:
      '''자전거번호''': bike_id
      '''대여일시''': start_time
      '''대여대여소번호''': start_station_id
      '''대여대여소명''': start_station_name
      '''대여거치대''': ~
      '''반납일시''': end_time
      '''반납대여소번호''': end_station_id
      '''반납대여소명''': end_station_name
      '''반납거치대''': ~
      '''이용시간(분)''': duration
      '''이용거리(M)''': distance
  - name: single_quoted_short
    years: 2017
    duration_unit: minutes
    distance_unit: metres
    columns:
      '''자전거번호''': bike_id
      '''대여일시''': start_time
      '''대여대여소번호''': start_station_id
      '''대여대여소''': start_station_name
      '''대여거치대''': ~
      '''반납일시''': end_time
      '''반납대여소번호''': end_station_id
      '''반납대여소''': end_station_name
      '''반납거치대''': ~
      '''이용시간(분)''': duration
      '''이용거리(M)''': distance
  - name: early
    years: from 2015
    duration_unit: minutes
    distance_unit: metres
    columns:
      자전거번호: bike_id
      대여일시: start_time
      대여소번호: start_station_id
      대여소명: start_station_name
      거치대번호: ~
      반납일시: end_time
      반납대여소번호: end_station_id
      반납대여소명: end_station_name
      반납 거치대번호: ~
      이용시간(분): duration
      이용거리(M): distance
