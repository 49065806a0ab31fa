"""A file far past a limit is refused by name before it is taken apart."""

import io
import json
import time
import tracemalloc
import zipfile

import pytest

from narrator_desk.exchange import import_formats
from narrator_desk.refusal import Refusal
from tests.fixtures import workbooks
from tests.spoiled import zipped


def vtt(**lists):
    return json.dumps({"resolution": {"map_size": {"x": 9, "y": 9}}, **lists})


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (lambda: "Rat\n" * 500_001, "500,000 lines"),
        (lambda: "a,b\nc" + "," * 10_000_000, "10,000,000 cells"),
        (lambda: json.dumps({"formula": "1d6", "results": [{}] * 100_001}), "100,000 rows"),
        (lambda: vtt(line_of_sight=[[{}] * 100_002]), "100,000 walls"),
        (lambda: vtt(lights=[{"position": {}, "range": 1}] * 2001), "2,000 lights"),
    ],
)
def test_a_file_past_a_limit_is_refused_in_little_memory(text, limit):
    data = text().encode()
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=limit):
            import_formats.read(data, "File")
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()


def test_a_workbook_is_measured_as_it_unpacks(monkeypatch):
    with zipfile.ZipFile(file := io.BytesIO(workbooks.xlsx("Finds", [["Rat"]])), "a") as book:
        book.writestr("xl/sharedStrings.xml", " " * 2_000_000, zipfile.ZIP_DEFLATED)
    monkeypatch.setattr("narrator_desk.limits.FILE_BYTES", 1_000_000)
    with pytest.raises(Refusal, match="up to 1 MB"):
        import_formats.read(file.getvalue(), "File")


def test_a_workbook_whose_only_cell_is_in_the_far_corner_is_refused():
    with zipfile.ZipFile(io.BytesIO(workbooks.xlsx("Finds", [["Rat"]]))) as book:
        parts = {n: book.read(n).replace(b'"A1"', b'"XFD1048576"') for n in book.namelist()}
    with pytest.raises(Refusal, match="10,000,000 cells"):
        import_formats.read(zipped(parts), "File")


@pytest.mark.parametrize(
    ("workbook", "near", "far"),
    [
        (workbooks.xlsx, b'"A2"', b'"XFD1048576"'),
        (workbooks.xlsx, b'"A2"', b'"XFD6000"'),
        (
            workbooks.ods,
            b"</table:table-row><table:table-row>",
            b'</table:table-row><table:table-row table:number-rows-repeated="6000"/>'
            b'<table:table-row><table:table-cell table:number-columns-repeated="16000"/>',
        ),
    ],
)
def test_a_stray_cell_is_refused_before_room_is_made_for_it(monkeypatch, workbook, near, far):
    with zipfile.ZipFile(io.BytesIO(workbook("Finds", [["Rat"], ["Stray"]]))) as book:
        parts = {name: book.read(name).replace(near, far) for name in book.namelist()}
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    with pytest.raises(Refusal, match=r"10,000,000 cells\. Look for a stray cell .* “Finds”"):
        import_formats.read(zipped(parts), "File")


@pytest.mark.parametrize(
    "text",
    [
        "# A" + " " * 50_000 + "b\n\n1. Rat\n2. Bat\n",
        "," * 20_000 + "d2,Find\n" + "," * 20_000 + "1,Rat\n" + "," * 20_000 + "2,Bat\n",
        json.dumps({"formula": "1d1", "results": [{"text": "<b>" + " " * 50_000 + "Rat"}]}),
        json.dumps({"formula": "1d1", "results": [{"text": "@a[" * 30_000}]}),
    ],
    ids=["heading", "margin", "spaces", "links"],
)
def test_a_long_run_of_one_mark_takes_no_longer_than_other_text(text):
    start = time.process_time()
    assert import_formats.read(text.encode(), "File").summary()["tables"]
    assert time.process_time() - start < 1
