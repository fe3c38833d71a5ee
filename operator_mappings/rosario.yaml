title: Mi Bici Tu Bici
city: Rosario
country: AR
subdivision: S
timezone: America/Argentina/Cordoba
centre: [-32.95, -60.655]
first_day: 2015-04-01
encoding: cp1252
gbfs:
  url: https://www.mibicitubici.gob.ar/opendata/gbfs.json
  station_field: name

every_layout:
  date_order: day_first

layouts:
  - name: lowercase_comma
    years: 2022 on
    columns:
      id: trip_id
      origen: start_station_name
      fecha_origen: start_time
      destino: end_station_name
      fecha_destino: end_time
      transbordo: ~
  - name: lowercase_semicolon
    years: 2024
    delimiter: ;
    time_format: '%d/%m/%Y %H:%M'
    time_resolution_s: 60
    columns:
      id: trip_id
      origen: start_station_name
      fecha_origen: start_time
      destino: end_station_name
      fecha_destino: end_time
      transbordo: ~
  - name: titlecase_tab
    years: 2021
    delimiter: "\t"
    columns:
      Id: trip_id
      Origen: start_station_name
      Fecha Origen: start_time
      Destino: end_station_name
      Fecha Destino: end_time
      Transbordo: ~
  - name: titlecase_semicolon
    years: 2019-2020
    delimiter: ;
    columns:
      Id: trip_id
      Origen: start_station_name
      Fecha Origen: start_time
      Destino: end_station_name
      Fecha Destino: end_time
      Transbordo: ~
