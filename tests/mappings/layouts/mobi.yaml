electric:
  file: |
    Departure,Return,Bike,Electric bike,Departure station,Return station,Membership type,Covered distance (m),Duration (sec.),Departure temperature (C),Return temperature (C),Stopover duration (sec.),Number of stopovers
    2025-01-14 08:00,2025-01-14 08:00,551,FALSE,0069 Mill Gate,0310 Harbour Square,365 Standard,2310,740,,,0,
    2025-01-15 00:00,2025-01-15 00:00,552,TRUE,0310 Harbour Square,0004 Old Market,24 Hour,4020,1265,,,0,
    2025-01-14 15:00,2025-01-14 15:00,553,FALSE,0004 Old Market,0981 Workshop - Service Complete,365 Standard,1500,600,,,0,
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member,is_electric,non_public
    551,2025-01-14T16:00:00Z,2025-01-14T16:00:00Z,740,2310,0069,Mill Gate,0310,Harbour Square,true,false,
    552,2025-01-15T08:00:00Z,2025-01-15T08:00:00Z,1265,4020,0310,Harbour Square,0004,Old Market,false,true,
    553,2025-01-14T23:00:00Z,2025-01-14T23:00:00Z,600,1500,0004,Old Market,0981,Workshop - Service Complete,true,false,Workshop - Service Complete

electric_utc:
  file: |
    Departure,Return,Bike,Electric bike,Departure station,Return station,Membership type,Covered distance (m),Duration (sec.),Departure temperature (C),Return temperature (C),Stopover duration (sec.),Number of stopovers
    2025-06-14 15:00,2025-06-14 15:00,551,FALSE,0069 Mill Gate,0310 Harbour Square,365 Standard,2310,740,,,0,
    2025-06-15 07:00,2025-06-15 07:00,552,TRUE,0310 Harbour Square,0004 Old Market,24 Hour,4020,1265,,,0,
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member,is_electric
    551,2025-06-14T15:00:00Z,2025-06-14T15:00:00Z,740,2310,0069,Mill Gate,0310,Harbour Square,true,false
    552,2025-06-15T07:00:00Z,2025-06-15T07:00:00Z,1265,4020,0310,Harbour Square,0004,Old Market,false,true

nobike_memebership:
  file: |
    Departure,Return,Departure station,Return station,Memebership type,Covered distance (m),Duration (sec.),Departure battery voltage (mV),Return battery voltage (mV),Departure temperature (C),Return temperature (C),Stopover duration (sec.),Number of stopovers
    2022-01-14 08:00,2022-01-14 08:00,0069 Mill Gate,0310 Harbour Square,365 Standard,2310,740,,,,,0,
    2022-01-15 00:00,2022-01-15 00:00,0310 Harbour Square,0004 Old Market,24 Hour,4020,1265,,,,,0,
  trips: |
    started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    2022-01-14T16:00:00Z,2022-01-14T16:00:00Z,740,2310,0069,Mill Gate,0310,Harbour Square,true
    2022-01-15T08:00:00Z,2022-01-15T08:00:00Z,1265,4020,0310,Harbour Square,0004,Old Market,false

nobike_slots:
  file: |
    Departure,Return,Departure station,Return station,Membership Type,Covered distance (m),Duration (sec.),Departure battery voltage (mV),Return battery voltage (mV),Departure slot,Return slot,Stopover duration (sec.),Number of bike stopovers
    2021-12-14 08:00,2021-12-14 08:00,0069 Mill Gate,0310 Harbour Square,365 Standard,2310,740,,,8,19,0,
    2021-12-15 00:00,2021-12-15 00:00,0310 Harbour Square,0004 Old Market,24 Hour,4020,1265,,,8,19,0,
  trips: |
    started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    2021-12-14T16:00:00Z,2021-12-14T16:00:00Z,740,2310,0069,Mill Gate,0310,Harbour Square,true
    2021-12-15T08:00:00Z,2021-12-15T08:00:00Z,1265,4020,0310,Harbour Square,0004,Old Market,false

nobike:
  file: |
    Departure,Return,Departure station,Return station,Membership type,Covered distance (m),Duration (sec.),Departure battery voltage (mV),Return battery voltage (mV),Departure temperature (C),Return temperature (C),Stopover duration (sec.),Number of stopovers
    2021-11-14 08:00,2021-11-14 08:00,0069 Mill Gate,0310 Harbour Square,365 Standard,2310,740,,,,,0,
    2021-11-15 00:00,2021-11-15 00:00,0310 Harbour Square,0004 Old Market,24 Hour,4020,1265,,,,,0,
  trips: |
    started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    2021-11-14T16:00:00Z,2021-11-14T16:00:00Z,740,2310,0069,Mill Gate,0310,Harbour Square,true
    2021-11-15T08:00:00Z,2021-11-15T08:00:00Z,1265,4020,0310,Harbour Square,0004,Old Market,false

