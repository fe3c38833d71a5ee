cols7_header:
  file: |
    rent_time,rent_station,return_time,return_station,rent,bike_type,infodate
    2026-06-14 08:00:00,河濱公園,2026-06-14 08:00:00,中央市場,00:12:20,一般車,2026-06-14
    2026-06-14 23:00:00,中央市場,2026-06-15 00:00:00,北門廣場,00:21:05,電輔車,2026-06-14
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_electric
    2026-06-14T00:00:00Z,2026-06-14T00:00:00Z,740,河濱公園,河濱公園,中央市場,中央市場,false
    2026-06-14T15:00:00Z,2026-06-14T16:00:00Z,1265,中央市場,中央市場,北門廣場,北門廣場,true

cols7_headerless:
  file: |
    2025-06-14 08:00:00,河濱公園,2025-06-14 08:00:00,中央市場,00:12:20,一般車,2025-06-14
    2025-06-14 23:00:00,中央市場,2025-06-15 00:00:00,北門廣場,00:21:05,電輔車,2025-06-14
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,is_electric
    2025-06-14T00:00:00Z,2025-06-14T00:00:00Z,740,河濱公園,河濱公園,中央市場,中央市場,false
    2025-06-14T15:00:00Z,2025-06-14T16:00:00Z,1265,中央市場,中央市場,北門廣場,北門廣場,true

cols6_headerless:
  file: |
    2024-06-14 08:00:00,河濱公園,2024-06-14 08:00:00,中央市場,00:12:20,2024-06-14
    2024-06-14 23:00:00,中央市場,2024-06-15 00:00:00,北門廣場,00:21:05,2024-06-14
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name
    2024-06-14T00:00:00Z,2024-06-14T00:00:00Z,740,河濱公園,河濱公園,中央市場,中央市場
    2024-06-14T15:00:00Z,2024-06-14T16:00:00Z,1265,中央市場,中央市場,北門廣場,北門廣場

cols6_header:
  file: |
    rent_time,rent_station,return_time,return_station,rent,infodate
    2022-06-14 08:00:00,河濱公園,2022-06-14 08:00:00,中央市場,00:12:20,2022-06-14
    2022-06-14 23:00:00,中央市場,2022-06-15 00:00:00,北門廣場,00:21:05,2022-06-14
    2022-06-15 10:00:00,河濱維護所,2022-06-15 10:00:00,北門廣場,00:05:00,2022-06-15
  trips: |
    started_at,ended_at,stated_duration_s,start_station_id,start_station_name,end_station_id,end_station_name,non_public
    2022-06-14T00:00:00Z,2022-06-14T00:00:00Z,740,河濱公園,河濱公園,中央市場,中央市場,
    2022-06-14T15:00:00Z,2022-06-14T16:00:00Z,1265,中央市場,中央市場,北門廣場,北門廣場,
    2022-06-15T02:00:00Z,2022-06-15T02:00:00Z,300,河濱維護所,河濱維護所,北門廣場,北門廣場,河濱維護所
