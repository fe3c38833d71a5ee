fahrten:
  file: |
    Row;STARTTIME;ENDTIME;STARTLAT;STARTLON;ENDLAT;ENDLON;RENTAL_IS_STATION;RENTAL_STATION_NAME;RETURN_IS_STATION;RETURN_STATION_NAME
    1;2021-06-14 08:05;2021-06-14 08:17;48.1311;11.5714;48.1422;11.5615;;Mill Gate;;Harbour Square
    2;2021-06-14 23:51;2021-06-15 00:12;48.1422;11.5615;48.1207;11.5836;;Harbour Square;;Old Market
    3;2021-06-14 12:30;2021-06-14 12:40;48.1207;11.5836;48.15;11.59;;Old Market;;
  trips: |
    started_at,ended_at,start_station_id,start_station_name,start_lat,start_lon,end_station_id,end_station_name,end_lat,end_lon
    2021-06-14T06:05:00Z,2021-06-14T06:17:00Z,Mill Gate,Mill Gate,48.1311,11.5714,Harbour Square,Harbour Square,48.1422,11.5615
    2021-06-14T21:51:00Z,2021-06-14T22:12:00Z,Harbour Square,Harbour Square,48.1422,11.5615,Old Market,Old Market,48.1207,11.5836
    2021-06-14T10:30:00Z,2021-06-14T10:40:00Z,Old Market,Old Market,48.1207,11.5836,,,48.15,11.59
