title: Trondheim Bysykkel
city: Trondheim
country: NO
timezone: Europe/Oslo
centre: [63.428, 10.398]
first_day: 2018-05-01
encoding: cp1252
download:
  url_patterns: ['https://data.urbansharing.com/trondheimbysykkel.no/trips/v1/{YYYY}/{MM}.csv']
gbfs:
  url: https://api.entur.io/mobility/v2/gbfs/v3/trondheimbysykkel/gbfs
  prefix: 'YTR:Station:'
  headers: {ET-Client-Name: dockcast-poller}

layouts:
  - name: urbansharing_v1
    years: 2018 on
    vendor: urban_sharing
