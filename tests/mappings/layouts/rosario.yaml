lowercase_comma:
  file: |
    id,origen,fecha_origen,destino,fecha_destino,transbordo
    7001,Mill Gate,2022-06-14 08:05:10,Harbour Square,2022-06-14 08:17:30,
    7002,Harbour Square,2022-06-14 23:51:40,Old Market,2022-06-15 00:12:45,
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,end_station_id,end_station_name
    7001,2022-06-14T11:05:10Z,2022-06-14T11:17:30Z,Mill Gate,Mill Gate,Harbour Square,Harbour Square
    7002,2022-06-15T02:51:40Z,2022-06-15T03:12:45Z,Harbour Square,Harbour Square,Old Market,Old Market

lowercase_semicolon:
  read_as: lowercase_comma
  file: |
    id;origen;fecha_origen;destino;fecha_destino;transbordo
    7001;Mill Gate;14/06/2024 08:05;Harbour Square;14/06/2024 08:17;
    7002;Harbour Square;14/06/2024 23:51;Old Market;15/06/2024 00:12;
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,end_station_id,end_station_name
    7001,2024-06-14T11:05:00Z,2024-06-14T11:17:00Z,Mill Gate,Mill Gate,Harbour Square,Harbour Square
    7002,2024-06-15T02:51:00Z,2024-06-15T03:12:00Z,Harbour Square,Harbour Square,Old Market,Old Market

titlecase_tab:
  file: |
    Id	"	Origen"	"	Fecha Origen"	"	Destino"	"	Fecha Destino"	"	Transbordo"
    7001	"	Mill Gate"	"	2021-06-14 08:05:10"	"	Harbour Square"	"	2021-06-14 08:17:30"	"	"
    7002	"	Harbour Square"	"	2021-06-14 23:51:40"	"	Old Market"	"	2021-06-15 00:12:45"	"	"
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,end_station_id,end_station_name
    7001,2021-06-14T11:05:10Z,2021-06-14T11:17:30Z,Mill Gate,Mill Gate,Harbour Square,Harbour Square
    7002,2021-06-15T02:51:40Z,2021-06-15T03:12:45Z,Harbour Square,Harbour Square,Old Market,Old Market

titlecase_semicolon:
  read_as: titlecase_tab
  file: |
    Id;"	Origen";"	Fecha Origen";"	Destino";"	Fecha Destino";"	Transbordo"
    7001;"	Mill Gate";"	2020-06-14 08:05:10";"	Harbour Square";"	2020-06-14 08:17:30";"	"
    7002;"	Harbour Square";"	2020-06-14 23:51:40";"	Old Market";"	2020-06-15 00:12:45";"	"
  trips: |
    trip_id,started_at,ended_at,start_station_id,start_station_name,end_station_id,end_station_name
    7001,2020-06-14T11:05:10Z,2020-06-14T11:17:30Z,Mill Gate,Mill Gate,Harbour Square,Harbour Square
    7002,2020-06-15T02:51:40Z,2020-06-15T03:12:45Z,Harbour Square,Harbour Square,Old Market,Old Market
