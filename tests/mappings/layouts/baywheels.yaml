lyft:
  file: |
    ride_id,rideable_type,started_at,ended_at,start_station_name,start_station_id,end_station_name,end_station_id,start_lat,start_lng,end_lat,end_lng,member_casual
    7001,classic_bike,2024-06-14 08:05:10,2024-06-14 08:17:30,Mill Gate,SF-G27,Harbour Square,SF-H29,37.7711,-122.4086,37.7822,-122.4185,member
    7002,electric_bike,2024-06-14 23:51:40,2024-06-15 00:12:45,Harbour Square,SF-H29,Old Market,SF-J23,37.7822,-122.4185,37.7607,-122.3964,casual
    7003,classic_bike,2024-06-14 12:30:00,2024-06-14 12:40:00,Old Market,SF-J23,,,37.7607,-122.3964,37.79,-122.39,member
    7004,classic_bike,2024-06-14 14:30:00,2024-06-14 14:40:00,Old Market,SF-J23,16th St Depot,SF-Y7,37.7607,-122.3964,37.79,-122.39,member
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member,is_electric,non_public
    7001,2024-06-14T15:05:10Z,2024-06-14T15:17:30Z,SF-G27,Mill Gate,37.7711,-122.4086,SF-H29,Harbour Square,37.7822,-122.4185,true,false,
    7002,2024-06-15T06:51:40Z,2024-06-15T07:12:45Z,SF-H29,Harbour Square,37.7822,-122.4185,SF-J23,Old Market,37.7607,-122.3964,false,true,
    7003,2024-06-14T19:30:00Z,2024-06-14T19:40:00Z,SF-J23,Old Market,37.7607,-122.3964,,,37.79,-122.39,true,false,
    7004,2024-06-14T21:30:00Z,2024-06-14T21:40:00Z,SF-J23,Old Market,37.7607,-122.3964,SF-Y7,16th St Depot,37.79,-122.39,true,false,16th St Depot

fordgobike:
  file: |
    duration_sec,start_time,end_time,start_station_id,start_station_name,start_station_latitude,start_station_longitude,end_station_id,end_station_name,end_station_latitude,end_station_longitude,bike_id,user_type,bike_share_for_all_trip
    740,2019-06-14 08:05:10.000,2019-06-14 08:17:30.000,101,Mill Gate,37.7711,-122.4086,202,Harbour Square,37.7822,-122.4185,551,Subscriber,
    1265,2019-06-14 23:51:40.000,2019-06-15 00:12:45.000,202,Harbour Square,37.7822,-122.4185,303,Old Market,37.7607,-122.3964,552,Customer,
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    551,2019-06-14T15:05:10Z,2019-06-14T15:17:30Z,740,101,Mill Gate,37.7711,-122.4086,202,Harbour Square,37.7822,-122.4185,true
    552,2019-06-15T06:51:40Z,2019-06-15T07:12:45Z,1265,202,Harbour Square,37.7822,-122.4185,303,Old Market,37.7607,-122.3964,false

fordgobike_demographics:
  file: |
    duration_sec,start_time,end_time,start_station_id,start_station_name,start_station_latitude,start_station_longitude,end_station_id,end_station_name,end_station_latitude,end_station_longitude,bike_id,user_type,member_birth_year,member_gender,bike_share_for_all_trip
    740,2018-06-14 08:05:10.000,2018-06-14 08:17:30.000,101,Mill Gate,37.7711,-122.4086,202,Harbour Square,37.7822,-122.4185,551,Subscriber,,,
    1265,2018-06-14 23:51:40.000,2018-06-15 00:12:45.000,202,Harbour Square,37.7822,-122.4185,303,Old Market,37.7607,-122.3964,552,Customer,,,
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    551,2018-06-14T15:05:10Z,2018-06-14T15:17:30Z,740,101,Mill Gate,37.7711,-122.4086,202,Harbour Square,37.7822,-122.4185,true
    552,2018-06-15T06:51:40Z,2018-06-15T07:12:45Z,1265,202,Harbour Square,37.7822,-122.4185,303,Old Market,37.7607,-122.3964,false
