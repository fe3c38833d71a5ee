title: Tashu
city: Daejeon
country: KR
timezone: Asia/Seoul
centre: [36.351, 127.385]
first_day: 2016-01-01
encoding: cp949
file_month_pattern: (?P<year>\d\d)년\s*(?P<month>\d\d?)월

every_layout:
  date_order: month_first

layouts:
  - name: coords_2024
    years: 2024 on
    duration_unit: minutes
    distance_unit: kilometres
    columns:
      자전거번호: bike_id
      대여일시: start_time
      대여_대여소ID: start_station_id
      대여_대여소명: start_station_name
      대여_X좌표: start_lat
      대여_Y좌표: start_lon
      대여_구: ~
      대여_동: ~
      대여_대여소주소: ~
      반납일시: end_time
      반납_대여소ID: end_station_id
      반납_대여소명: end_station_name
      반납_X좌표: end_lat
      반납_Y좌표: end_lon
      반납_구: ~
      반납_동: ~
      반납_대여소주소: ~
      이용시간(분): duration
      이용거리(km): distance
  - name: legacy
    years: 2016-2022
    time_format: '%Y%m%d%H%M%S'
    distance_unit: metres
    id_space: numbered
    columns:
      대여스테이션: start_station_id
      대여일시: start_time
      반납스테이션: end_station_id
      반납일시: end_time
      이동거리: distance
      회원구분: ~
