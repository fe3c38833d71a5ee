portal:
  file: |
    Member Type,BikeID,Start Time,Start Station Name,Start Station ID,Start Location,End Time,End Station Name,End Station ID,End Location,TripDurationMin
    Subscriber,"15,006",06/14/2024 08:05:10 AM,Mill Gate,"1,317",POINT (-85.2986 35.0411),06/14/2024 08:17:30 AM,Harbour Square,"1,299",POINT (-85.3085 35.0522),12
    Customer,"15,006",06/14/2024 11:51:40 PM,Harbour Square,"1,299",POINT (-85.3085 35.0522),06/15/2024 12:12:45 AM,Old Market,"1,327",POINT (-85.2864 35.0307),21
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    15006,2024-06-14T12:05:10Z,2024-06-14T12:17:30Z,720,1317,Mill Gate,35.0411,-85.2986,1299,Harbour Square,35.0522,-85.3085,true
    15006,2024-06-15T03:51:40Z,2024-06-15T04:12:45Z,1260,1299,Harbour Square,35.0522,-85.3085,1327,Old Market,35.0307,-85.2864,false
