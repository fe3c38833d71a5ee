bike_type:
  file: |
    trip_id,duration,start_time,end_time,start_station,start_lat,start_lon,end_station,end_lat,end_lon,bike_id,plan_duration,trip_route_category,passholder_type,bike_type
    7001,12,06/14/2024 08:05,06/14/2024 08:17,3046,39.9511,-75.1586,3057,39.9622,-75.1685,551,,,Indego30,standard
    7002,21,06/14/2024 23:51,06/15/2024 00:12,3057,39.9622,-75.1685,3068,39.9407,-75.1464,552,,,Walk-up,electric
    7003,10,06/14/2024 14:30,06/14/2024 14:40,3068,39.9407,-75.1464,3000,39.97,-75.14,553,,,Indego30,standard
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,is_member,is_electric,non_public
    7001,551,2024-06-14T12:05:00Z,2024-06-14T12:17:00Z,720,3046,39.9511,-75.1586,3057,39.9622,-75.1685,true,false,
    7002,552,2024-06-15T03:51:00Z,2024-06-15T04:12:00Z,1260,3057,39.9622,-75.1685,3068,39.9407,-75.1464,false,true,
    7003,553,2024-06-14T18:30:00Z,2024-06-14T18:40:00Z,600,3068,39.9407,-75.1464,,39.97,-75.14,true,false,

no_bike_type:
  file: |
    trip_id,duration,start_time,end_time,start_station,start_lat,start_lon,end_station,end_lat,end_lon,bike_id,plan_duration,trip_route_category,passholder_type
    7001,12,06/14/2017 08:05,06/14/2017 08:17,3046,39.9511,-75.1586,3057,39.9622,-75.1685,551,,,Indego30
    7002,21,06/14/2017 23:51,06/15/2017 00:12,3057,39.9622,-75.1685,3068,39.9407,-75.1464,552,,,Walk-up
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,is_member
    7001,551,2017-06-14T12:05:00Z,2017-06-14T12:17:00Z,720,3046,39.9511,-75.1586,3057,39.9622,-75.1685,true
    7002,552,2017-06-15T03:51:00Z,2017-06-15T04:12:00Z,1260,3057,39.9622,-75.1685,3068,39.9407,-75.1464,false

station_id_seconds:
  file: |
    trip_id,duration,start_time,end_time,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,bike_id,plan_duration,trip_route_category,passholder_type
    7001,740,06/14/15 08:05,06/14/15 08:17,3046,39.9511,-75.1586,3057,39.9622,-75.1685,551,,,Indego30
    7002,1265,06/14/15 23:51,06/15/15 00:12,3057,39.9622,-75.1685,3068,39.9407,-75.1464,552,,,Walk-up
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,is_member
    7001,551,2015-06-14T12:05:00Z,2015-06-14T12:17:00Z,740,3046,39.9511,-75.1586,3057,39.9622,-75.1685,true
    7002,552,2015-06-15T03:51:00Z,2015-06-15T04:12:00Z,1265,3057,39.9622,-75.1685,3068,39.9407,-75.1464,false

station_id_minutes:
  file: |
    trip_id,duration,start_time,end_time,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,bike_id,plan_duration,trip_route_category,passholder_type
    7001,12,06/14/2016 08:05,06/14/2016 08:17,3046,39.9511,-75.1586,3057,39.9622,-75.1685,551,,,Indego30
    7002,21,06/14/2016 23:51,06/15/2016 00:12,3057,39.9622,-75.1685,3068,39.9407,-75.1464,552,,,Walk-up
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,is_member
    7001,551,2016-06-14T12:05:00Z,2016-06-14T12:17:00Z,720,3046,39.9511,-75.1586,3057,39.9622,-75.1685,true
    7002,552,2016-06-15T03:51:00Z,2016-06-15T04:12:00Z,1260,3057,39.9622,-75.1685,3068,39.9407,-75.1464,false

stations:
  file: |
    Station_ID,Station_Name,Day of Go_live_date,Status
    3046,Mill Gate,4/23/2015,Active
  stations: |
    station_id,name,lat,lon,capacity
    3046,Mill Gate,,,