formula:
  file: |
    Departure,Return,Bike,Departure station,Return station,Formula,Covered distance (m),Duration (sec.),Departure battery voltage (mV),Return battery voltage (mV),Departure temperature (C),Return temperature (C),Stopover duration (sec.),Number of bike stopovers
    2021-02-14 08:00,2021-02-14 08:00,551,0069 Mill Gate,0310 Harbour Square,365 Standard,2310,740,,,,,0,
    2021-02-15 00:00,2021-02-15 00:00,552,0310 Harbour Square,0004 Old Market,24 Hour,4020,1265,,,,,0,
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    551,2021-02-14T16:00:00Z,2021-02-14T16:00:00Z,740,2310,0069,Mill Gate,0310,Harbour Square,true
    552,2021-02-15T08:00:00Z,2021-02-15T08:00:00Z,1265,4020,0310,Harbour Square,0004,Old Market,false

membership_type_caps:
  file: |
    Departure,Return,Bike,Departure station,Return station,Membership Type,Covered distance (m),Duration (sec.),Departure battery voltage (mV),Return battery voltage (mV),Departure temperature (C),Return temperature (C),Stopover duration,Number of stopovers
    02/14/2019 08:00,02/14/2019 08:00,551,0069 Mill Gate,0310 Harbour Square,365 Standard,2310,740,,,,,,
    02/15/2019 00:00,02/15/2019 00:00,552,0310 Harbour Square,0004 Old Market,24 Hour,4020,1265,,,,,,
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    551,2019-02-14T16:00:00Z,2019-02-14T16:00:00Z,740,2310,0069,Mill Gate,0310,Harbour Square,true
    552,2019-02-15T08:00:00Z,2019-02-15T08:00:00Z,1265,4020,0310,Harbour Square,0004,Old Market,false

membership:
  file: |
    Departure,Return,Bike,Departure station,Return station,Membership type,Covered distance (m),Duration (sec.),Departure battery voltage (mV),Return battery voltage (mV),Departure temperature (C),Return temperature (C),Stopover duration (sec.),Number of stopovers
    2020-04-14 08:00,2020-04-14 08:00,551,0069 Mill Gate,0310 Harbour Square,365 Standard,2310,740,,,,,0,
    2020-04-15 00:00,2020-04-15 00:00,552,0310 Harbour Square,0004 Old Market,24 Hour,4020,1265,,,,,0,
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    551,2020-04-14T15:00:00Z,2020-04-14T15:00:00Z,740,2310,0069,Mill Gate,0310,Harbour Square,true
    552,2020-04-15T07:00:00Z,2020-04-15T07:00:00Z,1265,4020,0310,Harbour Square,0004,Old Market,false

membership_degc:
  file: |
    Departure,Return,Bike,Departure station,Return station,Membership type,Covered distance (m),Duration (sec.),Departure battery voltage (mV),Return battery voltage (mV),Departure temperature (°C),Return temperature (°C),Stopover duration (sec.),Number of stopovers
    02/14/2018 08:00,02/14/2018 08:00,551,0069 Mill Gate,0310 Harbour Square,365 Standard,2310,740,,,,,0,
    02/15/2018 00:00,02/15/2018 00:00,552,0310 Harbour Square,0004 Old Market,24 Hour,4020,1265,,,,,0,
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    551,2018-02-14T16:00:00Z,2018-02-14T16:00:00Z,740,2310,0069,Mill Gate,0310,Harbour Square,true
    552,2018-02-15T08:00:00Z,2018-02-15T08:00:00Z,1265,4020,0310,Harbour Square,0004,Old Market,false

formula_degc:
  file: |
    Departure,Return,Bike,Departure station,Return station,Formula,Covered distance (m),Duration (sec.),Departure battery voltage (mV),Return battery voltage (mV),Departure temperature (°C),Return temperature (°C),Stopover duration (sec.),Number of stopovers
    01/14/2018 08:00,01/14/2018 08:00,551,0069 Mill Gate,0310 Harbour Square,365 Standard,2310,740,,,,,0,
    01/15/2018 00:00,01/15/2018 00:00,552,0310 Harbour Square,0004 Old Market,24 Hour,4020,1265,,,,,0,
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    551,2018-01-14T16:00:00Z,2018-01-14T16:00:00Z,740,2310,0069,Mill Gate,0310,Harbour Square,true
    552,2018-01-15T08:00:00Z,2018-01-15T08:00:00Z,1265,4020,0310,Harbour Square,0004,Old Market,false
