lyft:
  file: |
    ride_id,rideable_type,started_at,ended_at,start_station_name,start_station_id,end_station_name,end_station_id,start_lat,start_lng,end_lat,end_lng,member_casual
    7001,classic_bike,2024-06-14 08:05:10,2024-06-14 08:17:30,Mill Gate,TA1307000039,Harbour Square,13022,41.8811,-87.6286,41.8922,-87.6385,member
    7002,electric_bike,2024-06-14 23:51:40,2024-06-15 00:12:45,Harbour Square,13022,Old Market,KA1503000043,41.8922,-87.6385,41.8707,-87.6164,casual
    7003,classic_bike,2024-06-14 12:30:00,2024-06-14 12:40:00,Old Market,KA1503000043,,,41.8707,-87.6164,41.9,-87.61,member
    7004,classic_bike,2024-06-14 14:30:00,2024-06-14 14:40:00,Old Market,KA1503000043,Base - 2132 W Hubbard Warehouse,Hubbard Bike-checking (LBS-WH-TEST),41.8707,-87.6164,41.9,-87.61,member
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member,is_electric,non_public
    7001,2024-06-14T13:05:10Z,2024-06-14T13:17:30Z,TA1307000039,Mill Gate,41.8811,-87.6286,13022,Harbour Square,41.8922,-87.6385,true,false,
    7002,2024-06-15T04:51:40Z,2024-06-15T05:12:45Z,13022,Harbour Square,41.8922,-87.6385,KA1503000043,Old Market,41.8707,-87.6164,false,true,
    7003,2024-06-14T17:30:00Z,2024-06-14T17:40:00Z,KA1503000043,Old Market,41.8707,-87.6164,,,41.9,-87.61,true,false,
    7004,2024-06-14T19:30:00Z,2024-06-14T19:40:00Z,KA1503000043,Old Market,41.8707,-87.6164,Hubbard Bike-checking (LBS-WH-TEST),Base - 2132 W Hubbard Warehouse,41.9,-87.61,true,false,Base - 2132 W Hubbard Warehouse

start_time:
  file: |
    trip_id,start_time,end_time,bikeid,tripduration,from_station_id,from_station_name,to_station_id,to_station_name,usertype,gender,birthyear
    7001,06/14/2017 08:05:10,06/14/2017 08:17:30,551,740,101,Mill Gate,202,Harbour Square,Subscriber,1,1987
    7002,06/14/2017 23:51:40,06/15/2017 00:12:45,552,1265,202,Harbour Square,303,Old Market,Customer,1,1987
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    7001,551,2017-06-14T13:05:10Z,2017-06-14T13:17:30Z,740,101,Mill Gate,202,Harbour Square,true
    7002,552,2017-06-15T04:51:40Z,2017-06-15T05:12:45Z,1265,202,Harbour Square,303,Old Market,false

rental_details:
  file: |
    01 - Rental Details Rental ID,01 - Rental Details Local Start Time,01 - Rental Details Local End Time,01 - Rental Details Bike ID,01 - Rental Details Duration In Seconds Uncapped,03 - Rental Start Station ID,03 - Rental Start Station Name,02 - Rental End Station ID,02 - Rental End Station Name,User Type,Member Gender,05 - Member Details Member Birthday Year
    7001,2019-06-14 08:05:10,2019-06-14 08:17:30,551,740,101,Mill Gate,202,Harbour Square,Subscriber,,
    7002,2019-06-14 23:51:40,2019-06-15 00:12:45,552,"1,265",202,Harbour Square,303,Old Market,Customer,,
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    7001,551,2019-06-14T13:05:10Z,2019-06-14T13:17:30Z,740,101,Mill Gate,202,Harbour Square,true
    7002,552,2019-06-15T04:51:40Z,2019-06-15T05:12:45Z,1265,202,Harbour Square,303,Old Market,false

starttime:
  file: |
    trip_id,starttime,stoptime,bikeid,tripduration,from_station_id,from_station_name,to_station_id,to_station_name,usertype,gender,birthyear
    7001,06/14/2015 08:05:10,06/14/2015 08:17:30,551,740,101,Mill Gate,202,Harbour Square,Subscriber,1,1987
    7002,06/14/2015 23:51:40,06/15/2015 00:12:45,552,1265,202,Harbour Square,303,Old Market,Customer,1,1987
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    7001,551,2015-06-14T13:05:10Z,2015-06-14T13:17:30Z,740,101,Mill Gate,202,Harbour Square,true
    7002,552,2015-06-15T04:51:40Z,2015-06-15T05:12:45Z,1265,202,Harbour Square,303,Old Market,false

stations:
  file: |
    id,name,latitude,longitude,dpcapacity,online_date
    101,Mill Gate,41.8811,-87.6286,15,5/12/2015
  stations: |
    station_id,name,lat,lon,capacity
    101,Mill Gate,41.8811,-87.6286,15
