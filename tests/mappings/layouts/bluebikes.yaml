lyft:
  file: |
    ride_id,rideable_type,started_at,ended_at,start_station_name,start_station_id,end_station_name,end_station_id,start_lat,start_lng,end_lat,end_lng,member_casual
    7001,classic_bike,2024-06-14 08:05:10,2024-06-14 08:17:30,Mill Gate,M32037,Harbour Square,D32005,42.3511,-71.0786,42.3622,-71.0885,member
    7002,electric_bike,2024-06-14 23:51:40,2024-06-15 00:12:45,Harbour Square,D32005,Old Market,C32008,42.3622,-71.0885,42.3407,-71.0664,casual
    7003,classic_bike,2024-06-14 12:30:00,2024-06-14 12:40:00,Old Market,C32008,,,42.3407,-71.0664,42.37,-71.06,member
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member,is_electric
    7001,2024-06-14T12:05:10Z,2024-06-14T12:17:30Z,M32037,Mill Gate,42.3511,-71.0786,D32005,Harbour Square,42.3622,-71.0885,true,false
    7002,2024-06-15T03:51:40Z,2024-06-15T04:12:45Z,D32005,Harbour Square,42.3622,-71.0885,C32008,Old Market,42.3407,-71.0664,false,true
    7003,2024-06-14T16:30:00Z,2024-06-14T16:40:00Z,C32008,Old Market,42.3407,-71.0664,,,42.37,-71.06,true,false

postal_code:
  file: |
    tripduration,starttime,stoptime,start station id,start station name,start station latitude,start station longitude,end station id,end station name,end station latitude,end station longitude,bikeid,usertype,postal code
    740,2022-06-14 08:05:10.000,2022-06-14 08:17:30.000,101,Mill Gate,42.3511,-71.0786,202,Harbour Square,42.3622,-71.0885,551,Subscriber,
    1265,2022-06-14 23:51:40.000,2022-06-15 00:12:45.000,202,Harbour Square,42.3622,-71.0885,303,Old Market,42.3407,-71.0664,552,Customer,
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    551,2022-06-14T12:05:10Z,2022-06-14T12:17:30Z,740,101,Mill Gate,42.3511,-71.0786,202,Harbour Square,42.3622,-71.0885,true
    552,2022-06-15T03:51:40Z,2022-06-15T04:12:45Z,1265,202,Harbour Square,42.3622,-71.0885,303,Old Market,42.3407,-71.0664,false

lowercase:
  file: |
    tripduration,starttime,stoptime,start station id,start station name,start station latitude,start station longitude,end station id,end station name,end station latitude,end station longitude,bikeid,usertype,birth year,gender
    740,2017-06-14 08:05:10,2017-06-14 08:17:30,101,Mill Gate,42.3511,-71.0786,202,Harbour Square,42.3622,-71.0885,551,Subscriber,1987,1
    1265,2017-06-14 23:51:40,2017-06-15 00:12:45,202,Harbour Square,42.3622,-71.0885,303,Old Market,42.3407,-71.0664,552,Customer,1987,1
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    551,2017-06-14T12:05:10Z,2017-06-14T12:17:30Z,740,101,Mill Gate,42.3511,-71.0786,202,Harbour Square,42.3622,-71.0885,true
    552,2017-06-15T03:51:40Z,2017-06-15T04:12:45Z,1265,202,Harbour Square,42.3622,-71.0885,303,Old Market,42.3407,-71.0664,false

hubway_trips:
  file: |
    Duration,Start date,End date,Start station number,Start station name,End station number,End station name,Bike number,Member type,Zip code,Gender
    740000,06/14/2013 08:05,06/14/2013 08:17,M32037,Mill Gate,D32005,Harbour Square,551,Member,,1
    1265000,06/14/2013 23:51,06/15/2013 00:12,D32005,Harbour Square,C32008,Old Market,552,Casual,,1
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    551,2013-06-14T12:05:00Z,2013-06-14T12:17:00Z,740,M32037,Mill Gate,D32005,Harbour Square,true
    552,2013-06-15T03:51:00Z,2013-06-15T04:12:00Z,1265,D32005,Harbour Square,C32008,Old Market,false

hubway_stations:
  file: |
    Station,Station ID,Latitude,Longitude,Municipality,# of Docks
    Mill Gate,M32037,42.3511,-71.0786,Cambridge,19
    Harbour Square,D32005,42.3622,-71.0885,Boston,25
  stations: |
    station_id,name,lat,lon,capacity
    M32037,Mill Gate,42.3511,-71.0786,19
    D32005,Harbour Square,42.3622,-71.0885,25
