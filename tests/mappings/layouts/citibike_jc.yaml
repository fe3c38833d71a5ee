lyft:
  file: |
    ride_id,rideable_type,started_at,ended_at,start_station_name,start_station_id,end_station_name,end_station_id,start_lat,start_lng,end_lat,end_lng,member_casual
    7001,classic_bike,2024-06-14 08:05:10,2024-06-14 08:17:30,Mill Gate,JC105,Harbour Square,HB203,40.7211,-74.0386,40.7322,-74.0485,member
    7002,electric_bike,2024-06-14 23:51:40,2024-06-15 00:12:45,Harbour Square,HB203,Old Market,4953.04,40.7322,-74.0485,40.7107,-74.0264,casual
    7003,classic_bike,2024-06-14 12:30:00,2024-06-14 12:40:00,Old Market,4953.04,,,40.7107,-74.0264,40.74,-74.02,member
    7004,classic_bike,2024-06-14 14:30:00,2024-06-14 14:40:00,Old Market,4953.04,JCBS Depot,SYS035,40.7107,-74.0264,40.74,-74.02,member
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member,is_electric,non_public
    7001,2024-06-14T12:05:10Z,2024-06-14T12:17:30Z,JC105,Mill Gate,40.7211,-74.0386,HB203,Harbour Square,40.7322,-74.0485,true,false,
    7002,2024-06-15T03:51:40Z,2024-06-15T04:12:45Z,HB203,Harbour Square,40.7322,-74.0485,4953.04,Old Market,40.7107,-74.0264,false,true,
    7003,2024-06-14T16:30:00Z,2024-06-14T16:40:00Z,4953.04,Old Market,40.7107,-74.0264,,,40.74,-74.02,true,false,
    7004,2024-06-14T18:30:00Z,2024-06-14T18:40:00Z,4953.04,Old Market,40.7107,-74.0264,SYS035,JCBS Depot,40.74,-74.02,true,false,JCBS Depot

lowercase:
  file: |
    tripduration,starttime,stoptime,start station id,start station name,start station latitude,start station longitude,end station id,end station name,end station latitude,end station longitude,bikeid,usertype,birth year,gender
    740,2018-06-14 08:05:10,2018-06-14 08:17:30,101,Mill Gate,40.7211,-74.0386,202,Harbour Square,40.7322,-74.0485,551,Subscriber,1987,1
    1265,2018-06-14 23:51:40,2018-06-15 00:12:45,202,Harbour Square,40.7322,-74.0485,303,Old Market,40.7107,-74.0264,552,Customer,1987,1
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    551,2018-06-14T12:05:10Z,2018-06-14T12:17:30Z,740,101,Mill Gate,40.7211,-74.0386,202,Harbour Square,40.7322,-74.0485,true
    552,2018-06-15T03:51:40Z,2018-06-15T04:12:45Z,1265,202,Harbour Square,40.7322,-74.0485,303,Old Market,40.7107,-74.0264,false

titlecase:
  file: |
    Trip Duration,Start Time,Stop Time,Start Station ID,Start Station Name,Start Station Latitude,Start Station Longitude,End Station ID,End Station Name,End Station Latitude,End Station Longitude,Bike ID,User Type,Birth Year,Gender
    740,2016-06-14 08:05:10,2016-06-14 08:17:30,101,Mill Gate,40.7211,-74.0386,202,Harbour Square,40.7322,-74.0485,551,Subscriber,1987,1
    1265,2016-06-14 23:51:40,2016-06-15 00:12:45,202,Harbour Square,40.7322,-74.0485,303,Old Market,40.7107,-74.0264,552,Customer,1987,1
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    551,2016-06-14T12:05:10Z,2016-06-14T12:17:30Z,740,101,Mill Gate,40.7211,-74.0386,202,Harbour Square,40.7322,-74.0485,true
    552,2016-06-15T03:51:40Z,2016-06-15T04:12:45Z,1265,202,Harbour Square,40.7322,-74.0485,303,Old Market,40.7107,-74.0264,false
