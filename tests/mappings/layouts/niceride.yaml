lyft:
  file: |
    ride_id,rideable_type,started_at,ended_at,start_station_name,start_station_id,end_station_name,end_station_id,start_lat,start_lng,end_lat,end_lng,member_casual
    7001,classic_bike,2021-06-14 08:05:10,2021-06-14 08:17:30,Mill Gate,30101,Harbour Square,30202,44.9811,-93.2586,44.9922,-93.2685,member
    7002,electric_bike,2021-06-14 23:51:40,2021-06-15 00:12:45,Harbour Square,30202,Old Market,30303,44.9922,-93.2685,44.9707,-93.2464,casual
    7003,classic_bike,2021-06-14 12:30:00,2021-06-14 12:40:00,Old Market,30303,,,44.9707,-93.2464,45,-93.24,member
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member,is_electric
    7001,2021-06-14T13:05:10Z,2021-06-14T13:17:30Z,30101,Mill Gate,44.9811,-93.2586,30202,Harbour Square,44.9922,-93.2685,true,false
    7002,2021-06-15T04:51:40Z,2021-06-15T05:12:45Z,30202,Harbour Square,44.9922,-93.2685,30303,Old Market,44.9707,-93.2464,false,true
    7003,2021-06-14T17:30:00Z,2021-06-14T17:40:00Z,30303,Old Market,44.9707,-93.2464,,,45,-93.24,true,false

lyft_2020:
  file: |
    ride_id,rideable_type,started_at,ended_at,start_station_name,start_station_id,end_station_name,end_station_id,start_lat,start_lng,end_lat,end_lng,member_casual
    7001,classic_bike,2020-06-14 08:05:10,2020-06-14 08:17:30,Mill Gate,101,Harbour Square,202,44.9811,-93.2586,44.9922,-93.2685,member
    7002,electric_bike,2020-06-14 23:51:40,2020-06-15 00:12:45,Harbour Square,202,Old Market,303,44.9922,-93.2685,44.9707,-93.2464,casual
    7003,classic_bike,2020-06-14 12:30:00,2020-06-14 12:40:00,Old Market,303,,,44.9707,-93.2464,45,-93.24,member
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member,is_electric
    7001,2020-06-14T13:05:10Z,2020-06-14T13:17:30Z,101,Mill Gate,44.9811,-93.2586,202,Harbour Square,44.9922,-93.2685,true,false
    7002,2020-06-15T04:51:40Z,2020-06-15T05:12:45Z,202,Harbour Square,44.9922,-93.2685,303,Old Market,44.9707,-93.2464,false,true
    7003,2020-06-14T17:30:00Z,2020-06-14T17:40:00Z,303,Old Market,44.9707,-93.2464,,,45,-93.24,true,false

motivate:
  file: |
    tripduration,start_time,end_time,start station id,start station name,start station latitude,start station longitude,end station id,end station name,end station latitude,end station longitude,bikeid,usertype,birth year,gender,bike type
    740,2019-06-14 08:05:10.000,2019-06-14 08:17:30.000,101,Mill Gate,44.9811,-93.2586,202,Harbour Square,44.9922,-93.2685,551,Subscriber,1987,1,Classic
    1265,2019-06-14 23:51:40.000,2019-06-15 00:12:45.000,202,Harbour Square,44.9922,-93.2685,303,Old Market,44.9707,-93.2464,552,Customer,1987,1,Electric
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member,is_electric
    551,2019-06-14T13:05:10Z,2019-06-14T13:17:30Z,740,101,Mill Gate,44.9811,-93.2586,202,Harbour Square,44.9922,-93.2685,true,false
    552,2019-06-15T04:51:40Z,2019-06-15T05:12:45Z,1265,202,Harbour Square,44.9922,-93.2685,303,Old Market,44.9707,-93.2464,false,true

season_2017:
  file: |
    Start date,Start station,Start station number,End date,End station,End station number,Account type,Total duration (Seconds)
    06/14/2017 08:05,Mill Gate,30101,06/14/2017 08:17,Harbour Square,30202,Member,740
    06/14/2017 23:51,Harbour Square,30202,06/15/2017 00:12,Old Market,30303,Casual,1265
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    2017-06-14T13:05:00Z,2017-06-14T13:17:00Z,740,30101,Mill Gate,30202,Harbour Square,true
    2017-06-15T04:51:00Z,2017-06-15T05:12:00Z,1265,30202,Harbour Square,30303,Old Market,false

season_2016:
  file: |
    Start date,Start station,Start station number,End date,End station,End station number,Total duration (seconds),Account type
    06/14/2016 08:05,Mill Gate,30101,06/14/2016 08:17,Harbour Square,30202,740,Member
    06/14/2016 23:51,Harbour Square,30202,06/15/2016 00:12,Old Market,30303,1265,Casual
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    2016-06-14T13:05:00Z,2016-06-14T13:17:00Z,740,30101,Mill Gate,30202,Harbour Square,true
    2016-06-15T04:51:00Z,2016-06-15T05:12:00Z,1265,30202,Harbour Square,30303,Old Market,false

season_2015:
  file: |
    Start date,Start station,Start station number,End date,End station,End station number,Total duration (Seconds),Account type
    06/14/2015 08:05,Mill Gate,30101,06/14/2015 08:17,Harbour Square,30202,740,Member
    06/14/2015 23:51,Harbour Square,30202,06/15/2015 00:12,Old Market,30303,1265,Casual
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    2015-06-14T13:05:00Z,2015-06-14T13:17:00Z,740,30101,Mill Gate,30202,Harbour Square,true
    2015-06-15T04:51:00Z,2015-06-15T05:12:00Z,1265,30202,Harbour Square,30303,Old Market,false

season_ms:
  file: |
    Start date,Start station,Start terminal,End date,End station,End terminal,Total duration (ms),Account type
    06/14/2012 08:05,Mill Gate,30101,06/14/2012 08:17,Harbour Square,30202,740000,Member
    06/14/2012 23:51,Harbour Square,30202,06/15/2012 00:12,Old Market,30303,1265000,Casual
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    2012-06-14T13:05:00Z,2012-06-14T13:17:00Z,740,30101,Mill Gate,30202,Harbour Square,true
    2012-06-15T04:51:00Z,2012-06-15T05:12:00Z,1265,30202,Harbour Square,30303,Old Market,false

stations:
  file: |
    Terminal,Station,Latitude,Longitude,Nb docks
    30101,Mill Gate,44.9811,-93.2586,23
  stations: |
    station_id,name,lat,lon,capacity
    30101,Mill Gate,44.9811,-93.2586,23

stations_2011:
  file: |
    Terminal,Station,Lat,Long,Install date
    30101,Mill Gate,44.9811,-93.2586,4/8/2011
  stations: |
    station_id,name,lat,lon,capacity
    30101,Mill Gate,44.9811,-93.2586,
