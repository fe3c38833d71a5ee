title: Houston BCycle
city: Houston
country: US
subdivision: TX
timezone: America/Chicago
centre: [29.75, -95.375]
first_day: 2012-05-01
encoding: cp1252
non_public:
  named: [Houston B-cycle Warehouse]
gbfs:
  station_field: name

every_layout:
  date_order: month_first

layouts:
  - name: bcycle_2014
    years: 2014-2019
    checked_on_real_file: true
    vendor: bcycle
  - name: bcycle_2012
    years: 2012-2014
    checked_on_real_file: true
    time_format: '%m/%d/%y %I:%M %p'
    time_resolution_s: 60
    distance_unit: miles
    duration_unit: minutes
    currency: USD
    member: [Annual, Month]
    casual: ["24", Day, Single]
    staff: [Maintenance]
    columns:
      User ID: ~
      Zip: ~
      Membership Type: rider_type
      Bike: bike_id
      Checkout Date: start_date
      Checkout Time: start_time
      Checkout Kiosk: start_station_name
      Checkout Dock: ~
      Bike Checkout Method: ~
      Return Date: end_date
      Return Time: end_time
      Return Kiosk: end_station_name
      Return Dock: ~
      Distance (Miles): distance
      Estimated Carbon Offset (lbs): ~
      Estimated Calories Burned: ~
      Duration (Minutes): duration
      Bike Model: ~
      Charge: fare
      Adjusted Duration (Minutes): ~
      Adjusted Charge: ~

station_lists:
  - name: stations
    columns:
      Installation Date: ~
      Station Name: name
      Latitude: lat
      Longitude: lon
      Dock: capacity
