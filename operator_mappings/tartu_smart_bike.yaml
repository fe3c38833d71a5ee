title: Tartu Smart Bike
city: Tartu
country: EE
timezone: Europe/Tallinn
centre: [58.375, 26.725]
first_day: 2019-06-01
encoding: cp1257
away:
  named: [Undetermined]
non_public:
  named: [Töökoda]
gbfs:
  station_field: name

every_layout:
  date_order: day_first
  false_offset: true
  electric: [Pedelec]
  member: [Annual, Year, Month, Season, Bus]
  casual: [Day, Week, Hour]
  currency: EUR

layouts:
  - name: routes_2023
    years: 2023
    distance_unit: kilometres
    duration_unit: minutes
    columns:
      route_code: trip_id
      cyclenumber: bike_id
      userID: ~
      unlockedat: start_date
      unlockedattime: start_time
      lockedat: end_date
      lockedattime: end_time
      startstationserialnumber: ~
      startstationname: start_station_name
      endstationserialnumber: ~
      endstationname: end_station_name
      rfidnumber: ~
      length: distance
      DurationMinutes: duration
      CycleType: bike_type
      Membership: rider_type
      dateofbirth: ~
      PersonalIdCode: ~
  - name: routes_2019
    years: 2019
    checked_on_real_file: true
    distance_unit: kilometres
    duration_unit: minutes
    columns:
      route_code: trip_id
      cyclenumber: bike_id
      unlockedat: start_date
      unlockedattime: start_time
      lockedat: end_date
      lockedattime: end_time
      startstationname: start_station_name
      endstationname: end_station_name
      rfidnumber: ~
      length: distance
      DurationMinutes: duration
      CycleType: bike_type
      costs: fare
      Membership: rider_type
