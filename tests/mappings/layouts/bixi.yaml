epoch_ms:
  file: |
    STARTSTATIONNAME,STARTSTATIONARRONDISSEMENT,STARTSTATIONLATITUDE,STARTSTATIONLONGITUDE,ENDSTATIONNAME,ENDSTATIONARRONDISSEMENT,ENDSTATIONLATITUDE,ENDSTATIONLONGITUDE,STARTTIMEMS,ENDTIMEMS
    Mill Gate,,45.5111,-73.5686,Harbour Square,,45.5222,-73.5785,1686744310000,1686745050000
    Harbour Square,,45.5222,-73.5785,Old Market,,45.5007,-73.5564,1686801100000,1686802365000
  trips: |
    started_at,ended_at,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    2023-06-14T12:05:10Z,2023-06-14T12:17:30Z,Mill Gate,Mill Gate,45.5111,-73.5686,Harbour Square,Harbour Square,45.5222,-73.5785
    2023-06-15T03:51:40Z,2023-06-15T04:12:45Z,Harbour Square,Harbour Square,45.5222,-73.5785,Old Market,Old Market,45.5007,-73.5564

emplacement_pk:
  file: |
    start_date,emplacement_pk_start,end_date,emplacement_pk_end,duration_sec,is_member
    2021-06-14 08:05:10.000,101,2021-06-14 08:17:30.000,202,740,1
    2021-06-14 23:51:40.000,202,2021-06-15 00:12:45.000,303,1265,0
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,end_station_id,is_member
    2021-06-14T12:05:10Z,2021-06-14T12:17:30Z,740,101,202,true
    2021-06-15T03:51:40Z,2021-06-15T04:12:45Z,1265,202,303,false

station_code:
  file: |
    start_date,start_station_code,end_date,end_station_code,duration_sec,is_member
    2017-06-14 08:05,101,2017-06-14 08:17,202,740,1
    2017-06-14 23:51,202,2017-06-15 00:12,303,1265,0
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,end_station_id,is_member
    2017-06-14T12:05:00Z,2017-06-14T12:17:00Z,740,101,202,true
    2017-06-15T03:51:00Z,2017-06-15T04:12:00Z,1265,202,303,false

stations_by_pk:
  file: |
    pk,name,latitude,longitude
    101,Mill Gate,45.5111,-73.5686
  stations: |
    station_id,name,lat,lon,capacity
    101,Mill Gate,45.5111,-73.5686,

stations_by_code:
  file: |
    code,name,latitude,longitude
    7101,Mill Gate,45.5111,-73.5686
  stations: |
    station_id,name,lat,lon,capacity
    7101,Mill Gate,45.5111,-73.5686,
