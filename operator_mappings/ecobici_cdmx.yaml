title: Ecobici CDMX
city: Mexico City
country: MX
timezone: America/Mexico_City
centre: [19.415, -99.17]
first_day: 2010-02-01
encoding: cp1252
filed_by: end
non_public:
  named: [tag 2]
  pattern: ^(Temporal|Kiosco)
gbfs:
  url: https://gbfs.mex.lyftbikes.com/gbfs/gbfs.json
  station_field: short_name

every_layout:
  date_order: day_first
  station_ids: {width: 3}
  # One month calls its arrival time Hora_Retiro too.
  aliases: {BikeID: Bici, Hora_Retiro#2: Hora_Arribo}

layouts:
  - name: estacionarribo
    years: current
    time_format: '%d/%m/%Y %H:%M:%S'
    columns:
      Genero_Usuario: ~
      Edad_Usuario: ~
      Bici: bike_id
      Ciclo_Estacion_Retiro: start_station_id
      Fecha_Retiro: start_date
      Hora_Retiro: start_time
      Ciclo_EstacionArribo: end_station_id
      Fecha_Arribo: end_date
      Hora_Arribo: end_time
  - name: ce_retiro
    years: 2022
    aliases: {BikeID: Bici}
    time_format: '%d/%m/%y %H:%M:%S'
    columns:
      Genero_usuario: ~
      Edad_usuario: ~
      Bici: bike_id
      CE_retiro: start_station_id
      Fecha_retiro: start_date
      Hora_retiro: start_time
      CE_arribo: end_station_id
      Fecha_arribo: end_date
      Hora_arribo: end_time
  - name: iso_split
    years: 2010 on
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M:%S%.3f'
    columns:
      Genero_Usuario: ~
      Edad_Usuario: ~
      Bici: bike_id
      Ciclo_Estacion_Retiro: start_station_id
      Fecha_Retiro: start_date
      Hora_Retiro: start_time
      Ciclo_Estacion_Arribo: end_station_id
      Fecha_Arribo: end_date
      Hora_Arribo: end_time
