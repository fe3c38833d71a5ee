lyft:
  file: |
    ride_id,rideable_type,started_at,ended_at,start_station_name,start_station_id,end_station_name,end_station_id,start_lat,start_lng,end_lat,end_lng,member_casual
    7001,classic_bike,2023-06-14 08:05:10,2023-06-14 08:17:30,Mill Gate,101,Harbour Square,202,39.9611,-82.9886,39.9722,-82.9985,member
    7002,electric_bike,2023-06-14 23:51:40,2023-06-15 00:12:45,Harbour Square,202,Old Market,303,39.9722,-82.9985,39.9507,-82.9764,casual
    7003,classic_bike,2023-06-14 12:30:00,2023-06-14 12:40:00,Old Market,303,,,39.9507,-82.9764,39.98,-82.97,member
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member,is_electric
    7001,2023-06-14T12:05:10Z,2023-06-14T12:17:30Z,101,Mill Gate,39.9611,-82.9886,202,Harbour Square,39.9722,-82.9985,true,false
    7002,2023-06-15T03:51:40Z,2023-06-15T04:12:45Z,202,Harbour Square,39.9722,-82.9985,303,Old Market,39.9507,-82.9764,false,true
    7003,2023-06-14T16:30:00Z,2023-06-14T16:40:00Z,303,Old Market,39.9507,-82.9764,,,39.98,-82.97,true,false

from_station:
  file: |
    trip_id,start_time,end_time,bikeid,tripduration,from_station_id,from_station_name,from_station_location,to_station_id,to_station_name,to_station_location,usertype,gender,birthyear
    7001,2018-06-14 08:05:10,2018-06-14 08:17:30,551,740,101,Mill Gate,"39.9611,-82.9886",202,Harbour Square,"39.9722,-82.9985",Subscriber,1,1987
    7002,2018-06-14 23:51:40,2018-06-15 00:12:45,552,1265,202,Harbour Square,"39.9722,-82.9985",303,Old Market,"39.9507,-82.9764",Customer,1,1987
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    7001,551,2018-06-14T12:05:10Z,2018-06-14T12:17:30Z,740,101,Mill Gate,39.9611,-82.9886,202,Harbour Square,39.9722,-82.9985,true
    7002,552,2018-06-15T03:51:40Z,2018-06-15T04:12:45Z,1265,202,Harbour Square,39.9722,-82.9985,303,Old Market,39.9507,-82.9764,false

time_and_date:
  file: |
    Start Time and Date,Stop Time and Date,Start Station ID,Start Station Name,Start Station Lat,Start Station Long,Stop Station ID,Stop Station Name,Stop Station Lat,Stop Station Long,Bike ID,User Type,Gender,Year of Birth
    06/14/2014 08:05:10,06/14/2014 08:17:30,101,Mill Gate,39.9611,-82.9886,202,Harbour Square,39.9722,-82.9985,551,Subscriber,1,
    06/14/2014 23:51:40,06/15/2014 00:12:45,202,Harbour Square,39.9722,-82.9985,303,Old Market,39.9507,-82.9764,552,Customer,1,
  trips: |
    bike_id,started_at,ended_at,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    551,2014-06-14T12:05:10Z,2014-06-14T12:17:30Z,101,Mill Gate,39.9611,-82.9886,202,Harbour Square,39.9722,-82.9985,true
    552,2014-06-15T03:51:40Z,2014-06-15T04:12:45Z,202,Harbour Square,39.9722,-82.9985,303,Old Market,39.9507,-82.9764,false
