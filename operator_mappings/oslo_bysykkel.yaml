title: Oslo Bysykkel
city: Oslo
country: NO
timezone: Europe/Oslo
centre: [59.92, 10.746]
first_day: 2016-04-01
encoding: cp1252
download:
  url_patterns:
    - https://data.urbansharing.com/oslobysykkel.no/trips/v1/{YYYY}/{MM}.csv
    - https://data-legacy.urbansharing.com/oslobysykkel.no/{YYYY}/{MM}.csv.zip
gbfs:
  url: https://api.entur.io/mobility/v2/gbfs/v3/oslobysykkel/gbfs
  prefix: 'YOS:Station:'
  headers: {ET-Client-Name: dockcast-poller}

layouts:
  - name: urbansharing_v1
    years: 2019 on
    checked_on_real_file: true
    vendor: urban_sharing
  - name: legacy
    years: 2016-2018
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M:%S %z'
    date_order: day_first
    id_space: legacy
    columns:
      Start station: start_station_id
      Start time: start_time
      End station: end_station_id
      End time: end_time

station_lists:
  - name: legacy_stations
    id_space: legacy
    columns:
      id: station_id
      in_service: ~
      title: name
      subtitle: ~
      number_of_locks: capacity
      center: point
      bounds: ~
