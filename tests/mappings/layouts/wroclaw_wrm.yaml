historia:
  file: |
    UID wynajmu,Numer roweru,Data wynajmu,Data zwrotu,Stacja wynajmu,Stacja zwrotu,Czas trwania
    7001,551,2024-06-14 08:05:10,2024-06-14 08:17:30,Mill Gate,Harbour Square,12
    7002,552,2024-06-14 23:51:40,2024-06-15 00:12:45,Harbour Square,Old Market,21
    7003,553,2024-06-14 12:30:00,2024-06-14 12:40:00,Old Market,Poza stacją,10
    7004,554,2024-06-14 14:30:00,2024-06-14 14:40:00,Old Market,#Magazyn Wrocław 2020/21,10
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,non_public
    7001,551,2024-06-14T06:05:10Z,2024-06-14T06:17:30Z,720,Mill Gate,Mill Gate,Harbour Square,Harbour Square,
    7002,552,2024-06-14T21:51:40Z,2024-06-14T22:12:45Z,1260,Harbour Square,Harbour Square,Old Market,Old Market,
    7003,553,2024-06-14T10:30:00Z,2024-06-14T10:40:00Z,600,Old Market,Old Market,,,
    7004,554,2024-06-14T12:30:00Z,2024-06-14T12:40:00Z,600,Old Market,Old Market,#Magazyn Wrocław 2020/21,#Magazyn Wrocław 2020/21,#Magazyn Wrocław 2020/21
