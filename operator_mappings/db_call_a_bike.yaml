# The station list has LATITUDE and LONGITUDE swapped.
title: Call a Bike / StadtRAD (Deutsche Bahn)
city: Hamburg and other German cities
country: DE
subdivision: HH
timezone: Europe/Berlin
centre: [53.556, 9.99]
first_day: 2014-01-01
encoding: cp1252
download:
  url_patterns:
    - http://download-data.deutschebahn.com/static/datasets/callabike/20170516/OPENDATA_BOOKING_CALL_A_BIKE.zip
gbfs:
  # The open feed lacks Hamburg. Deutsche Bahn's own needs a key: see docs/supply.md.
  returns_when_full: true

every_layout:
  date_order: day_first

layouts:
  - name: opendata_booking
    years: 2014-2017
    delimiter: ;
    columns:
      BOOKING_HAL_ID: trip_id
      CATEGORY_HAL_ID: ~
      VEHICLE_HAL_ID: bike_id
      CUSTOMER_HAL_ID: ~
      DATE_BOOKING: ~
      DATE_FROM: start_time
      DATE_UNTIL: end_time
      COMPUTE_EXTRA_BOOKING_FEE: ~
      TRAVERSE_USE: ~
      DISTANCE: ~
      START_RENTAL_ZONE: start_station_name
      START_RENTAL_ZONE_HAL_ID: start_station_id
      END_RENTAL_ZONE: end_station_name
      END_RENTAL_ZONE_HAL_ID: end_station_id
      RENTAL_ZONE_HAL_SRC: ~
      CITY_RENTAL_ZONE: ~
      TECHNICAL_INCOME_CHANNEL: ~

station_lists:
  - name: rental_zones
    columns:
      RENTAL_ZONE_HAL_ID: station_id
      RENTAL_ZONE_HAL_SRC: ~
      NAME: name
      CODE: ~
      TYPE: ~
      CITY: ~
      COUNTRY: ~
      LATITUDE: lon
      LONGITUDE: lat
      POI_AIRPORT_X: ~
      POI_LONG_DISTANCE_TRAINS_X: ~
      POI_SUBURBAN_TRAINS_X: ~
      POI_UNDERGROUND_X: ~
      ACTIVE_X: ~
      COMPANY: ~
      COMPANY_GROUP: ~
