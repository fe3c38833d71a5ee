estacionarribo:
  file: |
    Genero_Usuario,Edad_Usuario,Bici,Ciclo_Estacion_Retiro,Fecha_Retiro,Hora_Retiro,Ciclo_EstacionArribo,Fecha_Arribo,Hora_Arribo
    ,,551,085,14/06/2026,08:05:10,266-267,14/06/2026,08:17:30
    ,,552,266-267,14/06/2026,23:51:40,98,15/06/2026,00:12:45
    ,,553,98,14/06/2026,14:30:00,Temporal 1,14/06/2026,14:40:00
  trips: |
    bike_id,started_at,ended_at,start_station_id,end_station_id,non_public
    551,2026-06-14T14:05:10Z,2026-06-14T14:17:30Z,085,266-267,
    552,2026-06-15T05:51:40Z,2026-06-15T06:12:45Z,266-267,098,
    553,2026-06-14T20:30:00Z,2026-06-14T20:40:00Z,098,Temporal 1,Temporal 1

ce_retiro:
  file: |
    Genero_usuario,Edad_usuario,Bici,CE_retiro,Fecha_retiro,Hora_retiro,CE_arribo,Fecha_arribo,Hora_arribo
    ,,551,085,14/09/22,08:05:10,266-267,14/09/22,08:17:30
    ,,552,266-267,14/09/22,23:51:40,98,15/09/22,00:12:45
  trips: |
    bike_id,started_at,ended_at,start_station_id,end_station_id
    551,2022-09-14T13:05:10Z,2022-09-14T13:17:30Z,085,266-267
    552,2022-09-15T04:51:40Z,2022-09-15T05:12:45Z,266-267,098

iso_split:
  file: |
    Genero_Usuario,Edad_Usuario,Bici,Ciclo_Estacion_Retiro,Fecha_Retiro,Hora_Retiro,Ciclo_Estacion_Arribo,Fecha_Arribo,Hora_Arribo
    ,,551,085,2013-06-14,08:05:10.000,266-267,2013-06-14,08:17:30.000
    ,,552,266-267,2013-06-14,23:51:40.000,98,2013-06-15,00:12:45.000
  trips: |
    bike_id,started_at,ended_at,start_station_id,end_station_id
    551,2013-06-14T13:05:10Z,2013-06-14T13:17:30Z,085,266-267
    552,2013-06-15T04:51:40Z,2013-06-15T05:12:45Z,266-267,098
