title: MVG Rad
city: Munich
country: DE
subdivision: BY
timezone: Europe/Berlin
centre: [48.145, 11.57]
first_day: 2015-10-01
encoding: cp1252
download:
  url_patterns:
    - https://www.mvg.de/dam/mvg/services/mobile-services/mvg-rad/fahrten-csv/MVG_Rad_Fahrten_{YYYY}.zip

every_layout:
  date_order: day_first

layouts:
  - name: fahrten
    years: 2015-2025
    delimiter: ;
    time_format: '%Y-%m-%d %H:%M'
    time_resolution_s: 60
    columns:
      Row: ~
      STARTTIME: start_time
      ENDTIME: end_time
      STARTLAT: start_lat
      STARTLON: start_lon
      ENDLAT: end_lat
      ENDLON: end_lon
      RENTAL_IS_STATION: ~
      RENTAL_STATION_NAME: start_station_name
      RETURN_IS_STATION: ~
      RETURN_STATION_NAME: end_station_name
