terminal:
  file: |
    Trip ID,Duration,Start Date,Start Station,Start Terminal,End Date,End Station,End Terminal,Bike #,Subscription Type,Zip Code
    7001,740,06/14/2014 08:05,Mill Gate,101,06/14/2014 08:17,Harbour Square,202,551,Subscriber,
    7002,1265,06/14/2014 23:51,Harbour Square,202,06/15/2014 00:12,Old Market,303,552,Customer,
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member
    7001,551,2014-06-14T15:05:00Z,2014-06-14T15:17:00Z,740,101,Mill Gate,202,Harbour Square,true
    7002,552,2014-06-15T06:51:00Z,2014-06-15T07:12:00Z,1265,202,Harbour Square,303,Old Market,false

stations:
  file: |
    station_id,name,lat,long,dockcount,landmark,installation
    101,Mill Gate,37.7811,-122.3986,27,San Francisco,8/6/2013
  stations: |
    station_id,name,lat,lon,capacity
    101,Mill Gate,37.7811,-122.3986,27
