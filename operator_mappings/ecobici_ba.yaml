title: Ecobici Buenos Aires
city: Buenos Aires
country: AR
subdivision: C
timezone: America/Argentina/Buenos_Aires
centre: [-34.603, -58.41]
first_day: 2010-12-01
encoding: cp1252
gbfs:
  url: https://buenosaires.publicbikesystem.net/customer/gbfs/v3.0/gbfs.json

every_layout:
  date_order: day_first
  station_ids: {suffix: BAEcobici}
  duration_unit: seconds

layouts:
  - name: recorridos_2024
    years: 2024
    columns:
      Id_recorrido: trip_id
      duracion_recorrido: duration
      fecha_origen_recorrido: start_time
      id_estacion_origen: start_station_id
      nombre_estacion_origen: start_station_name
      direccion_estacion_origen: ~
      long_estacion_origen: start_lon
      lat_estacion_origen: start_lat
      fecha_destino_recorrido: end_time
      id_estacion_destino: end_station_id
      nombre_estacion_destino: end_station_name
      direccion_estacion_destino: ~
      long_estacion_destino: end_lon
      lat_estacion_destino: end_lat
      id_usuario: ~
      modelo_bicicleta: ~
      género: ~
  - name: recorridos_2023
    years: 2023
    columns:
      "": ~
      Id_recorrido: trip_id
      duracion_recorrido: duration
      fecha_origen_recorrido: start_time
      id_estacion_origen: start_station_id
      nombre_estacion_origen: start_station_name
      direccion_estacion_origen: ~
      long_estacion_origen: start_lon
      lat_estacion_origen: start_lat
      fecha_destino_recorrido: end_time
      id_estacion_destino: end_station_id
      nombre_estacion_destino: end_station_name
      direccion_estacion_destino: ~
      long_estacion_destino: end_lon
      lat_estacion_destino: end_lat
      id_usuario: ~
      modelo_bicicleta: ~
      género: ~
  - name: recorridos_2022
    years: 2022
    columns:
      "": ~
      X: ~
      Id_recorrido: trip_id
      duracion_recorrido: duration
      fecha_origen_recorrido: start_time
      id_estacion_origen: start_station_id
      nombre_estacion_origen: start_station_name
      direccion_estacion_origen: ~
      long_estacion_origen: start_lon
      lat_estacion_origen: start_lat
      fecha_destino_recorrido: end_time
      id_estacion_destino: end_station_id
      nombre_estacion_destino: end_station_name
      direccion_estacion_destino: ~
      long_estacion_destino: end_lon
      lat_estacion_destino: end_lat
      id_usuario: ~
      modelo_bicicleta: ~
      Género: ~
  - name: recorridos_2021
    years: 2021
    columns:
      "": ~
      Id_recorrido: trip_id
      duracion_recorrido: duration
      fecha_origen_recorrido: start_time
      id_estacion_origen: start_station_id
      nombre_estacion_origen: start_station_name
      direccion_estacion_origen: ~
      long_estacion_origen: start_lon
      lat_estacion_origen: start_lat
      fecha_destino_recorrido: end_time
      id_estacion_destino: end_station_id
      nombre_estacion_destino: end_station_name
      direccion_estacion_destino: ~
      long_estacion_destino: ~
      lat_estacion_destino: end_point
      id_usuario: ~
      modelo_bicicleta: ~
      género: ~
      Género: ~
  # The 2023 header, with the end's place written as in 2021.
  - name: recorridos_2019
    years: 2019-2020
    during: [2019-01-01, 2020-12-31]
    columns:
      "": ~
      Id_recorrido: trip_id
      duracion_recorrido: duration
      fecha_origen_recorrido: start_time
      id_estacion_origen: start_station_id
      nombre_estacion_origen: start_station_name
      direccion_estacion_origen: ~
      long_estacion_origen: start_lon
      lat_estacion_origen: start_lat
      fecha_destino_recorrido: end_time
      id_estacion_destino: end_station_id
      nombre_estacion_destino: end_station_name
      direccion_estacion_destino: ~
      long_estacion_destino: ~
      lat_estacion_destino: end_point
      id_usuario: ~
      modelo_bicicleta: ~
      género: ~
  - name: baecobici_2021
    years: 2021
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M:%S UTC'
    false_offset: true
    columns:
      id_recorrido: trip_id
      duracion_recorrido: duration
      fecha_origen_recorrido: start_time
      id_estacion_origen: start_station_id
      nombre_estacion_origen: start_station_name
      direccion_estacion_origen: ~
      long_estacion_origen: start_lon
      lat_estacion_origen: start_lat
      fecha_destino_recorrido: end_time
      id_estacion_destino: end_station_id
      nombre_estacion_destino: end_station_name
      direccion_estacion_destino: ~
      long_estacion_destino: end_lon
      lat_estacion_destino: end_lat
      id_usuario: ~
      modelo_bicicleta: ~
  - name: recorridos_2018
    years: 2018
    id_space: before_2019
    columns:
      periodo: ~
      id_usuario: ~
      genero_usuario: ~
      fecha_origen_recorrido: start_time
      id_estacion_origen: start_station_id
      nombre_estacion_origen: start_station_name
      long_estacion_origen: start_lon
      lat_estacion_origen: start_lat
      domicilio_estacion_origen: ~
      duracion_recorrido: duration
      fecha_destino_recorrido: end_time
      id_estacion_destino: end_station_id
      nombre_estacion_destino: end_station_name
      long_estacion_destino: end_lon
      lat_estacion_destino: end_lat
      domicilio_estacion_destino: ~
  - name: recorridos_2015
    years: 2015-2017
    id_space: before_2019
    columns:
      periodo: ~
      genero_usuario: ~
      fecha_origen_recorrido: start_time
      id_estacion_origen: start_station_id
      nombre_estacion_origen: start_station_name
      long_estacion_origen: start_lon
      lat_estacion_origen: start_lat
      domicilio_estacion_origen: ~
      duracion_recorrido: duration
      fecha_destino_recorrido: end_time
      id_estacion_destino: end_station_id
      nombre_estacion_destino: end_station_name
      long_estacion_destino: end_lon
      lat_estacion_destino: end_lat
      domicilio_estacion_destino: ~
  - name: recorridos_2014
    years: 2014
    time_format: '%Y-%m-%d %H:%M:%S%.3f'
    id_space: names
    columns:
      ID: ~
      NOMBRE_ORIGEN: start_station_name
      ORIGEN_FECHA: start_time
      DESTINO_ESTACION: end_station_name
      DESTINO_FECHA: end_time
  - name: recorridos_2013
    years: 2013
    time_format: '%Y-%m-%d %H:%M:%S%.3f'
    id_space: before_2019
    columns:
      periodo: ~
      id_usuario: ~
      fecha_origen_recorrido: start_time
      id_estacion_origen: start_station_id
      nombre_estacion_origen: start_station_name
      long_estacion_origen: start_lon
      lat_estacion_origen: start_lat
      domicilio_estacion_origen: ~
      duracion_recorrido: duration
      fecha_destino_recorrido: end_time
      id_estacion_destino: end_station_id
      nombre_estacion_destino: end_station_name
      long_estacion_destino: end_lon
      lat_estacion_destino: end_lat
      domicilio_estacion_destino: ~
  - name: recorridos_2012
    years: 2012
    time_format: '%Y-%m-%d %H:%M:%S%.3f'
    duration_unit: minutes
    id_space: before_2019
    columns:
      periodo: ~
      fecha_origen_recorrido: start_time
      id_estacion_origen: start_station_id
      nombre_estacion_origen: start_station_name
      lat_estacion_origen: start_lat
      long_estacion_origen: start_lon
      domicilio_estacion_origen: ~
      duracion_recorrido: duration
      fecha_destino_recorrido: end_time
      id_estacion_destino: end_station_id
      nombre_estacion_destino: end_station_name
      lat_estacion_destino: end_lat
      long_estacion_destino: end_lon
      domicilio_estacion_destino: ~
  - name: recorridos_2010
    years: 2010-2011
    time_format: '%d/%m/%Y %H:%M'
    time_resolution_s: 60
    duration_unit: minutes
    id_space: before_2019
    columns:
      periodo: ~
      fecha_origen_recorrido: start_time
      id_estacion_origen: start_station_id
      nombre_estacion_origen: start_station_name
      long_estacion_origen: start_lon
      lat_estacion_origen: start_lat
      domicilio_estacion_origen: ~
      duracion_recorrido: duration
      fecha_destino_recorrido: end_time
      id_estacion_destino: end_station_id
      nombre_estacion_destino: end_station_name
      long_estacion_destino: end_lon
      lat_estacion_destino: end_lat
      domicilio_estacion_destino: ~
