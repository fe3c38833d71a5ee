title: Wroclawski Rower Miejski
city: Wroclaw
country: PL
timezone: Europe/Warsaw
centre: [51.108, 17.035]
first_day: 2022-01-01
delivery_lag_days: 2
filed_by: end
encoding: cp1250
away:
  named: [Poza stacją]
non_public:
  named: [NIOL test]
  pattern: ^[#.]
gbfs:
  url: https://gbfs.nextbike.net/maps/gbfs/v2/nextbike_pl/gbfs.json
  returns_when_full: true
  station_field: name

every_layout:
  date_order: day_first

layouts:
  - name: historia
    years: 2023-2024
    checked_on_real_file: true
    duration_unit: minutes
    columns:
      UID wynajmu: trip_id
      Numer roweru: bike_id
      Data wynajmu: start_time
      Data zwrotu: end_time
      Stacja wynajmu: start_station_name
      Stacja zwrotu: end_station_name
      Czas trwania: duration
