import json

import pytest

from dockcast.reading import text

# An operator, the mapping's code page, and a station's name.
CITIES = [
    ("oslo_bysykkel", "cp1252", "Tøyen"),
    ("wroclaw_wrm", "cp1250", "PÓŁNOC Główna"),
    ("tartu_smart_bike", "cp1257", "Ülejõe"),
    ("seoul_ddareungi", "cp949", "여의나루역"),
    ("taipei_youbike", "cp950", "東豐公園"),
]


def rides(csv_of, operator, names):
    rows = [
        {"start_station_id": "1", "start_station_name": name, "start_time": "2024-06-14 08:00:00"}
        for name in names
    ]
    return csv_of(operator, None, *rows)


@pytest.mark.parametrize(("operator", "code_page", "name"), CITIES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "the code page"])
@pytest.mark.parametrize("plain_rows", [0, 3000])
def test_accents_are_read_in_each_encoding(
    read, csv_of, operator, code_page, name, encoding, plain_rows
):
    content = rides(csv_of, operator, ["Plain"] * plain_rows + [name])
    rows = read(operator, content.encode(encoding.replace("the code page", code_page)))
    assert rows["start_station_name"][-1] == name


@pytest.mark.parametrize(("operator", "code_page", "name"), CITIES)
@pytest.mark.parametrize("is_utf8", [True, False])
@pytest.mark.parametrize("block_bytes", [2000, 10**6])
def test_an_early_stray_byte_garbles_no_other_name(
    read, csv_of, monkeypatch, operator, code_page, name, is_utf8, block_bytes
):
    monkeypatch.setattr(text, "BLOCK_BYTES", block_bytes)
    content = rides(csv_of, operator, ["Pla?in"] + ["Plain"] * 100 + [name])
    content = content.encode("utf-8" if is_utf8 else code_page)
    rows = read(operator, content.replace(b"?", b"\xe9" if is_utf8 else b"\x81"))
    assert rows["start_station_name"][-1] == name
    assert rows["malformed"].null_count() == 102


@pytest.mark.parametrize(
    ("strays", "count"),
    [([b"\xff" * 150], 1), ([b"\xff" * 150], 500), ([b"\xff\xfe"], 1), ([b"\xff", b"\xe5"], 1)],
)
def test_several_stray_bytes_garble_no_other_name(read, csv_of, strays, count):
    content = rides(csv_of, "oslo_bysykkel", ["Str?ay"] * len(strays) + ["Tøyen"] * count).encode()
    for stray in strays:
        content = content.replace(b"?", stray, 1)
    assert set(read("oslo_bysykkel", content)["start_station_name"][-count:]) == {"Tøyen"}


def test_a_code_page_name_that_happens_to_be_utf8_is_not_read_as_it(read, csv_of):
    names = ["PÓŁNOC"] + ["Główna"] * 9
    rows = read("wroclaw_wrm", rides(csv_of, "wroclaw_wrm", names).encode("cp1250"))
    assert rows["start_station_name"].to_list() == names


def cut(name):
    return name.encode()[:-1].decode(errors="surrogateescape")


@pytest.mark.parametrize(
    ("others", "station"),
    [
        (["河濱公園(北門)"], "河濱公園(北門)"),
        (["河濱公園(北門)", "河濱公園(北側)"], "河濱公園(北"),
        ([], "河濱公園(北"),
    ],
)
def test_a_name_cut_inside_a_character_costs_no_trip(read, others, station):
    row = "2024-09-17 08:00:00,{},2024-09-17 08:00:00,中央市場,00:10:00,2024-09-17\n"
    content = "".join(map(row.format, [cut("河濱公園(北門"), *others]))
    rows = read("taipei_youbike", content.encode(errors="surrogateescape"))
    assert rows.select("start_station_id", "end_station_id", "malformed").row(0) == (
        station,
        "中央市場",
        None,
    )


@pytest.mark.parametrize(
    ("column", "fault"),
    [("rent_station", None), ("infodate", None), ("rent_time", "bytes that are not text")],
)
@pytest.mark.parametrize("as_json", [True, False])
def test_damage_costs_a_row_only_in_a_field_that_matters(read, column, fault, as_json):
    sound = {
        "rent_time": "2024-09-17 08:00:00",
        "rent_station": "河濱公園",
        "return_time": "2024-09-17 08:00:00",
        "return_station": "中央市場",
        "rent": "00:10:00",
        "infodate": "2024-09-17",
    }
    records = [sound, sound | {column: sound[column][:9] + "?" + sound[column][10:]}]
    if as_json:
        lines = [json.dumps(record, ensure_ascii=False) for record in records]
    else:
        lines = [",".join(sound), *(",".join(record.values()) for record in records)]
    rows = read("taipei_youbike", "\n".join(lines).encode().replace(b"?", b"\xff"))
    assert rows.select("start_station_id", "malformed").rows() == [
        ("河濱公園", None),
        (None if fault else "河濱公園", fault),
    ]
