title: Mobi
city: Vancouver
country: CA
subdivision: BC
timezone: America/Vancouver
centre: [49.275, -123.12]
first_day: 2016-07-01
encoding: cp1252
non_public:
  named: [0980, 0981, 0982, 0990, 0996, 0997]
  pattern: Workshop|Balancer Bike
gbfs:
  url: https://gbfs.kappa.fifteen.eu/gbfs/2.2/mobi/en/gbfs.json

every_layout:
  date_order: month_first
  time_resolution_s: 3600
  station_ids: {width: 4}
  duration_unit: seconds
  distance_unit: metres
  member: ["365", Annual, Month, 30 Day Pass, 90 Day Pass, Corporate, Community, Founding, UBC]
  casual: [24 Hour, Day Pass, Pay Per]
  electric: ["TRUE", "1"]

layouts:
  - name: electric
    years: current
    time_format: '%Y-%m-%d %H:%M'
    aliases:
      Formula: Membership type
      Memebership type: Membership type
      Electric: Electric bike
    columns:
      Departure: start_time
      Return: end_time
      Bike: bike_id
      Electric bike: bike_type
      Departure station: start_station_id_and_name
      Return station: end_station_id_and_name
      Membership type: rider_type
      Covered distance (m): distance
      Duration (sec.): duration
      Departure temperature (C): ~
      Return temperature (C): ~
      Stopover duration (sec.): ~
      Number of stopovers: ~
  - name: nobike_memebership
    years: 2022
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M'
    columns:
      Departure: start_time
      Return: end_time
      Departure station: start_station_id_and_name
      Return station: end_station_id_and_name
      Memebership type: rider_type
      Covered distance (m): distance
      Duration (sec.): duration
      Departure battery voltage (mV): ~
      Return battery voltage (mV): ~
      Departure temperature (C): ~
      Return temperature (C): ~
      Stopover duration (sec.): ~
      Number of stopovers: ~
  - name: nobike_slots
    years: 2021
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M'
    columns:
      Departure: start_time
      Return: end_time
      Departure station: start_station_id_and_name
      Return station: end_station_id_and_name
      Membership Type: rider_type
      Covered distance (m): distance
      Duration (sec.): duration
      Departure battery voltage (mV): ~
      Return battery voltage (mV): ~
      Departure slot: ~
      Return slot: ~
      Stopover duration (sec.): ~
      Number of bike stopovers: ~
  - name: nobike
    years: 2021-2022
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M'
    aliases:
      Formula: Membership type
      Memebership type: Membership type
    columns:
      Departure: start_time
      Return: end_time
      Departure station: start_station_id_and_name
      Return station: end_station_id_and_name
      Membership type: rider_type
      Covered distance (m): distance
      Duration (sec.): duration
      Departure battery voltage (mV): ~
      Return battery voltage (mV): ~
      Departure temperature (C): ~
      Return temperature (C): ~
      Stopover duration (sec.): ~
      Number of stopovers: ~
  - name: formula
    years: 2021
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M'
    columns:
      Departure: start_time
      Return: end_time
      Bike: bike_id
      Departure station: start_station_id_and_name
      Return station: end_station_id_and_name
      Formula: rider_type
      Covered distance (m): distance
      Duration (sec.): duration
      Departure battery voltage (mV): ~
      Return battery voltage (mV): ~
      Departure temperature (C): ~
      Return temperature (C): ~
      Stopover duration (sec.): ~
      Number of bike stopovers: ~
  - name: membership_type_caps
    years: 2019
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    columns:
      Departure: start_time
      Return: end_time
      Bike: bike_id
      Departure station: start_station_id_and_name
      Return station: end_station_id_and_name
      Membership Type: rider_type
      Covered distance (m): distance
      Duration (sec.): duration
      Departure battery voltage (mV): ~
      Return battery voltage (mV): ~
      Departure temperature (C): ~
      Return temperature (C): ~
      Stopover duration: ~
      Number of stopovers: ~
  - name: membership
    years: 2018-2020
    checked_on_real_file: true
    time_format: '%Y-%m-%d %H:%M'
    aliases:
      Formula: Membership type
      Memebership type: Membership type
    columns:
      Departure: start_time
      Return: end_time
      Bike: bike_id
      Departure station: start_station_id_and_name
      Return station: end_station_id_and_name
      Membership type: rider_type
      Covered distance (m): distance
      Duration (sec.): duration
      Departure battery voltage (mV): ~
      Return battery voltage (mV): ~
      Departure temperature (C): ~
      Return temperature (C): ~
      Stopover duration (sec.): ~
      Number of stopovers: ~
  - name: membership_degc
    years: 2018
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    columns:
      Departure: start_time
      Return: end_time
      Bike: bike_id
      Departure station: start_station_id_and_name
      Return station: end_station_id_and_name
      Membership type: rider_type
      Covered distance (m): distance
      Duration (sec.): duration
      Departure battery voltage (mV): ~
      Return battery voltage (mV): ~
      Departure temperature (°C): ~
      Return temperature (°C): ~
      Stopover duration (sec.): ~
      Number of stopovers: ~
  - name: formula_degc
    years: 2018
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M'
    columns:
      Departure: start_time
      Return: end_time
      Bike: bike_id
      Departure station: start_station_id_and_name
      Return station: end_station_id_and_name
      Formula: rider_type
      Covered distance (m): distance
      Duration (sec.): duration
      Departure battery voltage (mV): ~
      Return battery voltage (mV): ~
      Departure temperature (°C): ~
      Return temperature (°C): ~
      Stopover duration (sec.): ~
      Number of stopovers: ~
  - name: electric_utc
    like: electric
    years: 2025-05 and 2025-06
    during: [2025-05-01, 2025-06-30]
    clock: utc
    time_format: '%Y/%m/%d %H:%M:%S'
