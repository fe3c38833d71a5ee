bcycle_2014:
  # Distance stays in raw: the operator states no unit.
  file: |
    TripId,UserProgramName,UserId,UserRole,UserCity,UserState,UserZip,UserCountry,MembershipType,Bike,BikeType,CheckoutKioskName,ReturnKioskName,DurationMins,AdjustedDurationMins,UsageFee,AdjustmentFlag,Distance,EstimatedCarbonOffset,EstimatedCaloriesBurned,CheckoutDateLocal,ReturnDateLocal,CheckoutTimeLocal,ReturnTimeLocal,TripOver30Mins,LocalProgramFlag,TripRouteCategory,TripProgramName
    7001,,90001,Member,,,,,,551,Standard,Mill Gate,Harbour Square,12,0,0.00,,1.44,,,2024-06-14,2024-06-14,08:05:10,08:17:30,,,,
    7002,,90001,Subscriber,,,,,,552,Electric,Harbour Square,Old Market,21,0,2.50,,2.5,,,2024-06-14,2024-06-15,23:51:40,00:12:45,,,,
    7003,,90001,Maintenance,,,,,,553,Standard,Old Market,Mill Gate,10,0,0.00,,0.93,,,2024-06-14,2024-06-14,15:30:00,15:40:00,,,,
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member,is_electric,fare,currency,non_public
    7001,551,2024-06-14T13:05:10Z,2024-06-14T13:17:30Z,720,Mill Gate,Mill Gate,Harbour Square,Harbour Square,true,false,0.00,USD,
    7002,552,2024-06-15T04:51:40Z,2024-06-15T05:12:45Z,1260,Harbour Square,Harbour Square,Old Market,Old Market,false,true,2.50,USD,
    7003,553,2024-06-14T20:30:00Z,2024-06-14T20:40:00Z,600,Old Market,Old Market,Mill Gate,Mill Gate,,false,0.00,USD,Maintenance
