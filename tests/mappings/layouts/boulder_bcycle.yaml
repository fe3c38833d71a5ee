xlsx_2016:
  workbook: true
  file: |
    Rider Home System,Rider or Operator Number,Entry Pass Type,Bike Number,Checkout Date,Checkout Day of Week,Checkout Time,Checkout Station,Return Date,Return Day of Week,Return Time,Return Station,Trip Duration (Minutes)
    ,90001,Annual,551,2016-06-14,,08:05:10,Mill Gate,2016-06-14,,08:17:30,Harbour Square,12
    ,90001,24-hour,552,2016-06-14,,23:51:40,Harbour Square,2016-06-15,,00:12:45,Old Market,21
    ,90001,Annual,553,2016-06-14,,14:30:00,Old Market,2016-06-14,,14:40:00,Maintenance,10
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_member,non_public
    551,2016-06-14T14:05:10Z,2016-06-14T14:17:30Z,720,Mill Gate,Mill Gate,Harbour Square,Harbour Square,true,
    552,2016-06-15T05:51:40Z,2016-06-15T06:12:45Z,1260,Harbour Square,Harbour Square,Old Market,Old Market,false,
    553,2016-06-14T20:30:00Z,2016-06-14T20:40:00Z,600,Old Market,Old Market,Maintenance,Maintenance,true,Maintenance
