title: MiBici
city: Guadalajara
country: MX
timezone: America/Mexico_City
centre: [20.675, -103.365]
first_day: 2014-12-01
encoding: cp1252
gbfs:
  url: https://guadalajara.publicbikesystem.net/customer/gbfs/v3.0/gbfs.json

every_layout:
  date_order: day_first

layouts:
  - name: viaje
    years: 2014 on
    checked_on_real_file: true
    columns:
      Viaje_Id: trip_id
      Usuario_Id: ~
      Genero: ~
      Año_de_nacimiento: ~
      Inicio_del_viaje: start_time
      Fin_del_viaje: end_time
      Origen_Id: start_station_id
      Destino_Id: end_station_id

station_lists:
  - name: stations
    columns:
      id: station_id
      name: name
      status: ~
      latitude: lat
      longitude: lon
      dpcapacity: capacity
  - name: stations_obcn
    columns:
      id: station_id
      name: name
      obcn: ~
      location: ~
      latitude: lat
      longitude: lon
      status: ~
