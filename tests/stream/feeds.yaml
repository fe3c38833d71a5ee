# Invented stations, in the dialects that operators' GBFS feeds come in. `described` and `counted`
# are what the poller must send of `information` and `status`.

version_1_with_numbers_for_flags:
  status: |
    {"last_updated": 1700000000, "ttl": 10, "data": {"stations": [
      {"station_id": "007", "num_bikes_available": 11, "num_ebikes_available": 2,
       "num_bikes_disabled": 1, "num_docks_available": 36, "is_installed": 1, "is_renting": 1,
       "is_returning": 0, "last_reported": "1699999900"},
      {"station_id": "8", "num_bikes_available": 0, "num_docks_available": 0, "is_installed": 0,
       "is_renting": 1, "is_returning": 1, "last_reported": 86400}]}}
  information: |
    {"last_updated": 1600000000, "ttl": 10, "data": {"stations": [
      {"station_id": "007", "name": "Mill Gate ", "short_name": "6064.10", "lat": 40.7, "lon": -74.0,
       "capacity": 48, "rental_methods": ["KEY"]},
      {"station_id": "8", "name": "Old Market", "lat": 0, "lon": 0, "capacity": 0}]}}
  counted:
    - {station_id: "007", num_bikes_available: 11, num_ebikes_available: 2, num_docks_available: 36,
       num_bikes_disabled: 1, is_renting: true, is_returning: false, last_reported: 1699999900}
    - {station_id: "8", num_bikes_available: 0, num_docks_available: 0, is_renting: false,
       is_returning: false, last_reported: 86400}
  described:
    - {station_id: "007", name: Mill Gate, short_name: "6064.10", lat: 40.7, lon: -74.0, capacity: 48}
    - {station_id: "8", name: Old Market}

bcycle_with_kinds_in_an_object_and_no_capacity:
  status: |
    {"last_updated": 1700000000, "ttl": 60, "version": "1.1", "data": {"stations": [
      {"station_id": "bcycle_town_1", "num_bikes_available": 6, "num_docks_available": 4,
       "num_bikes_available_types": {"electric": 5, "smart": 0, "classic": 1},
       "is_installed": 1, "is_renting": 1, "is_returning": 1}]}}
  information: |
    {"data": {"stations": [{"station_id": "bcycle_town_1", "name": "Quay", "lat": 43.1, "lon": -89.4}]}}
  counted:
    - {station_id: bcycle_town_1, num_bikes_available: 6, num_ebikes_available: 5,
       num_docks_available: 4, is_renting: true, is_returning: true}
  described:
    - {station_id: bcycle_town_1, name: Quay, lat: 43.1, lon: -89.4}

smovengo_with_numeric_ids_kinds_in_a_list_and_its_own_name_for_the_time:
  status: |
    {"lastUpdatedOther": 1700000000, "ttl": 3600, "data": {"stations": [
      {"stationCode": "16001", "station_id": 213000001, "num_bikes_available": 4,
       "num_bikes_available_types": [{"mechanical": 1}, {"ebike": 3}], "num_docks_available": 31,
       "is_installed": 1, "is_renting": 1, "is_returning": 1, "traffic": null}]}}
  information: |
    {"lastUpdatedOther": 1700000000, "data": {"stations": [
      {"station_id": 213000001, "stationCode": "16001", "name": "Marché", "lat": 48.9, "lon": 2.3,
       "capacity": 35}]}}
  counted:
    - {station_id: "213000001", num_bikes_available: 4, num_ebikes_available: 3,
       num_docks_available: 31, is_renting: true, is_returning: true}
  described:
    - {station_id: "213000001", stationCode: "16001", name: Marché, lat: 48.9, lon: 2.3, capacity: 35}

version_2_with_vehicle_types_and_no_english:
  language: nb
  vehicle_types: |
    {"data": {"vehicle_types": [
      {"vehicle_type_id": "1", "form_factor": "bicycle", "propulsion_type": "human"},
      {"vehicle_type_id": "2", "form_factor": "bicycle", "propulsion_type": "electric_assist"}]}}
  status: |
    {"last_updated": 1700000000, "ttl": 0, "version": "2.3", "data": {"stations": [
      {"station_id": "TWN:Station:3", "num_bikes_available": 18, "num_docks_available": 7,
       "vehicle_types_available": [{"vehicle_type_id": "1", "count": 15},
                                   {"vehicle_type_id": "2", "count": 3}],
       "is_installed": true, "is_renting": true, "is_returning": true}]}}
  information: |
    {"data": {"stations": [
      {"station_id": "TWN:Station:3", "name": "Torget", "lat": 59.9, "lon": 11.0, "capacity": 25}]}}
  counted:
    - {station_id: "TWN:Station:3", num_bikes_available: 18, num_ebikes_available: 3,
       num_docks_available: 7, is_renting: true, is_returning: true}
  described:
    - {station_id: "TWN:Station:3", name: Torget, lat: 59.9, lon: 11.0, capacity: 25}

version_3_with_text_times_translations_and_a_station_without_docks:
  language: ~
  status: |
    {"last_updated": "2023-11-14T23:13:20+01:00", "ttl": 0, "version": "3.0", "data": {"stations": [
      {"station_id": "a", "num_vehicles_available": 2, "is_installed": true, "is_renting": false,
       "is_returning": true, "last_reported": "2023-11-14T22:13:10.500Z"}]}}
  information: |
    {"last_updated": "2023-11-14T23:13:20+01:00", "version": "3.0", "data": {"stations": [
      {"station_id": "a", "lat": 45.5, "lon": -73.6, "is_virtual_station": true,
       "name": [{"text": "Harbour", "language": "en"}, {"text": "Port", "language": "fr"}]}]}}
  counted:
    - {station_id: a, num_bikes_available: 2, is_renting: false, is_returning: true,
       last_reported: 1699999990.5}
  described:
    - {station_id: a, name: Harbour, lat: 45.5, lon: -73.6, is_virtual_station: true}
