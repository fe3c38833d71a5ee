recorridos_2024:
  file: |
    Id_recorrido,duracion_recorrido,fecha_origen_recorrido,id_estacion_origen,nombre_estacion_origen,direccion_estacion_origen,long_estacion_origen,lat_estacion_origen,fecha_destino_recorrido,id_estacion_destino,nombre_estacion_destino,direccion_estacion_destino,long_estacion_destino,lat_estacion_destino,id_usuario,modelo_bicicleta,género
    7001BAEcobici,740,2024-06-14 08:05:10,101BAEcobici,Mill Gate,,-58.3986,-34.5989,2024-06-14 08:17:30,202BAEcobici,Harbour Square,,-58.4085,-34.5878,90001,,
    7002BAEcobici,"1,265",2024-06-14 23:51:40,202BAEcobici,Harbour Square,,-58.4085,-34.5878,2024-06-15 00:12:45,303BAEcobici,Old Market,,-58.3864,-34.6093,90001,,
  trips: |
    trip_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    7001BAEcobici,2024-06-14T11:05:10Z,2024-06-14T11:17:30Z,740,101,Mill Gate,-34.5989,-58.3986,202,Harbour Square,-34.5878,-58.4085
    7002BAEcobici,2024-06-15T02:51:40Z,2024-06-15T03:12:45Z,1265,202,Harbour Square,-34.5878,-58.4085,303,Old Market,-34.6093,-58.3864

recorridos_2023:
  read_as: recorridos_2024
  file: |
    ,Id_recorrido,duracion_recorrido,fecha_origen_recorrido,id_estacion_origen,nombre_estacion_origen,direccion_estacion_origen,long_estacion_origen,lat_estacion_origen,fecha_destino_recorrido,id_estacion_destino,nombre_estacion_destino,direccion_estacion_destino,long_estacion_destino,lat_estacion_destino,id_usuario,modelo_bicicleta,género
    1,7001BAEcobici,740,2023-06-14 08:05:10,101BAEcobici,Mill Gate,,-58.3986,-34.5989,2023-06-14 08:17:30,202BAEcobici,Harbour Square,,-58.4085,-34.5878,90001,,
    2,7002BAEcobici,"1,265",2023-06-14 23:51:40,202BAEcobici,Harbour Square,,-58.4085,-34.5878,2023-06-15 00:12:45,303BAEcobici,Old Market,,-58.3864,-34.6093,90001,,
  trips: |
    trip_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    7001BAEcobici,2023-06-14T11:05:10Z,2023-06-14T11:17:30Z,740,101,Mill Gate,-34.5989,-58.3986,202,Harbour Square,-34.5878,-58.4085
    7002BAEcobici,2023-06-15T02:51:40Z,2023-06-15T03:12:45Z,1265,202,Harbour Square,-34.5878,-58.4085,303,Old Market,-34.6093,-58.3864

recorridos_2022:
  file: |
    ,X,Id_recorrido,duracion_recorrido,fecha_origen_recorrido,id_estacion_origen,nombre_estacion_origen,direccion_estacion_origen,long_estacion_origen,lat_estacion_origen,fecha_destino_recorrido,id_estacion_destino,nombre_estacion_destino,direccion_estacion_destino,long_estacion_destino,lat_estacion_destino,id_usuario,modelo_bicicleta,Género
    1,,7001BAEcobici,740,2022-06-14 08:05:10,101BAEcobici,Mill Gate,,-58.3986,-34.5989,2022-06-14 08:17:30,202BAEcobici,Harbour Square,,-58.4085,-34.5878,90001,,
    2,,7002BAEcobici,"1,265",2022-06-14 23:51:40,202BAEcobici,Harbour Square,,-58.4085,-34.5878,2022-06-15 00:12:45,303BAEcobici,Old Market,,-58.3864,-34.6093,90001,,
  trips: |
    trip_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    7001BAEcobici,2022-06-14T11:05:10Z,2022-06-14T11:17:30Z,740,101,Mill Gate,-34.5989,-58.3986,202,Harbour Square,-34.5878,-58.4085
    7002BAEcobici,2022-06-15T02:51:40Z,2022-06-15T03:12:45Z,1265,202,Harbour Square,-34.5878,-58.4085,303,Old Market,-34.6093,-58.3864

recorridos_2021:
  file: |
    ,Id_recorrido,duracion_recorrido,fecha_origen_recorrido,id_estacion_origen,nombre_estacion_origen,direccion_estacion_origen,long_estacion_origen,lat_estacion_origen,fecha_destino_recorrido,id_estacion_destino,nombre_estacion_destino,direccion_estacion_destino,long_estacion_destino,lat_estacion_destino,id_usuario,modelo_bicicleta,género,Género
    1,7001BAEcobici,740,2021-06-14 08:05:10,101BAEcobici,Mill Gate,,-58.3986,-34.5989,2021-06-14 08:17:30,202BAEcobici,Harbour Square,,-34.5878,"-34.5878,-58.4085",90001,,,
    2,7002BAEcobici,"1,265",2021-06-14 23:51:40,202BAEcobici,Harbour Square,,-58.4085,-34.5878,2021-06-15 00:12:45,303BAEcobici,Old Market,,-34.6093,"-34.6093,-58.3864",90001,,,
  trips: |
    trip_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    7001BAEcobici,2021-06-14T11:05:10Z,2021-06-14T11:17:30Z,740,101,Mill Gate,-34.5989,-58.3986,202,Harbour Square,-34.5878,-58.4085
    7002BAEcobici,2021-06-15T02:51:40Z,2021-06-15T03:12:45Z,1265,202,Harbour Square,-34.5878,-58.4085,303,Old Market,-34.6093,-58.3864

