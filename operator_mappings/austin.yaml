title: Austin B-cycle / MetroBike
city: Austin
country: US
subdivision: TX
timezone: America/Chicago
centre: [30.267, -97.743]
first_day: 2013-12-01
non_public:
  named: [Main Office, OFFICE/Main/Shop/Repair, '0']
gbfs:
  url: https://austin.publicbikesystem.net/customer/gbfs/v3.0/gbfs.json

every_layout:
  date_order: month_first
  member: [Annual, Month, Year, "365", "31", "30", Semester, Student, Flex]
  casual: [Walk, "24", Day, Week, Single, Explorer, Pay, Casual]
  duration_unit: minutes

layouts:
  - name: portal_datetime
    years: current
    time_format: '%Y %b %d %I:%M:%S %p'
    aliases: {Membership Type: Membership or Pass Type}
    columns:
      Trip ID: trip_id
      Membership or Pass Type: rider_type
      Bicycle ID: bike_id
      Bike Type: bike_type
      Checkout Datetime: start_time
      Checkout Date: ~
      Checkout Time: ~
      Checkout Kiosk ID: start_station_id
      Checkout Kiosk: start_station_name
      Return Kiosk ID: end_station_id
      Return Kiosk: end_station_name
      Trip Duration Minutes: duration
      Month: ~
      Year: ~
  - name: portal_csv
    time_format: '%m/%d/%Y %H:%M:%S'
    columns:
      Trip ID: trip_id
      Membership Type: rider_type
      Bicycle ID: bike_id
      Bike Type: bike_type
      Checkout Date: start_date
      Checkout Time: start_time
      Checkout Kiosk ID: start_station_id
      Checkout Kiosk: start_station_name
      Return Kiosk ID: end_station_id
      Return Kiosk: end_station_name
      Trip Duration Minutes: duration
      Month: ~
      Year: ~
  - name: portal_2018
    years: 2013-2018
    time_format: '%m/%d/%Y %I:%M:%S %p'
    columns:
      Trip ID: trip_id
      Membership Type: rider_type
      Bicycle ID: bike_id
      Checkout Date: start_date
      Checkout Time: start_time
      Checkout Kiosk ID: start_station_id
      Checkout Kiosk: start_station_name
      Return Kiosk ID: end_station_id
      Return Kiosk: end_station_name
      Trip Duration Minutes: duration
      Month: ~
      Year: ~
