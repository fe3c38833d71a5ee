trips_csv:
  file: |
    fecha;idBike;fleet;trip_minutes;geolocation_unlock;address_unlock;unlock_date;locktype;unlocktype;geolocation_lock;address_lock;lock_date;station_unlock;dock_unlock;unlock_station_name;station_lock;dock_lock;lock_station_name
    2022-06-14;551;;12.3;{'type': 'Point', 'coordinates': [-3.6986, 40.4211]};;2022-06-14T08:05:10;;;{'type': 'Point', 'coordinates': [-3.7085, 40.4322]};;2022-06-14T08:17:30;101;8;Mill Gate;202;19;Harbour Square
    2022-06-14;552;;21.1;{'type': 'Point', 'coordinates': [-3.7085, 40.4322]};;2022-06-14T23:51:40;;;{'type': 'Point', 'coordinates': [-3.6864, 40.4107]};;2022-06-15T00:12:45;202;8;Harbour Square;303;19;Old Market
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    551,2022-06-14T06:05:10Z,2022-06-14T06:17:30Z,738,101,Mill Gate,40.4211,-3.6986,202,Harbour Square,40.4322,-3.7085
    552,2022-06-14T21:51:40Z,2022-06-14T22:12:45Z,1266,202,Harbour Square,40.4322,-3.7085,303,Old Market,40.4107,-3.6864

trips_csv_idtrip:
  file: |
    fecha;idTrip;idBike;fleet;trip_minutes;geolocation_unlock;address_unlock;unlock_date;locktype;unlocktype;geolocation_lock;address_lock;lock_date;station_unlock;dock_unlock;unlock_station_name;station_lock;dock_lock;lock_station_name
    2022-06-14;90001;551;;12.3;{'type': 'Point', 'coordinates': [-3.6986, 40.4211]};;2022-06-14T08:05:10;;;{'type': 'Point', 'coordinates': [-3.7085, 40.4322]};;2022-06-14T08:17:30;101;8;Mill Gate;202;19;Harbour Square
    2022-06-14;90001;552;;21.1;{'type': 'Point', 'coordinates': [-3.7085, 40.4322]};;2022-06-14T23:51:40;;;{'type': 'Point', 'coordinates': [-3.6864, 40.4107]};;2022-06-15T00:12:45;202;8;Harbour Square;303;19;Old Market
  trips: |
    bike_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    551,2022-06-14T06:05:10Z,2022-06-14T06:17:30Z,738,101,Mill Gate,40.4211,-3.6986,202,Harbour Square,40.4322,-3.7085
    552,2022-06-14T21:51:40Z,2022-06-14T22:12:45Z,1266,202,Harbour Square,40.4322,-3.7085,303,Old Market,40.4107,-3.6864

movements_jsonl:
  file: |
    {"_id": {"$oid": "5cf81"}, "user_day_code": 90001, "idplug_base": 19, "user_type": 1, "idunplug_base": 8, "travel_time": 740, "idunplug_station": 101, "ageRange": "", "idplug_station": 202, "unplug_hourTime": "2020-06-14T08:00:00Z", "zip_code": ""}
    {"_id": {"$oid": "5cf82"}, "user_day_code": 90001, "idplug_base": 19, "user_type": 2, "idunplug_base": 8, "travel_time": 1265, "idunplug_station": 202, "ageRange": "", "idplug_station": 303, "unplug_hourTime": "2020-06-14T23:00:00Z", "zip_code": ""}
  trips: |
    trip_id,started_at,ended_at,stated_duration_s,start_station_id,end_station_id,is_member
    5cf81,2020-06-14T06:00:00Z,2020-06-14T06:12:20Z,740,101,202,true
    5cf82,2020-06-14T21:00:00Z,2020-06-14T21:21:05Z,1265,202,303,false

usage_jsonl:
  file: |
    {"_id": {"$oid": "5cf81"}, "user_day_code": 90001, "idplug_base": 19, "user_type": 1, "idunplug_base": 8, "travel_time": 740, "idunplug_station": 101, "ageRange": "", "idplug_station": 202, "unplug_hourTime": {"$date": "2018-06-14T08:00:00.000+0200"}, "zip_code": ""}
    {"_id": {"$oid": "5cf82"}, "user_day_code": 90001, "idplug_base": 19, "user_type": 2, "idunplug_base": 8, "travel_time": 1265, "idunplug_station": 202, "ageRange": "", "idplug_station": 303, "unplug_hourTime": {"$date": "2018-06-14T23:00:00.000+0200"}, "zip_code": ""}
  trips: |
    trip_id,started_at,ended_at,stated_duration_s,start_station_id,end_station_id,is_member
    5cf81,2018-06-14T06:00:00Z,2018-06-14T06:12:20Z,740,101,202,true
    5cf82,2018-06-14T21:00:00Z,2018-06-14T21:21:05Z,1265,202,303,false
