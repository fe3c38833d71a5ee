urbansharing_v1:
  file: |
    started_at,ended_at,duration,start_station_id,start_station_name,start_station_description,start_station_latitude,start_station_longitude,end_station_id,end_station_name,end_station_description,end_station_latitude,end_station_longitude
    2023-06-14 06:05:10.000+00:00,2023-06-14 06:17:30.000+00:00,740,101,Mill Gate,,59.9111,10.7514,202,Harbour Square,,59.9222,10.7415
    2023-06-14 21:51:40.000+00:00,2023-06-14 22:12:45.000+00:00,1265,202,Harbour Square,,59.9222,10.7415,303,Old Market,,59.9007,10.7636
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    2023-06-14T06:05:10Z,2023-06-14T06:17:30Z,740,101,Mill Gate,59.9111,10.7514,202,Harbour Square,59.9222,10.7415
    2023-06-14T21:51:40Z,2023-06-14T22:12:45Z,1265,202,Harbour Square,59.9222,10.7415,303,Old Market,59.9007,10.7636

legacy:
  file: |
    Start station,Start time,End station,End time
    101,2017-06-14 08:05:10 +0200,202,2017-06-14 08:17:30 +0200
    202,2017-06-14 23:51:40 +0200,303,2017-06-15 00:12:45 +0200
  trips: |
    started_at,ended_at,start_station_id,end_station_id
    2017-06-14T06:05:10Z,2017-06-14T06:17:30Z,101,202
    2017-06-14T21:51:40Z,2017-06-14T22:12:45Z,202,303

legacy_stations:
  file: |
    {"stations": [{"id": 101, "in_service": true, "title": "Mill Gate", "subtitle": "by the river", "number_of_locks": 30, "center": {"latitude": 59.9111, "longitude": 10.7514}, "bounds": []}]}
  stations: |
    station_id,name,lat,lon,capacity
    101,Mill Gate,59.9111,10.7514,30
