title: Bergen Bysykkel
city: Bergen
country: NO
timezone: Europe/Oslo
centre: [60.391, 5.324]
first_day: 2018-06-01
encoding: cp1252
download:
  url_patterns: ['https://data.urbansharing.com/bergenbysykkel.no/trips/v1/{YYYY}/{MM}.csv']
gbfs:
  url: https://gbfs.urbansharing.com/bergenbysykkel.no/gbfs.json
  headers: {Client-Identifier: dockcast-poller}

layouts:
  - name: urbansharing_v1
    years: 2018 on
    checked_on_real_file: true
    vendor: urban_sharing
