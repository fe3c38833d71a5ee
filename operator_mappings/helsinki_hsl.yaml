title: HSL city bikes
city: Helsinki/Espoo
country: FI
timezone: Europe/Helsinki
centre: [60.18, 24.93]
first_day: 2016-05-01
encoding: cp1252
download:
  url_patterns: ['http://dev.hsl.fi/citybikes/od-trips-{YYYY}/od-trips-{YYYY}.zip']
public:
  named: [Ruskeasuo depot]
non_public:
  named: [Workshop Helsinki, '997']

every_layout:
  date_order: day_first
  station_ids: {width: 3}

layouts:
  - name: od_trips
    years: 2016 on
    checked_on_real_file: true
    time_format: '%Y-%m-%dT%H:%M:%S'
    distance_unit: metres
    duration_unit: seconds
    columns:
      Departure: start_time
      Return: end_time
      Departure station id: start_station_id
      Departure station name: start_station_name
      Return station id: end_station_id
      Return station name: end_station_name
      Covered distance (m): distance
      Duration (sec.): duration

station_lists:
  - name: stations
    columns:
      FID: ~
      ID: station_id
      Nimi: name
      Namn: ~
      Name: ~
      Osoite: ~
      Adress: ~
      Kaupunki: ~
      Stad: ~
      Operaattor: ~
      Kapasiteet: capacity
      x: lon
      y: lat
