title: Divvy
city: Chicago
country: US
subdivision: IL
timezone: America/Chicago
centre: [41.89, -87.64]
first_day: 2013-06-01
download:
  bucket_url: https://divvy-tripdata.s3.amazonaws.com
  key_pattern: (?i)trip
non_public:
  named: [Base - 2132 W Hubbard Warehouse]
  pattern: LBS-WH-TEST
gbfs:
  url: https://gbfs.divvybikes.com/gbfs/2.3/gbfs.json
  station_field: short_name

every_layout:
  date_order: month_first

layouts:
  - name: lyft
    years: 2020 on
    checked_on_real_file: true
    vendor: lyft
  - name: start_time
    years: 2017-2019
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M:%S'
    duration_unit: seconds
    id_space: numbered
    columns:
      trip_id: trip_id
      start_time: start_time
      end_time: end_time
      bikeid: bike_id
      tripduration: duration
      from_station_id: start_station_id
      from_station_name: start_station_name
      to_station_id: end_station_id
      to_station_name: end_station_name
      usertype: rider_type
      gender: ~
      birthyear: ~
  - name: rental_details
    years: 2018-2019
    checked_on_real_file: true
    duration_unit: seconds
    id_space: numbered
    columns:
      01 - Rental Details Rental ID: trip_id
      01 - Rental Details Local Start Time: start_time
      01 - Rental Details Local End Time: end_time
      01 - Rental Details Bike ID: bike_id
      01 - Rental Details Duration In Seconds Uncapped: duration
      03 - Rental Start Station ID: start_station_id
      03 - Rental Start Station Name: start_station_name
      02 - Rental End Station ID: end_station_id
      02 - Rental End Station Name: end_station_name
      User Type: rider_type
      Member Gender: ~
      05 - Member Details Member Birthday Year: ~
  - name: starttime
    years: 2013-2016
    checked_on_real_file: true
    time_format: '%m/%d/%Y %H:%M:%S'
    duration_unit: seconds
    id_space: numbered
    aliases: {birthday: birthyear}
    columns:
      trip_id: trip_id
      starttime: start_time
      stoptime: end_time
      bikeid: bike_id
      tripduration: duration
      from_station_id: start_station_id
      from_station_name: start_station_name
      to_station_id: end_station_id
      to_station_name: end_station_name
      usertype: rider_type
      gender: ~
      birthyear: ~

station_lists:
  - name: stations
    id_space: numbered
    columns:
      id: station_id
      name: name
      latitude: lat
      longitude: lon
      dpcapacity: capacity
      online_date: ~
