title: Fifteen
city: Goyang
country: KR
timezone: Asia/Seoul
centre: [37.658, 126.775]
first_day: 2010-06-01
encoding: cp949
away:
  named: ['0']

every_layout:
  date_order: month_first

layouts:
  - name: operations
    years: 2017
    columns:
      LEAS_NO: trip_id
      LEAS_STAT: ~
      LEAS_DATE: start_time
      LEAS_STATION: start_station_id
      LEAS_DEF_NO: ~
      RTN_DATE: end_time
      RTN_STATION: end_station_id
      RTN_DEF_NO: ~
      TRNV_QTY: ~
      MEMB_DIV: ~
      MEMB_NO: ~
      TEMP_MEMB_NO: ~
      BIKE_TAG: bike_id
      RTN_PROCESS: ~
