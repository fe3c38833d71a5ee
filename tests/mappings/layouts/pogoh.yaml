xlsx_closed_status:
  workbook: true
  file: |
    Closed Status,Duration,Start Station Id,Start Date,Start Station Name,End Date,End Station Id,End Station Name,Rider Type
    ,740,101,2023-06-14 08:05:10,Mill Gate,2023-06-14 08:17:30,202,Harbour Square,MEMBER
    ,1265,202,2023-06-14 23:51:40,Harbour Square,2023-06-15 00:12:45,303,Old Market,CASUAL
    ,600,1,2023-06-15 09:00:00,Test-STATION,2023-06-15 09:10:00,303,Old Market,CASUAL
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member,non_public
    2023-06-14T12:05:10Z,2023-06-14T12:17:30Z,740,101,Mill Gate,202,Harbour Square,true,
    2023-06-15T03:51:40Z,2023-06-15T04:12:45Z,1265,202,Harbour Square,303,Old Market,false,
    2023-06-15T13:00:00Z,2023-06-15T13:10:00Z,600,1,Test-STATION,303,Old Market,false,Test-STATION

datastore:
  file: |
    _id,Closed Status,Duration,Start Station Id,Start Date,Start Station Name,End Date,End Station Id,End Station Name,Rider Type
    1,,740,101,2024-06-14T08:05:10,Mill Gate,2024-06-14T08:17:30,202,Harbour Square,MEMBER
    2,,1265,202,2024-06-14T23:51:40,Harbour Square,2024-06-15T00:12:45,303,Old Market,CASUAL
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    2024-06-14T12:05:10Z,2024-06-14T12:17:30Z,740,101,Mill Gate,202,Harbour Square,true
    2024-06-15T03:51:40Z,2024-06-15T04:12:45Z,1265,202,Harbour Square,303,Old Market,false

xlsx_no_status:
  workbook: true
  file: |
    Duration,Start Station Id,Start Date,Start Station Name,End Date,End Station Id,End Station Name,Rider Type
    740,101,2022-05-14 08:05:10,Mill Gate,2022-05-14 08:17:30,202,Harbour Square,MEMBER
    1265,202,2022-05-14 23:51:40,Harbour Square,2022-05-15 00:12:45,303,Old Market,CASUAL
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    2022-05-14T12:05:10Z,2022-05-14T12:17:30Z,740,101,Mill Gate,202,Harbour Square,true
    2022-05-15T03:51:40Z,2022-05-15T04:12:45Z,1265,202,Harbour Square,303,Old Market,false

stations:
  file: |
    Id,Name,Total Docks,Latitude,Longitude
    101,Mill Gate,19,40.4411,-79.9586
  stations: |
    station_id,name,lat,lon,capacity
    101,Mill Gate,40.4411,-79.9586,19
