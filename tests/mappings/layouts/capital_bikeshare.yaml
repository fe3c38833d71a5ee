lyft:
  file: |
    ride_id,rideable_type,started_at,ended_at,start_station_name,start_station_id,end_station_name,end_station_id,start_lat,start_lng,end_lat,end_lng,member_casual
    7001,classic_bike,2024-06-14 08:05:10.000,2024-06-14 08:17:30.000,Mill Gate,31101,Harbour Square,31202,38.8911,-77.0286,38.9022,-77.0385,member
    7002,electric_bike,2024-06-14 23:51:40.000,2024-06-15 00:12:45.000,Harbour Square,31202,Old Market,31303,38.9022,-77.0385,38.8807,-77.0164,casual
    7003,classic_bike,2024-06-14 12:30:00.000,2024-06-14 12:40:00.000,Old Market,31303,,,38.8807,-77.0164,38.91,-77.01,member
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member,is_electric
    7001,2024-06-14T12:05:10Z,2024-06-14T12:17:30Z,31101,Mill Gate,38.8911,-77.0286,31202,Harbour Square,38.9022,-77.0385,true,false
    7002,2024-06-15T03:51:40Z,2024-06-15T04:12:45Z,31202,Harbour Square,38.9022,-77.0385,31303,Old Market,38.8807,-77.0164,false,true
    7003,2024-06-14T16:30:00Z,2024-06-14T16:40:00Z,31303,Old Market,38.8807,-77.0164,,,38.91,-77.01,true,false

duration_seconds:
  file: |
    Duration,Start date,End date,Start station number,Start station,End station number,End station,Bike number,Member type
    740,2018-06-14 08:05:10,2018-06-14 08:17:30,31101,Mill Gate,31202,Harbour Square,551,Member
    1265,2018-06-14 23:51:40,2018-06-15 00:12:45,31202,Harbour Square,31303,Old Market,552,Casual
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    551,2018-06-14T12:05:10Z,2018-06-14T12:17:30Z,740,31101,Mill Gate,31202,Harbour Square,true
    552,2018-06-15T03:51:40Z,2018-06-15T04:12:45Z,1265,31202,Harbour Square,31303,Old Market,false

duration_ms:
  file: |
    Duration,Start date,End date,Start station number,Start station,End station number,End station,Bike number,Member Type
    740000,02/14/2017 08:05,02/14/2017 08:17,31101,Mill Gate,31202,Harbour Square,551,Member
    1265000,02/14/2017 23:51,02/15/2017 00:12,31202,Harbour Square,31303,Old Market,552,Casual
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    551,2017-02-14T13:05:00Z,2017-02-14T13:17:00Z,740,31101,Mill Gate,31202,Harbour Square,true
    552,2017-02-15T04:51:00Z,2017-02-15T05:12:00Z,1265,31202,Harbour Square,31303,Old Market,false

names_only:
  file: |
    Duration,Start date,Start Station,End date,End Station,Bike#,Subscription Type
    0h 12m 20s,2014-10-14 08:05,Mill Gate,2014-10-14 08:17,Harbour Square,W551,Registered
    0h 21m 5s,2014-10-14 23:51,Harbour Square,2014-10-15 00:12,Old Market,W552,Casual
    0h 30m 0s,2014-10-15 09:00,6035 Warehouse,2014-10-15 09:30,Old Market,W553,Registered
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member,non_public
    W551,2014-10-14T12:05:00Z,2014-10-14T12:17:00Z,740,Mill Gate,Mill Gate,Harbour Square,Harbour Square,true,
    W552,2014-10-15T03:51:00Z,2014-10-15T04:12:00Z,1265,Harbour Square,Harbour Square,Old Market,Old Market,false,
    W553,2014-10-15T13:00:00Z,2014-10-15T13:30:00Z,1800,6035 Warehouse,6035 Warehouse,Old Market,Old Market,true,6035 Warehouse

name_and_id:
  file: |
    Duration,Start date,End date,Start station,End station,Bike#,Member Type
    0h 12min. 20sec.,12/14/2010 8:05,12/14/2010 8:17,Mill Gate (31101),14 Harbour Square (East) (31202),W551,Registered
    1h 21min. 5sec.,12/14/2010 23:51,12/15/2010 1:12,14 Harbour Square (East) (31202),Old Market (31303),W552,Casual
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    W551,2010-12-14T13:05:00Z,2010-12-14T13:17:00Z,740,31101,Mill Gate,31202,14 Harbour Square (East),true
    W552,2010-12-15T04:51:00Z,2010-12-15T06:12:00Z,4865,31202,14 Harbour Square (East),31303,Old Market,false
