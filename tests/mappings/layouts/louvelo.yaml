arcgis:
  file: |
    X,Y,Trip_ID,Closed_Status,Duration,Start_Station_Id,Start_Latitude,Start_Longitude,Start_Date,Start_Station_Name,End_Date,End_Station_Id,End_Latitude,End_Longitude,End_Station_Name,Bike_Barcode,Bike_Model,Product_Name,ObjectId
    ,,7001,,12.3,101,38.2311,-85.7586,2022/12/14 13:05:10+00,Mill Gate,2022/12/14 13:17:30+00,202,38.2422,-85.7685,Harbour Square,551,,,1
    ,,7002,,21.1,202,38.2422,-85.7685,2022/12/15 04:51:40+00,Harbour Square,2022/12/15 05:12:45+00,303,38.2207,-85.7464,Old Market,552,,,2
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    7001,551,2022-12-14T13:05:10Z,2022-12-14T13:17:30Z,738,101,Mill Gate,38.2311,-85.7586,202,Harbour Square,38.2422,-85.7685
    7002,552,2022-12-15T04:51:40Z,2022-12-15T05:12:45Z,1266,202,Harbour Square,38.2422,-85.7685,303,Old Market,38.2207,-85.7464
