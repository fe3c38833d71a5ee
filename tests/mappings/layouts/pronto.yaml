open_data:
  file: |
    trip_id,starttime,stoptime,bikeid,tripduration,from_station_name,to_station_name,from_station_id,to_station_id,usertype,gender,birthyear
    7001,06/14/2015 08:05,06/14/2015 08:17,551,740,Mill Gate,Harbour Square,CBD-06,PS-04,Annual Member,1,1987
    7002,06/14/2015 23:51,06/15/2015 00:12,552,1265,Harbour Square,Old Market,PS-04,CH-06,Short-Term Pass Holder,1,1987
    7003,06/14/2015 14:30,06/14/2015 14:40,553,600,Old Market,Pronto shop,CH-06,Pronto shop,Annual Member,1,1987
  trips: |
    trip_id,bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member,non_public
    7001,551,2015-06-14T15:05:00Z,2015-06-14T15:17:00Z,740,CBD-06,Mill Gate,PS-04,Harbour Square,true,
    7002,552,2015-06-15T06:51:00Z,2015-06-15T07:12:00Z,1265,PS-04,Harbour Square,CH-06,Old Market,false,
    7003,553,2015-06-14T21:30:00Z,2015-06-14T21:40:00Z,600,CH-06,Old Market,Pronto shop,Pronto shop,true,Pronto shop

stations:
  file: |
    station_id,name,lat,long,install_date,install_dockcount,modification_date,current_dockcount,decommission_date
    CBD-06,Mill Gate,47.6111,-122.3286,10/13/2014,20,11/9/2015,18,
  stations: |
    station_id,name,lat,lon,capacity
    CBD-06,Mill Gate,47.6111,-122.3286,18
