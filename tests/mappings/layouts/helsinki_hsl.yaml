od_trips:
  file: |
    Departure,Return,Departure station id,Departure station name,Return station id,Return station name,Covered distance (m),Duration (sec.)
    2023-06-14T08:05:10,2023-06-14T08:17:30,041,Mill Gate,5,Harbour Square,2310,740
    2023-06-14T23:51:40,2023-06-15T00:12:45,5,Harbour Square,501,Old Market,4020,1265
    2023-06-14T14:30:00,2023-06-14T14:40:00,501,Old Market,997,Workshop Helsinki,1500,600
  trips: |
    started_at,ended_at,stated_duration_s,distance_m,start_station_id,start_station_name,end_station_id,end_station_name,non_public
    2023-06-14T05:05:10Z,2023-06-14T05:17:30Z,740,2310,041,Mill Gate,005,Harbour Square,
    2023-06-14T20:51:40Z,2023-06-14T21:12:45Z,1265,4020,005,Harbour Square,501,Old Market,
    2023-06-14T11:30:00Z,2023-06-14T11:40:00Z,600,1500,501,Old Market,997,Workshop Helsinki,Workshop Helsinki

stations:
  file: |
    FID,ID,Nimi,Namn,Name,Osoite,Adress,Kaupunki,Stad,Operaattor,Kapasiteet,x,y
    1,41,Myllyportti,Kvarnporten,Mill Gate,Myllytie 1,Kvarnvägen 1,Espoo,Esbo,CityBike Finland,10,24.9414,60.1711
  stations: |
    station_id,name,lat,lon,capacity
    041,Myllyportti,60.1711,24.9414,10
