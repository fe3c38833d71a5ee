bcycle_2014:
  # Distance stays in raw: the operator states no unit.
  file: |
    TripId,UserProgramName,UserId,UserRole,UserCity,UserState,UserZip,UserCountry,MembershipType,Bike,BikeType,CheckoutKioskName,ReturnKioskName,DurationMins,AdjustedDurationMins,UsageFee,AdjustmentFlag,Distance,EstimatedCarbonOffset,EstimatedCaloriesBurned,CheckoutDateLocal,ReturnDateLocal,CheckoutTimeLocal,ReturnTimeLocal,TripOver30Mins,LocalProgramFlag,TripRouteCategory,TripProgramName
    7001,,90001,Member,,,,,,551,Standard,Mill Gate,Harbour Square,12,0,0.00,,1.44,,,2017-06-14,2017-06-14,08:05:10,08:17:30,,,,
    7002,,90001,Subscriber,,,,,,552,Electric,Harbour Square,Old Market,21,0,2.50,,2.5,,,2017-06-14,2017-06-15,23:51:40,00:12:45,,,,
    7003,,90001,Member,,,,,,553,Standard,Old Market,Houston B-cycle Warehouse,10,0,0.00,,0.93,,,2017-06-14,2017-06-14,14:30:00,14:40:00,,,,
    7004,,90001,Maintenance,,,,,,554,Standard,Old Market,Mill Gate,10,0,0.00,,0.93,,,2017-06-14,2017-06-14,15:30:00,15:40:00,,,,
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member,is_electric,fare,currency,non_public
    7001,551,2017-06-14T13:05:10Z,2017-06-14T13:17:30Z,720,Mill Gate,Mill Gate,Harbour Square,Harbour Square,true,false,0.00,USD,
    7002,552,2017-06-15T04:51:40Z,2017-06-15T05:12:45Z,1260,Harbour Square,Harbour Square,Old Market,Old Market,false,true,2.50,USD,
    7003,553,2017-06-14T19:30:00Z,2017-06-14T19:40:00Z,600,Old Market,Old Market,Houston B-cycle Warehouse,Houston B-cycle Warehouse,true,false,0.00,USD,Houston B-cycle Warehouse
    7004,554,2017-06-14T20:30:00Z,2017-06-14T20:40:00Z,600,Old Market,Old Market,Mill Gate,Mill Gate,,false,0.00,USD,Maintenance

bcycle_2012:
  file: |
    User ID,Zip,Membership Type,Bike,Checkout Date,Checkout Time,Checkout Kiosk,Checkout Dock,Bike Checkout Method,Return Date,Return Time,Return Kiosk,Return Dock,Distance (Miles),Estimated Carbon Offset (lbs),Estimated Calories Burned,Duration (Minutes),Bike Model,Charge,Adjusted Duration (Minutes),Adjusted Charge
    90001,,Annual Membership,551,06/14/14,08:05 AM,Mill Gate,8,,06/14/14,08:17 AM,Harbour Square,13,1.44,,,12,,$0.00 ,,
    90001,,24-Hour Kiosk,552,06/14/14,11:51 PM,Harbour Square,8,,06/15/14,12:12 AM,Old Market,13,2.5,,,21,,$2.50 ,,
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member,fare,currency
    551,2014-06-14T13:05:00Z,2014-06-14T13:17:00Z,720,2317.45536,Mill Gate,Mill Gate,Harbour Square,Harbour Square,true,0.00,USD
    552,2014-06-15T04:51:00Z,2014-06-15T05:12:00Z,1260,4023.36,Harbour Square,Harbour Square,Old Market,Old Market,false,2.50,USD

stations:
  file: |
    Installation Date,Station Name,Latitude,Longitude,Dock
    12/19/13,Mill Gate,29.7611,-95.3586,11
  stations: |
    station_id,name,lat,lon,capacity
    Mill Gate,Mill Gate,29.7611,-95.3586,11
