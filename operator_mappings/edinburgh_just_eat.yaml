title: Just Eat Cycles
city: Edinburgh
country: GB
subdivision: SCT
timezone: Europe/London
centre: [55.95, -3.195]
first_day: 2018-09-01
encoding: cp1252
download:
  url_patterns:
    - https://data.urbansharing.com/edinburghcyclehire.com/trips/v1/{YYYY}/{MM}.csv
non_public:
  named: [Depot, '241']

layouts:
  - name: urbansharing_v1
    years: 2018-2021
    checked_on_real_file: true
    vendor: urban_sharing