recorridos_2019:
  file: |
    ,Id_recorrido,duracion_recorrido,fecha_origen_recorrido,id_estacion_origen,nombre_estacion_origen,direccion_estacion_origen,long_estacion_origen,lat_estacion_origen,fecha_destino_recorrido,id_estacion_destino,nombre_estacion_destino,direccion_estacion_destino,long_estacion_destino,lat_estacion_destino,id_usuario,modelo_bicicleta,género
    1,7001BAEcobici,740,2019-06-14 08:05:10,101BAEcobici,Mill Gate,,-58.3986,-34.5989,2019-06-14 08:17:30,202BAEcobici,Harbour Square,,-34.5878,"-34.5878,-58.4085",90001,,
    2,7002BAEcobici,"1,265",2019-06-14 23:51:40,202BAEcobici,Harbour Square,,-58.4085,-34.5878,2019-06-15 00:12:45,303BAEcobici,Old Market,,-34.6093,"-34.6093,-58.3864",90001,,
  trips: |
    trip_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    7001BAEcobici,2019-06-14T11:05:10Z,2019-06-14T11:17:30Z,740,101,Mill Gate,-34.5989,-58.3986,202,Harbour Square,-34.5878,-58.4085
    7002BAEcobici,2019-06-15T02:51:40Z,2019-06-15T03:12:45Z,1265,202,Harbour Square,-34.5878,-58.4085,303,Old Market,-34.6093,-58.3864

baecobici_2021:
  file: |
    id_recorrido,duracion_recorrido,fecha_origen_recorrido,id_estacion_origen,nombre_estacion_origen,direccion_estacion_origen,long_estacion_origen,lat_estacion_origen,fecha_destino_recorrido,id_estacion_destino,nombre_estacion_destino,direccion_estacion_destino,long_estacion_destino,lat_estacion_destino,id_usuario,modelo_bicicleta
    7001BAEcobici,740,2021-06-14 08:05:10 UTC,101BAEcobici,Mill Gate,,-58.3986,-34.5989,2021-06-14 08:17:30 UTC,202BAEcobici,Harbour Square,,-58.4085,-34.5878,90001,
    7002BAEcobici,1265,2021-06-14 23:51:40 UTC,202BAEcobici,Harbour Square,,-58.4085,-34.5878,2021-06-15 00:12:45 UTC,303BAEcobici,Old Market,,-58.3864,-34.6093,90001,
  trips: |
    trip_id,started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    7001BAEcobici,2021-06-14T11:05:10Z,2021-06-14T11:17:30Z,740,101,Mill Gate,-34.5989,-58.3986,202,Harbour Square,-34.5878,-58.4085
    7002BAEcobici,2021-06-15T02:51:40Z,2021-06-15T03:12:45Z,1265,202,Harbour Square,-34.5878,-58.4085,303,Old Market,-34.6093,-58.3864

recorridos_2018:
  file: |
    periodo,id_usuario,genero_usuario,fecha_origen_recorrido,id_estacion_origen,nombre_estacion_origen,long_estacion_origen,lat_estacion_origen,domicilio_estacion_origen,duracion_recorrido,fecha_destino_recorrido,id_estacion_destino,nombre_estacion_destino,long_estacion_destino,lat_estacion_destino,domicilio_estacion_destino
    ,90001,,2018-06-14 08:05:10,101,Mill Gate,-58.3986,-34.5989,,0 days 00:12:20.000000000,2018-06-14 08:17:30,202,Harbour Square,-58.4085,-34.5878,
    ,90001,,2018-06-14 23:51:40,202,Harbour Square,-58.4085,-34.5878,,0 days 00:21:05.000000000,2018-06-15 00:12:45,303,Old Market,-58.3864,-34.6093,
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    2018-06-14T11:05:10Z,2018-06-14T11:17:30Z,740,101,Mill Gate,-34.5989,-58.3986,202,Harbour Square,-34.5878,-58.4085
    2018-06-15T02:51:40Z,2018-06-15T03:12:45Z,1265,202,Harbour Square,-34.5878,-58.4085,303,Old Market,-34.6093,-58.3864

