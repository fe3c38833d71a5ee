title: Des Moines BCycle
city: Des Moines
country: US
subdivision: IA
timezone: America/Chicago
centre: [41.587, -93.625]
first_day: 2010-09-01
gbfs:
  url: https://gbfs.bcycle.com/bcycle_desmoines/gbfs.json
  station_field: name

layouts:
  - name: bcycle_2014
    years: 2024
    vendor: bcycle
