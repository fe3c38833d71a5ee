viaje:
  file: |
    Viaje_Id,Usuario_Id,Genero,Año_de_nacimiento,Inicio_del_viaje,Fin_del_viaje,Origen_Id,Destino_Id
    7001,90001,,,2023-06-14 08:05:10,2023-06-14 08:17:30,101,202
    7002,90001,,,2023-06-14 23:51:40,2023-06-15 00:12:45,202,303
  trips: |
    trip_id,started_at,ended_at,start_station_id,end_station_id
    7001,2023-06-14T14:05:10Z,2023-06-14T14:17:30Z,101,202
    7002,2023-06-15T05:51:40Z,2023-06-15T06:12:45Z,202,303

stations:
  file: |
    id,name,status,latitude,longitude,dpcapacity
    101,Mill Gate,IN_SERVICE,20.6711,-103.3486,19
  stations: |
    station_id,name,lat,lon,capacity
    101,Mill Gate,20.6711,-103.3486,19

stations_obcn:
  file: |
    id,name,obcn,location,latitude,longitude,status
    101,Mill Gate,GDL-100,CENTRO,20.6711,-103.3486,IN_SERVICE
  stations: |
    station_id,name,lat,lon,capacity
    101,Mill Gate,20.6711,-103.3486,
