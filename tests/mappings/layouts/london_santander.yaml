number:
  file: |
    Number,Start date,Start station number,Start station,End date,End station number,End station,Bike number,Bike model,Total duration,Total duration (ms)
    7001,2024-06-14 08:05,022180,Mill Gate,2024-06-14 08:17,1112,Harbour Square,551,CLASSIC,12m 20s,740000
    7002,2024-06-14 23:51,1112,Harbour Square,2024-06-15 00:12,300249,Old Market,552,PBSC_EBIKE,21m 5s,1265000
    7003,2024-06-14 14:30,300249,Old Market,2024-06-14 14:40,10626,Mechanical Workshop Clapham,553,CLASSIC,10m 0s,600000
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_electric,non_public
    7001,551,2024-06-14T07:05:00Z,2024-06-14T07:17:00Z,740,022180,Mill Gate,001112,Harbour Square,false,
    7002,552,2024-06-14T22:51:00Z,2024-06-14T23:12:00Z,1265,001112,Harbour Square,300249,Old Market,true,
    7003,553,2024-06-14T13:30:00Z,2024-06-14T13:40:00Z,600,300249,Old Market,010626,Mechanical Workshop Clapham,false,Mechanical Workshop Clapham

number_name_first:
  file: |
    Number,Start date,Start station,Start station number,End date,End station,End station number,Bike number,Bike model,Total duration,Total duration (ms)
    7001,14/06/2025 08:05,Mill Gate,022180,14/06/2025 08:17,Harbour Square,1112,551,CLASSIC,12m 20s,740000
    7002,14/06/2025 23:51,Harbour Square,1112,15/06/2025 00:12,Old Market,300249,552,PBSC_EBIKE,21m 5s,1265000
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_electric
    7001,551,2025-06-14T07:05:00Z,2025-06-14T07:17:00Z,740,022180,Mill Gate,001112,Harbour Square,false
    7002,552,2025-06-14T22:51:00Z,2025-06-14T23:12:00Z,1265,001112,Harbour Square,300249,Old Market,true

number_shuffled:
  file: |
    Number,Start date,Start station number,End date,End station,End station number,Start station,Bike number,Bike model,Total duration,Total duration (ms)
    7001,14/06/2025 08:05,022180,14/06/2025 08:17,Harbour Square,1112,Mill Gate,551,CLASSIC,12m 20s,740000
    7002,14/06/2025 23:51,1112,15/06/2025 00:12,Old Market,300249,Harbour Square,552,PBSC_EBIKE,21m 5s,1265000
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_electric
    7001,551,2025-06-14T07:05:00Z,2025-06-14T07:17:00Z,740,022180,Mill Gate,001112,Harbour Square,false
    7002,552,2025-06-14T22:51:00Z,2025-06-14T23:12:00Z,1265,001112,Harbour Square,300249,Old Market,true

rental_id:
  file: |
    Rental Id,Duration,Bike Id,End Date,EndStation Id,EndStation Name,Start Date,StartStation Id,StartStation Name
    7001,740,551,14/06/2018 08:17,202,Harbour Square,14/06/2018 08:05,101,Mill Gate
    7002,1265,552,15/06/2018 00:12,303,Old Market,14/06/2018 23:51,202,Harbour Square
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name
    7001,551,2018-06-14T07:05:00Z,2018-06-14T07:17:00Z,740,101,Mill Gate,202,Harbour Square
    7002,552,2018-06-14T22:51:00Z,2018-06-14T23:12:00Z,1265,202,Harbour Square,303,Old Market

no_end_station_id:
  file: |
    Rental Id,Duration,Bike Id,End Date,EndStation Name,Start Date,StartStation Id,StartStation Name
    7001,740,551,14/06/2022 08:17,Harbour Square,14/06/2022 08:05,101,Mill Gate
    7002,1265,552,15/06/2022 00:12,Old Market,14/06/2022 23:51,202,Harbour Square
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name
    7001,551,2022-06-14T07:05:00Z,2022-06-14T07:17:00Z,740,101,Mill Gate,202,Harbour Square
    7002,552,2022-06-14T22:51:00Z,2022-06-14T23:12:00Z,1265,202,Harbour Square,Old Market,Old Market

duration_seconds:
  file: |
    Rental Id,Duration_Seconds,Bike Id,End Date,End Station Id,End Station Name,Start Date,Start Station Id,Start Station Name
    7001,740,551,14/06/2017 08:17,202,Harbour Square,14/06/2017 08:05,101,Mill Gate
    7002,1265,552,15/06/2017 00:12,303,Old Market,14/06/2017 23:51,202,Harbour Square
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name
    7001,551,2017-06-14T07:05:00Z,2017-06-14T07:17:00Z,740,101,Mill Gate,202,Harbour Square
    7002,552,2017-06-14T22:51:00Z,2017-06-14T23:12:00Z,1265,202,Harbour Square,303,Old Market

logical_terminal:
  file: |
    Rental Id,Duration,Bike Id,End Date,EndStation Logical Terminal,EndStation Name,endStationPriority_id,Start Date,StartStation Logical Terminal,StartStation Name
    7001,740,551,14/06/2016 08:17,1112,Harbour Square,,14/06/2016 08:05,022180,Mill Gate
    7002,1265,552,15/06/2016 00:12,300249,Old Market,,14/06/2016 23:51,1112,Harbour Square
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name
    7001,551,2016-06-14T07:05:00Z,2016-06-14T07:17:00Z,740,022180,Mill Gate,001112,Harbour Square
    7002,552,2016-06-14T22:51:00Z,2016-06-14T23:12:00Z,1265,001112,Harbour Square,300249,Old Market
