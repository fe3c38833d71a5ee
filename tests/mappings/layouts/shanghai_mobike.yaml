sample_2016:
  file: |
    orderid,bikeid,userid,start_time,start_location_x,start_location_y,end_time,end_location_x,end_location_y,track
    7001,551,90001,2016-08-14 08:05,121.4714,31.2311,2016-08-14 08:17,121.4615,31.2422,
    7002,552,90001,2016-08-14 23:51,121.4615,31.2422,2016-08-15 00:12,121.4836,31.2207,
  trips: |
    trip_id,bike_id,started_at,ended_at,start_lat,start_lon,end_lat,end_lon
    7001,551,2016-08-14T00:05:00Z,2016-08-14T00:17:00Z,31.2311,121.4714,31.2422,121.4615
    7002,552,2016-08-14T15:51:00Z,2016-08-14T16:12:00Z,31.2422,121.4615,31.2207,121.4836
