snake_case:
  file: |
    trip_id,starttime,stoptime,bikeid,tripduration,from_station_id,from_station_name,to_station_id,to_station_name,usertype
    7001,06/14/2022 08:05,06/14/2022 08:17,551,740,1001,Mill Gate,1002,Harbour Square,Subscriber
    7002,06/14/2022 23:51,06/15/2022 00:12,552,1265,1002,Harbour Square,1003,Old Market,Customer
    7003,06/14/2022 12:30,06/14/2022 12:40,553,600,1003,Old Market,,BIKE 70707,Subscriber
    7004,06/14/2022 14:30,06/14/2022 14:40,554,600,1003,Old Market,1050,Healthy Ride Hub,Subscriber
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member,non_public
    7001,551,2022-06-14T12:05:00Z,2022-06-14T12:17:00Z,740,1001,Mill Gate,1002,Harbour Square,true,
    7002,552,2022-06-15T03:51:00Z,2022-06-15T04:12:00Z,1265,1002,Harbour Square,1003,Old Market,false,
    7003,553,2022-06-14T16:30:00Z,2022-06-14T16:40:00Z,600,1003,Old Market,,,true,
    7004,554,2022-06-14T18:30:00Z,2022-06-14T18:40:00Z,600,1003,Old Market,1050,Healthy Ride Hub,true,Healthy Ride Hub

sentence_case:
  file: |
    Trip id,Starttime,Stoptime,Bikeid,Tripduration,From station id,From station name,To station id,To station name,Usertype
    7001,06/14/2018 08:05,06/14/2018 08:17,551,740,1001,Mill Gate,1002,Harbour Square,Subscriber
    7002,06/14/2018 23:51,06/15/2018 00:12,552,1265,1002,Harbour Square,1003,Old Market,Customer
    7003,06/14/2018 12:30,06/14/2018 12:40,553,600,1003,Old Market,,BIKE 70707,Subscriber
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    7001,551,2018-06-14T12:05:00Z,2018-06-14T12:17:00Z,740,1001,Mill Gate,1002,Harbour Square,true
    7002,552,2018-06-15T03:51:00Z,2018-06-15T04:12:00Z,1265,1002,Harbour Square,1003,Old Market,false
    7003,553,2018-06-14T16:30:00Z,2018-06-14T16:40:00Z,600,1003,Old Market,,,true

stations:
  file: |
    Station #,Station Name,# of Racks,Latitude,Longitude
    1001,Mill Gate,16,40.4411,-79.9986
  stations: |
    station_id,name,lat,lon,capacity
    1001,Mill Gate,40.4411,-79.9986,16
