title: LouVelo
city: Louisville
country: US
subdivision: KY
timezone: America/Kentucky/Louisville
centre: [38.25, -85.757]
first_day: 2017-05-01

every_layout:
  date_order: month_first
  time_resolution_s: 60

layouts:
  - name: arcgis
    years: 2022-2023
    time_format: '%Y/%m/%d %H:%M:%S+00'
    clock: utc
    duration_unit: minutes
    columns:
      X: ~
      Y: ~
      Trip_ID: trip_id
      Closed_Status: ~
      Duration: duration
      Start_Station_Id: start_station_id
      Start_Latitude: start_lat
      Start_Longitude: start_lon
      Start_Date: start_time
      Start_Station_Name: start_station_name
      End_Date: end_time
      End_Station_Id: end_station_id
      End_Latitude: end_lat
      End_Longitude: end_lon
      End_Station_Name: end_station_name
      Bike_Barcode: bike_id
      Bike_Model: ~
      Product_Name: ~
      ObjectId: ~
