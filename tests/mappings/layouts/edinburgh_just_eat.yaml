urbansharing_v1:
  file: |
    started_at,ended_at,duration,start_station_id,start_station_name,start_station_description,start_station_latitude,start_station_longitude,end_station_id,end_station_name,end_station_description,end_station_latitude,end_station_longitude
    2020-06-14 07:05:10.000+00:00,2020-06-14 07:17:30.000+00:00,740,101,Mill Gate,,55.9511,-3.1886,202,Harbour Square,,55.9622,-3.1985
    2020-06-14 22:51:40.000+00:00,2020-06-14 23:12:45.000+00:00,1265,202,Harbour Square,,55.9622,-3.1985,303,Old Market,,55.9407,-3.1764
    2020-06-14 13:30:00.000+00:00,2020-06-14 13:40:00.000+00:00,600,303,Old Market,,55.9407,-3.1764,241,Depot,,55.97,-3.17
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,non_public
    2020-06-14T07:05:10Z,2020-06-14T07:17:30Z,740,101,Mill Gate,55.9511,-3.1886,202,Harbour Square,55.9622,-3.1985,
    2020-06-14T22:51:40Z,2020-06-14T23:12:45Z,1265,202,Harbour Square,55.9622,-3.1985,303,Old Market,55.9407,-3.1764,
    2020-06-14T13:30:00Z,2020-06-14T13:40:00Z,600,303,Old Market,55.9407,-3.1764,241,Depot,55.97,-3.17,Depot
