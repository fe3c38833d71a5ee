title: Boulder B-cycle
city: Boulder
country: US
subdivision: CO
timezone: America/Denver
centre: [40.015, -105.27]
first_day: 2011-05-01
non_public:
  named: [Maintenance]
gbfs:
  url: https://gbfs.bcycle.com/bcycle_boulder/gbfs.json
  station_field: name

every_layout:
  date_order: month_first
  member: [Annual, Month, Semester]
  casual: ["24", Day, Pay, Casual]

layouts:
  - name: xlsx_2016
    years: 2016
    file_format: xlsx
    duration_unit: minutes
    time_resolution_s: 60
    time_format: '%Y-%m-%d %H:%M:%S'
    columns:
      Rider Home System: ~
      Rider or Operator Number: ~
      Entry Pass Type: rider_type
      Bike Number: bike_id
      Checkout Date: start_date
      Checkout Day of Week: ~
      Checkout Time: start_time
      Checkout Station: start_station_name
      Return Date: end_date
      Return Day of Week: ~
      Return Time: end_time
      Return Station: end_station_name
      Trip Duration (Minutes): duration
