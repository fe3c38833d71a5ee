routes_2023:
  # Stations go by name, as in the earlier files, which have no serial numbers.
  file: |
    route_code,cyclenumber,userID,unlockedat,unlockedattime,lockedat,lockedattime,startstationserialnumber,startstationname,endstationserialnumber,endstationname,rfidnumber,length,DurationMinutes,CycleType,Membership,dateofbirth,PersonalIdCode
    7001,551,90001,2023-06-14,08:05:10,2023-06-14,08:17:30,101,Mill Gate,202,Harbour Square,,2.31,12.3,Bike,1 YEAR MEMBERSHIP,,
    7002,552,90001,2023-06-14,23:51:40,2023-06-15,00:12:45,202,Harbour Square,303,Old Market,,4.02,21.1,Pedelec,1 DAY MEMBERSHIP,,
    7003,553,90001,2023-06-14,14:30:00,2023-06-14,14:40:00,303,Old Market,404,Töökoda,,1.5,10,Bike,1 YEAR MEMBERSHIP,,
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member,is_electric,non_public
    7001,551,2023-06-14T05:05:10Z,2023-06-14T05:17:30Z,738,2310,Mill Gate,Mill Gate,Harbour Square,Harbour Square,true,false,
    7002,552,2023-06-14T20:51:40Z,2023-06-14T21:12:45Z,1266,4020,Harbour Square,Harbour Square,Old Market,Old Market,false,true,
    7003,553,2023-06-14T11:30:00Z,2023-06-14T11:40:00Z,600,1500,Old Market,Old Market,Töökoda,Töökoda,true,false,Töökoda

routes_2019:
  file: |
    route_code,cyclenumber,unlockedat,unlockedattime,lockedat,lockedattime,startstationname,endstationname,rfidnumber,length,DurationMinutes,CycleType,costs,Membership
    7001,551,2019-06-14,08:05:10+00,2019-06-14,08:17:30+00,Mill Gate,Harbour Square,,2.31,12.3,Bike,0.00,1 YEAR MEMBERSHIP
    7002,552,2019-06-14,23:51:40+00,2019-06-15,00:12:45+00,Harbour Square,Old Market,,4.02,21.1,Pedelec,2.50,1 DAY MEMBERSHIP
    7003,553,2019-06-14,12:30:00+00,2019-06-14,12:40:00+00,Old Market,Undetermined,,1.5,10,Bike,0.00,1 YEAR MEMBERSHIP
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member,is_electric,fare,currency
    7001,551,2019-06-14T05:05:10Z,2019-06-14T05:17:30Z,738,2310,Mill Gate,Mill Gate,Harbour Square,Harbour Square,true,false,0.00,EUR
    7002,552,2019-06-14T20:51:40Z,2019-06-14T21:12:45Z,1266,4020,Harbour Square,Harbour Square,Old Market,Old Market,false,true,2.50,EUR
    7003,553,2019-06-14T09:30:00Z,2019-06-14T09:40:00Z,600,1500,Old Market,Old Market,,,true,false,0.00,EUR
