bike_type_minutes:
  file: |
    trip_id,duration,start_time,end_time,start_station,start_lat,start_lon,end_station,end_lat,end_lon,bike_id,plan_duration,trip_route_category,passholder_type,bike_type
    7001,12,06/14/2024 08:05,06/14/2024 08:17,3030,34.0511,-118.2386,3029,34.0622,-118.2485,551,,,Monthly Pass,standard
    7002,21,06/14/2024 23:51,06/15/2024 00:12,3029,34.0622,-118.2485,4491,34.0407,-118.2264,552,,,Walk-up,electric
    7003,10,06/14/2024 14:30,06/14/2024 14:40,4491,34.0407,-118.2264,3000,34.07,-118.22,553,,,Monthly Pass,standard
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,is_member,is_electric,non_public
    7001,551,2024-06-14T15:05:00Z,2024-06-14T15:17:00Z,720,3030,34.0511,-118.2386,3029,34.0622,-118.2485,true,false,
    7002,552,2024-06-15T06:51:00Z,2024-06-15T07:12:00Z,1260,3029,34.0622,-118.2485,4491,34.0407,-118.2264,false,true,
    7003,553,2024-06-14T21:30:00Z,2024-06-14T21:40:00Z,600,4491,34.0407,-118.2264,,34.07,-118.22,true,false,

no_bike_type:
  file: |
    trip_id,duration,start_time,end_time,start_station,start_lat,start_lon,end_station,end_lat,end_lon,bike_id,plan_duration,trip_route_category,passholder_type
    7001,12,06/14/2018 08:05,06/14/2018 08:17,3030,34.0511,-118.2386,3029,34.0622,-118.2485,551,,,Monthly Pass
    7002,21,06/14/2018 23:51,06/15/2018 00:12,3029,34.0622,-118.2485,4491,34.0407,-118.2264,552,,,Walk-up
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,is_member
    7001,551,2018-06-14T15:05:00Z,2018-06-14T15:17:00Z,720,3030,34.0511,-118.2386,3029,34.0622,-118.2485,true
    7002,552,2018-06-15T06:51:00Z,2018-06-15T07:12:00Z,1260,3029,34.0622,-118.2485,4491,34.0407,-118.2264,false

station_id_seconds:
  file: |
    trip_id,duration,start_time,end_time,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,bike_id,plan_duration,trip_route_category,passholder_type
    7001,740,02/14/2017 08:05,02/14/2017 08:17,3030,34.0511,-118.2386,3029,34.0622,-118.2485,551,,,Monthly Pass
    7002,1265,02/14/2017 23:51,02/15/2017 00:12,3029,34.0622,-118.2485,4491,34.0407,-118.2264,552,,,Walk-up
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,is_member
    7001,551,2017-02-14T16:05:00Z,2017-02-14T16:17:00Z,740,3030,34.0511,-118.2386,3029,34.0622,-118.2485,true
    7002,552,2017-02-15T07:51:00Z,2017-02-15T08:12:00Z,1265,3029,34.0622,-118.2485,4491,34.0407,-118.2264,false

station_id_minutes:
  file: |
    trip_id,duration,start_time,end_time,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,bike_id,plan_duration,trip_route_category,passholder_type
    7001,12,10/14/2016 08:05,10/14/2016 08:17,3030,34.0511,-118.2386,3029,34.0622,-118.2485,551,,,Monthly Pass
    7002,21,10/14/2016 23:51,10/15/2016 00:12,3029,34.0622,-118.2485,4491,34.0407,-118.2264,552,,,Walk-up
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,is_member
    7001,551,2016-10-14T15:05:00Z,2016-10-14T15:17:00Z,720,3030,34.0511,-118.2386,3029,34.0622,-118.2485,true
    7002,552,2016-10-15T06:51:00Z,2016-10-15T07:12:00Z,1260,3029,34.0622,-118.2485,4491,34.0407,-118.2264,false

city_portal:
  file: |
    Trip ID,Duration,Start Time,End Time,Starting Station ID,Starting Station Latitude,Starting Station Longitude,Ending Station ID,Ending Station Latitude,Ending Station Longitude,Bike ID,Plan Duration,Trip Route Category,Passholder Type,Starting Lat-Long,Ending Lat-Long
    7001,740,02/14/2017 08:05:10 AM,02/14/2017 08:17:30 AM,3030,34.0511,-118.2386,3029,34.0622,-118.2485,551,,,Monthly Pass,,
    7002,1265,02/14/2017 11:51:40 PM,02/15/2017 12:12:45 AM,3029,34.0622,-118.2485,4491,34.0407,-118.2264,552,,,Walk-up,,
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_lat,start_lon,end_station_id,end_lat,end_lon,is_member
    7001,551,2017-02-14T16:05:10Z,2017-02-14T16:17:30Z,740,3030,34.0511,-118.2386,3029,34.0622,-118.2485,true
    7002,552,2017-02-15T07:51:40Z,2017-02-15T08:12:45Z,1265,3029,34.0622,-118.2485,4491,34.0407,-118.2264,false

kiosks:
  file: |
    Kiosk ID,Kiosk Name,Go Live Date,Region,Status,Latitude,Longitude
    3030,Mill Gate,7/7/2016,DTLA,Active,34.0511,-118.2386
  stations: |
    station_id,name,lat,lon,capacity
    3030,Mill Gate,34.0511,-118.2386,

stations:
  file: |
    Station_ID,Station_Name,Go_live_date,Region,Status
    3030,Mill Gate,7/7/2016,DTLA,Active
  stations: |
    station_id,name,lat,lon,capacity
    3030,Mill Gate,,,

stations_headerless:
  file: |
    3030,Mill Gate,7/7/2016,DTLA,Active
  stations: |
    station_id,name,lat,lon,capacity
    3030,Mill Gate,,,
