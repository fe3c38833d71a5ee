import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dockcast.errors import UnreadableFileError
from dockcast.reading import text

HEADER = (
    "UID wynajmu,Numer roweru,Data wynajmu,Data zwrotu,Stacja wynajmu,Stacja zwrotu,Czas trwania"
)
ROW = "{},602,2024-06-14 08:00:00,2024-06-14 08:10:00,Dworzec Główny,{},10"
CLEAN = "\n".join([HEADER, *(ROW.format(number, "Rynek") for number in (1, 2, 3))]) + "\n"


def rewritten(change=list, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(map(change, csv.reader(io.StringIO(CLEAN))))
    return out.getvalue()


RESAVED = {
    "semicolons": rewritten(delimiter=";"),
    "tabs": rewritten(delimiter="\t"),
    "quoted": rewritten(quoting=csv.QUOTE_ALL),
    "single quotes": rewritten(quoting=csv.QUOTE_ALL, quotechar="'"),
    "space after separator": rewritten(quoting=csv.QUOTE_ALL).replace('",', '", '),
    "reversed columns": rewritten(reversed),
    "padded": rewritten(lambda row: [*row, "", ""]),
    "padded rows": CLEAN.replace("10\n", "10,\n"),
    "padded header": CLEAN.replace("trwania", "trwania,,"),
    "bare CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "code page": CLEAN.encode("cp1250"),
    "decomposed accents": CLEAN.replace("ó", "o\u0301"),
    "header case": CLEAN.replace(HEADER, HEADER.upper().replace(" ", "_")),
    "title": "sep=,\nTrips; June, 2024\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", '\n,,,,,,\n\n  \n"", ,,,,,\n'),
    "dotted dates": CLEAN.replace("2024-06-14", "14.06.24"),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_resaved_file_reads_like_the_clean_one(read, how):
    clean = read("wroclaw_wrm", CLEAN)
    assert clean["start_station_id"].to_list() == ["Dworzec Główny"] * 3
    assert read("wroclaw_wrm", RESAVED[how]).drop("line").equals(clean.drop("line"))


def test_an_extra_column_is_noted(pieces):
    [batch] = pieces("wroclaw_wrm", rewritten(lambda row: ["Uwagi", *row]))
    assert (batch.part.extra_columns, batch.rows.height) == (("Uwagi",), 3)


def test_a_header_alone_is_one_empty_batch(pieces):
    [batch] = pieces("wroclaw_wrm", HEADER)
    assert batch.rows.is_empty()


# What a row's end station is written as, and the station or the fault that it is read as.
KINDS = {
    "Rynek": ("Rynek", None),
    '"Rynek, ""A"""': ('Rynek, "A"', None),
    '"Rynek\n\nA"': ("Rynek\n\nA", None),
    'Rynek 5"': ('Rynek 5"', None),
    '"Rynek': (None, "unclosed quote"),
    '"Ry"nek': (None, "text after a closing quote"),
    '"Ry "n" ek"': (None, "text after a closing quote"),
    "Rynek,A": (None, "8 fields, expected 7"),
    "Pl\udcffc": (None, None),
    "Pl\0c": (None, None),
    "Pl\0c,A": (None, "bytes that are not text"),
    None: (None, "6 fields, expected 7"),
}


@given(
    st.lists(st.sampled_from(list(KINDS)), max_size=12),
    st.sampled_from([1, 300, 10**6]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_a_bad_row_costs_that_row_wherever_blocks_end(
    read, monkeypatch, kinds, block_bytes, line_end
):
    monkeypatch.setattr(text, "BLOCK_BYTES", block_bytes)
    content, expected = f"{HEADER}\n", []
    for kind in ["Rynek", *kinds]:
        expected.append((content.count("\n") + 1, *KINDS[kind]))
        content += ROW.format(1, kind).replace(",None", "") + "\n"

    rows = read("wroclaw_wrm", content.replace("\n", line_end).encode(errors="surrogateescape"))

    found = rows.select("line", rows["end_station_id"].str.replace_all("\r", ""), "malformed")
    assert found.rows() == expected


def test_a_broken_byte_does_not_turn_utf8_into_the_code_page(read):
    rows = read("wroclaw_wrm", CLEAN.encode().replace(b"1,602", b"1,6\xe902"))
    assert rows["start_station_id"].to_list() == [None, "Dworzec Główny", "Dworzec Główny"]


def test_a_bad_first_row_of_a_file_without_a_header_costs_that_row(read):
    row = "2024-10-17 03:00:00,A,2024-10-17 04:00:00,B,00:36:30,2024-10-17\n"
    assert read("taipei_youbike", row[:21] + "\n" + row)["malformed"].to_list() == [
        "2 fields, expected 6",
        None,
    ]


def test_a_file_without_a_header(pieces):
    row = "2024-11-15 19:00:00,關渡宮,2024-11-15 22:00:00,東豐公園,02:31:12,電輔車,2024-11-15\n"
    [batch] = pieces("taipei_youbike", row.encode("cp950"))
    assert batch.part.layout == "cols7_headerless"
    assert batch.rows.select("line", "end_station_id", "is_electric").rows() == [
        (1, "東豐公園", True)
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        (" \n\n", "it is empty"),
        ("when,whence\n1,2\n", r"its columns \(when, whence\) fit no layout of wroclaw_wrm"),
        (
            CLEAN.replace("Data zwrotu", "Koniec"),
            "lacks the columns Data zwrotu and has the unknown Koniec",
        ),
        (
            CLEAN.replace("trwania", "trwania,data_zwrotu"),
            "more than one column is called Data zwrotu",
        ),
        (CLEAN.removeprefix(HEADER), "it has no header"),
        (ROW.format(0, "Rynek") + "\n" + CLEAN, "line 1 looks like a trip"),
        (bytes(range(256)) * 9, "it is damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "old or password-protected Excel"),
        (HEADER + "\n" + "x" * (5 << 20) + "\n", "line's length is over the limit of 4 MB"),
        ("x" * (5 << 20), "line's length is over the limit of 4 MB"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_an_unreadable_file_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read("wroclaw_wrm", content)


def test_a_damaged_header_does_not_fall_back_to_a_layout_without_ids(read, csv_of):
    content = csv_of("toronto", "snake_2018", {}).replace("to_station_id", "dock")
    with pytest.raises(UnreadableFileError, match="lacks the columns to_station_id"):
        read("toronto", content)
