title_snake:
  file: |
    Trip_Id,Trip_Duration,Start_Station_Id,Start_Time,Start_Station_Name,End_Station_Id,End_Time,End_Station_Name,Bike_Id,User_Type,Bike_Model
    7001,740,7041,2025-06-14 08:05:10,Mill Gate,7130.0,2025-06-14 08:17:30,Harbour Square,551,Member,ICONIC
    7002,1265,7130.0,2025-06-14 23:51:40,Harbour Square,7259,2025-06-15 00:12:45,Old Market,552,Casual,EFIT G5
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member,is_electric
    7001,551,2025-06-14T12:05:10Z,2025-06-14T12:17:30Z,740,7041,Mill Gate,7130,Harbour Square,true,false
    7002,552,2025-06-15T03:51:40Z,2025-06-15T04:12:45Z,1265,7130,Harbour Square,7259,Old Market,false,true

title_model:
  file: |
    Trip Id,Trip  Duration,Start Station Id,Start Time,Start Station Name,End Station Id,End Time,End Station Name,Bike Id,User Type,Model
    7001,740,7041,06/14/2024 08:05,Mill Gate,7130.0,06/14/2024 08:17,Harbour Square,551,Annual Member,ICONIC
    7002,1265,7130.0,06/14/2024 23:51,Harbour Square,7259,06/15/2024 00:12,Old Market,552,Casual Member,EFIT G5
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member,is_electric
    7001,551,2024-06-14T12:05:00Z,2024-06-14T12:17:00Z,740,7041,Mill Gate,7130,Harbour Square,true,false
    7002,552,2024-06-15T03:51:00Z,2024-06-15T04:12:00Z,1265,7130,Harbour Square,7259,Old Market,false,true

title:
  file: |
    Trip Id,Trip  Duration,Start Station Id,Start Time,Start Station Name,End Station Id,End Time,End Station Name,Bike Id,User Type
    7001,740,7041,06/14/2022 08:05,Mill Gate,7130.0,06/14/2022 08:17,Harbour Square,551,Annual Member
    7002,1265,7130.0,06/14/2022 23:51,Harbour Square,7259,06/15/2022 00:12,Old Market,552,Casual Member
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    7001,551,2022-06-14T12:05:00Z,2022-06-14T12:17:00Z,740,7041,Mill Gate,7130,Harbour Square,true
    7002,552,2022-06-15T03:51:00Z,2022-06-15T04:12:00Z,1265,7130,Harbour Square,7259,Old Market,false

snake_2018:
  file: |
    trip_id,trip_duration_seconds,from_station_id,trip_start_time,from_station_name,trip_stop_time,to_station_id,to_station_name,user_type
    7001,740,7041,06/14/2018 08:05,Mill Gate,06/14/2018 08:17,7130.0,Harbour Square,Annual Member
    7002,1265,7130.0,06/14/2018 23:51,Harbour Square,06/15/2018 00:12,7259,Old Market,Casual Member
  trips: |
    trip_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    7001,2018-06-14T12:05:00Z,2018-06-14T12:17:00Z,740,7041,Mill Gate,7130,Harbour Square,true
    7002,2018-06-15T03:51:00Z,2018-06-15T04:12:00Z,1265,7130,Harbour Square,7259,Old Market,false

snake_names_only:
  file: |
    trip_id,trip_start_time,trip_stop_time,trip_duration_seconds,from_station_name,to_station_name,user_type
    7001,08/14/2017 08:05,08/14/2017 08:17,740,Mill Gate,Harbour Square,Annual Member
    7002,08/14/2017 23:51,08/15/2017 00:12,1265,Harbour Square,Old Market,Casual Member
  trips: |
    trip_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    7001,2017-08-14T12:05:00Z,2017-08-14T12:17:00Z,740,Mill Gate,Mill Gate,Harbour Square,Harbour Square,true
    7002,2017-08-15T03:51:00Z,2017-08-15T04:12:00Z,1265,Harbour Square,Harbour Square,Old Market,Old Market,false

snake_2017:
  file: |
    trip_id,trip_start_time,trip_stop_time,trip_duration_seconds,from_station_id,from_station_name,to_station_id,to_station_name,user_type
    7001,14/05/2017 12:05,14/05/2017 12:17,740,7041,Mill Gate,7130.0,Harbour Square,Annual Member
    7002,15/05/2017 03:51,15/05/2017 04:12,1265,7130.0,Harbour Square,7259,Old Market,Casual Member
  trips: |
    trip_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    7001,2017-05-14T12:05:00Z,2017-05-14T12:17:00Z,740,7041,Mill Gate,7130,Harbour Square,true
    7002,2017-05-15T03:51:00Z,2017-05-15T04:12:00Z,1265,7130,Harbour Square,7259,Old Market,false

xlsx_2016:
  workbook: true
  file: |
    trip_id,trip_start_time,trip_stop_time,trip_duration_seconds,from_station_name,to_station_name,user_type
    7001,2016-08-14 12:05:10,2016-08-14 12:17:30,740,Mill Gate,Harbour Square,Annual Member
    7002,2016-08-15 03:51:40,2016-08-15 04:12:45,1265,Harbour Square,Old Market,Casual Member
  trips: |
    trip_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    7001,2016-08-14T12:05:10Z,2016-08-14T12:17:30Z,740,Mill Gate,Mill Gate,Harbour Square,Harbour Square,true
    7002,2016-08-15T03:51:40Z,2016-08-15T04:12:45Z,1265,Harbour Square,Harbour Square,Old Market,Old Market,false