recorridos_2015:
  file: |
    periodo,genero_usuario,fecha_origen_recorrido,id_estacion_origen,nombre_estacion_origen,long_estacion_origen,lat_estacion_origen,domicilio_estacion_origen,duracion_recorrido,fecha_destino_recorrido,id_estacion_destino,nombre_estacion_destino,long_estacion_destino,lat_estacion_destino,domicilio_estacion_destino
    ,,2016-06-14 08:05:10,101,Mill Gate,-58.3986,-34.5989,,0 days 00:12:20.000000000,2016-06-14 08:17:30,202,Harbour Square,-58.4085,-34.5878,
    ,,2016-06-14 23:51:40,202,Harbour Square,-58.4085,-34.5878,,0 days 00:21:05.000000000,2016-06-15 00:12:45,303,Old Market,-58.3864,-34.6093,
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    2016-06-14T11:05:10Z,2016-06-14T11:17:30Z,740,101,Mill Gate,-34.5989,-58.3986,202,Harbour Square,-34.5878,-58.4085
    2016-06-15T02:51:40Z,2016-06-15T03:12:45Z,1265,202,Harbour Square,-34.5878,-58.4085,303,Old Market,-34.6093,-58.3864

recorridos_2014:
  # ID does not rise with time in the published files, so it is not taken for a trip's.
  file: |
    ID,NOMBRE_ORIGEN,ORIGEN_FECHA,DESTINO_ESTACION,DESTINO_FECHA
    7001,Mill Gate,2014-06-14 08:05:10.000,Harbour Square,2014-06-14 08:17:30.000
    7002,Harbour Square,2014-06-14 23:51:40.000,Old Market,2014-06-15 00:12:45.000
  trips: |
    started_at,ended_at,start_station_id,start_station_name,end_station_id,end_station_name
    2014-06-14T11:05:10Z,2014-06-14T11:17:30Z,Mill Gate,Mill Gate,Harbour Square,Harbour Square
    2014-06-15T02:51:40Z,2014-06-15T03:12:45Z,Harbour Square,Harbour Square,Old Market,Old Market

recorridos_2013:
  file: |
    periodo,id_usuario,fecha_origen_recorrido,id_estacion_origen,nombre_estacion_origen,long_estacion_origen,lat_estacion_origen,domicilio_estacion_origen,duracion_recorrido,fecha_destino_recorrido,id_estacion_destino,nombre_estacion_destino,long_estacion_destino,lat_estacion_destino,domicilio_estacion_destino
    ,90001,2013-06-14 08:05:10.000,101,Mill Gate,-58.3986,-34.5989,,0 days 00:12:20.000000000,2013-06-14 08:17:30.000,202,Harbour Square,-58.4085,-34.5878,
    ,90001,2013-06-14 23:51:40.000,202,Harbour Square,-58.4085,-34.5878,,0 days 00:21:05.000000000,2013-06-15 00:12:45.000,303,Old Market,-58.3864,-34.6093,
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    2013-06-14T11:05:10Z,2013-06-14T11:17:30Z,740,101,Mill Gate,-34.5989,-58.3986,202,Harbour Square,-34.5878,-58.4085
    2013-06-15T02:51:40Z,2013-06-15T03:12:45Z,1265,202,Harbour Square,-34.5878,-58.4085,303,Old Market,-34.6093,-58.3864

recorridos_2012:
  file: |
    periodo,fecha_origen_recorrido,id_estacion_origen,nombre_estacion_origen,lat_estacion_origen,long_estacion_origen,domicilio_estacion_origen,duracion_recorrido,fecha_destino_recorrido,id_estacion_destino,nombre_estacion_destino,lat_estacion_destino,long_estacion_destino,domicilio_estacion_destino
    ,2012-06-14 08:05:10.000,101,Mill Gate,-34.5989,-58.3986,,12,2012-06-14 08:17:30.000,202,Harbour Square,-34.5878,-58.4085,
    ,2012-06-14 23:51:40.000,202,Harbour Square,-34.5878,-58.4085,,21,2012-06-15 00:12:45.000,303,Old Market,-34.6093,-58.3864,
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    2012-06-14T11:05:10Z,2012-06-14T11:17:30Z,720,101,Mill Gate,-34.5989,-58.3986,202,Harbour Square,-34.5878,-58.4085
    2012-06-15T02:51:40Z,2012-06-15T03:12:45Z,1260,202,Harbour Square,-34.5878,-58.4085,303,Old Market,-34.6093,-58.3864

recorridos_2010:
  file: |
    periodo,fecha_origen_recorrido,id_estacion_origen,nombre_estacion_origen,long_estacion_origen,lat_estacion_origen,domicilio_estacion_origen,duracion_recorrido,fecha_destino_recorrido,id_estacion_destino,nombre_estacion_destino,long_estacion_destino,lat_estacion_destino,domicilio_estacion_destino
    ,14/12/2010 08:05,101,Mill Gate,-58.3986,-34.5989,,12,14/12/2010 08:17,202,Harbour Square,-58.4085,-34.5878,
    ,14/12/2010 23:51,202,Harbour Square,-58.4085,-34.5878,,21,15/12/2010 00:12,303,Old Market,-58.3864,-34.6093,
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    2010-12-14T11:05:00Z,2010-12-14T11:17:00Z,720,101,Mill Gate,-34.5989,-58.3986,202,Harbour Square,-34.5878,-58.4085
    2010-12-15T02:51:00Z,2010-12-15T03:12:00Z,1260,202,Harbour Square,-34.5878,-58.4085,303,Old Market,-34.6093,-58.3864
