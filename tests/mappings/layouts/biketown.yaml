sobi:
  file: |
    RouteID,PaymentPlan,StartHub,StartLatitude,StartLongitude,StartDate,StartTime,EndHub,EndLatitude,EndLongitude,EndDate,EndTime,TripType,BikeID,BikeName,Distance_Miles,Duration,RentalAccessPath,MultipleRental
    7001,Subscriber,Mill Gate,45.5211,-122.6686,06/14/2019,08:05,Harbour Square,45.5322,-122.6785,06/14/2019,08:17,,551,,1.44,0:12:20,,
    7002,Casual,Harbour Square,45.5322,-122.6785,06/14/2019,23:51,Old Market,45.5107,-122.6564,06/15/2019,00:12,,552,,2.5,0:21:05,,
    7003,Subscriber,Old Market,45.5107,-122.6564,06/14/2019,12:30,,45.54,-122.65,06/14/2019,12:40,,553,,0.93,0:10:00,,
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    7001,551,2019-06-14T15:05:00Z,2019-06-14T15:17:00Z,740,2317.45536,Mill Gate,Mill Gate,45.5211,-122.6686,Harbour Square,Harbour Square,45.5322,-122.6785,true
    7002,552,2019-06-15T06:51:00Z,2019-06-15T07:12:00Z,1265,4023.36,Harbour Square,Harbour Square,45.5322,-122.6785,Old Market,Old Market,45.5107,-122.6564,false
    7003,553,2019-06-14T19:30:00Z,2019-06-14T19:40:00Z,600,1496.68992,Old Market,Old Market,45.5107,-122.6564,,,45.54,-122.65,true

sobi_underscore:
  file: |
    RouteID,PaymentPlan,StartHub,Start_Latitude,Start_Longitude,StartDate,StartTime,EndHub,End_Latitude,End_Longitude,EndDate,EndTime,TripType,BikeID,BikeName,Distance_Miles_,Duration,RentalAccessPath,MultipleRental
    7001,Subscriber,Mill Gate,45.5211,-122.6686,06/14/2019,08:05,Harbour Square,45.5322,-122.6785,06/14/2019,08:17,,551,,1.44,0:12:20,,
    7002,Casual,Harbour Square,45.5322,-122.6785,06/14/2019,23:51,Old Market,45.5107,-122.6564,06/15/2019,00:12,,552,,2.5,0:21:05,,
    7003,Subscriber,Old Market,45.5107,-122.6564,06/14/2019,12:30,,45.54,-122.65,06/14/2019,12:40,,553,,0.93,0:10:00,,
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon,is_member
    7001,551,2019-06-14T15:05:00Z,2019-06-14T15:17:00Z,740,2317.45536,Mill Gate,Mill Gate,45.5211,-122.6686,Harbour Square,Harbour Square,45.5322,-122.6785,true
    7002,552,2019-06-15T06:51:00Z,2019-06-15T07:12:00Z,1265,4023.36,Harbour Square,Harbour Square,45.5322,-122.6785,Old Market,Old Market,45.5107,-122.6564,false
    7003,553,2019-06-14T19:30:00Z,2019-06-14T19:40:00Z,600,1496.68992,Old Market,Old Market,45.5107,-122.6564,,,45.54,-122.65,true
