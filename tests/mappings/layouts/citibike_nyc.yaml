lyft:
  file: |
    ride_id,rideable_type,started_at,ended_at,start_station_name,start_station_id,end_station_name,end_station_id,start_lat,start_lng,end_lat,end_lng,member_casual
    7001,classic_bike,2024-06-14 08:05:10.000,2024-06-14 08:17:30.000,Mill Gate,4157.10,Harbour Square,3593.1,40.7411,-73.9886,40.7522,-73.9985,member
    7002,electric_bike,2024-06-14 23:51:40.000,2024-06-15 00:12:45.000,Harbour Square,3593.1,Old Market,6140.05,40.7522,-73.9985,40.7307,-73.9764,casual
    7003,classic_bike,2024-06-14 12:30:00.000,2024-06-14 12:40:00.000,Old Market,6140.05,,,40.7307,-73.9764,40.76,-73.97,member
    7004,classic_bike,2024-06-14 14:30:00.000,2024-06-14 14:40:00.000,Old Market,6140.05,NYCBS DEPOT - DELANCEY,SYS016,40.7307,-73.9764,40.76,-73.97,member
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member,is_electric,non_public
    7001,2024-06-14T12:05:10Z,2024-06-14T12:17:30Z,4157.10,Mill Gate,40.7411,-73.9886,3593.10,Harbour Square,40.7522,-73.9985,true,false,
    7002,2024-06-15T03:51:40Z,2024-06-15T04:12:45Z,3593.10,Harbour Square,40.7522,-73.9985,6140.05,Old Market,40.7307,-73.9764,false,true,
    7003,2024-06-14T16:30:00Z,2024-06-14T16:40:00Z,6140.05,Old Market,40.7307,-73.9764,,,40.76,-73.97,true,false,
    7004,2024-06-14T18:30:00Z,2024-06-14T18:40:00Z,6140.05,Old Market,40.7307,-73.9764,SYS016,NYCBS DEPOT - DELANCEY,40.76,-73.97,true,false,NYCBS DEPOT - DELANCEY

lowercase:
  file: |
    tripduration,starttime,stoptime,start station id,start station name,start station latitude,start station longitude,end station id,end station name,end station latitude,end station longitude,bikeid,usertype,birth year,gender
    740,06/14/2015 08:05:10,06/14/2015 08:17:30,101,Mill Gate,40.7411,-73.9886,202,Harbour Square,40.7522,-73.9985,551,Subscriber,1987,1
    1265,06/14/2015 23:51:40,06/15/2015 00:12:45,202,Harbour Square,40.7522,-73.9985,303,Old Market,40.7307,-73.9764,552,Customer,1987,1
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    551,2015-06-14T12:05:10Z,2015-06-14T12:17:30Z,740,101,Mill Gate,40.7411,-73.9886,202,Harbour Square,40.7522,-73.9985,true
    552,2015-06-15T03:51:40Z,2015-06-15T04:12:45Z,1265,202,Harbour Square,40.7522,-73.9985,303,Old Market,40.7307,-73.9764,false

titlecase:
  file: |
    Trip Duration,Start Time,Stop Time,Start Station ID,Start Station Name,Start Station Latitude,Start Station Longitude,End Station ID,End Station Name,End Station Latitude,End Station Longitude,Bike ID,User Type,Birth Year,Gender
    740,2016-10-14 08:05:10,2016-10-14 08:17:30,101,Mill Gate,40.7411,-73.9886,202,Harbour Square,40.7522,-73.9985,551,Subscriber,1987,1
    1265,2016-10-14 23:51:40,2016-10-15 00:12:45,202,Harbour Square,40.7522,-73.9985,303,Old Market,40.7307,-73.9764,552,Customer,1987,1
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    551,2016-10-14T12:05:10Z,2016-10-14T12:17:30Z,740,101,Mill Gate,40.7411,-73.9886,202,Harbour Square,40.7522,-73.9985,true
    552,2016-10-15T03:51:40Z,2016-10-15T04:12:45Z,1265,202,Harbour Square,40.7522,-73.9985,303,Old Market,40.7307,-73.9764,false
