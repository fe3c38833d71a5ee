urbansharing_v1:
  file: |
    started_at,ended_at,duration,start_station_id,start_station_name,start_station_description,start_station_latitude,start_station_longitude,end_station_id,end_station_name,end_station_description,end_station_latitude,end_station_longitude
    2023-06-14 06:05:10.000+00:00,2023-06-14 06:17:30.000+00:00,740,101,Mill Gate,,63.4311,10.3914,202,Harbour Square,,63.4422,10.3815
    2023-06-14 21:51:40.000+00:00,2023-06-14 22:12:45.000+00:00,1265,202,Harbour Square,,63.4422,10.3815,303,Old Market,,63.4207,10.4036
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    2023-06-14T06:05:10Z,2023-06-14T06:17:30Z,740,101,Mill Gate,63.4311,10.3914,202,Harbour Square,63.4422,10.3815
    2023-06-14T21:51:40Z,2023-06-14T22:12:45Z,1265,202,Harbour Square,63.4422,10.3815,303,Old Market,63.4207,10.4036
