portal_datetime:
  file: |
    Trip ID,Membership or Pass Type,Bicycle ID,Bike Type,Checkout Datetime,Checkout Date,Checkout Time,Checkout Kiosk ID,Checkout Kiosk,Return Kiosk ID,Return Kiosk,Trip Duration Minutes,Month,Year
    7001,Local365,551,classic,2023 Jun 14 08:05:10 AM,06/14/2023,08:05:10,101,Mill Gate,202,Harbour Square,12,,
    7002,Explorer,552,electric,2023 Jun 14 11:51:40 PM,06/14/2023,23:51:40,202,Harbour Square,303,Old Market,21,,
    7003,Local365,553,classic,2023 Jun 14 02:30:00 PM,06/14/2023,14:30:00,303,Old Market,0,Main Office,10,,
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member,is_electric,non_public
    7001,551,2023-06-14T13:05:10Z,2023-06-14T13:17:10Z,720,101,Mill Gate,202,Harbour Square,true,false,
    7002,552,2023-06-15T04:51:40Z,2023-06-15T05:12:40Z,1260,202,Harbour Square,303,Old Market,false,true,
    7003,553,2023-06-14T19:30:00Z,2023-06-14T19:40:00Z,600,303,Old Market,0,Main Office,true,false,Main Office

portal_csv:
  file: |
    Trip ID,Membership Type,Bicycle ID,Bike Type,Checkout Date,Checkout Time,Checkout Kiosk ID,Checkout Kiosk,Return Kiosk ID,Return Kiosk,Trip Duration Minutes,Month,Year
    7001,Local365,551,classic,06/14/2020,08:05:10,101,Mill Gate,202,Harbour Square,12,,
    7002,Explorer,552,electric,06/14/2020,23:51:40,202,Harbour Square,303,Old Market,21,,
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member,is_electric
    7001,551,2020-06-14T13:05:10Z,2020-06-14T13:17:10Z,720,101,Mill Gate,202,Harbour Square,true,false
    7002,552,2020-06-15T04:51:40Z,2020-06-15T05:12:40Z,1260,202,Harbour Square,303,Old Market,false,true

portal_2018:
  file: |
    Trip ID,Membership Type,Bicycle ID,Checkout Date,Checkout Time,Checkout Kiosk ID,Checkout Kiosk,Return Kiosk ID,Return Kiosk,Trip Duration Minutes,Month,Year
    7001,Annual Membership,551,06/14/2017,08:05:10 AM,101,Mill Gate,202,Harbour Square,12,,
    7002,Walk Up,552,06/14/2017,11:51:40 PM,202,Harbour Square,303,Old Market,21,,
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    7001,551,2017-06-14T13:05:10Z,2017-06-14T13:17:10Z,720,101,Mill Gate,202,Harbour Square,true
    7002,552,2017-06-15T04:51:40Z,2017-06-15T05:12:40Z,1260,202,Harbour Square,303,Old Market,false
