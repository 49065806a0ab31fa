import json

import pytest

from narrator_desk.exchange import import_formats
from narrator_desk.exchange.file_reading import decode_text

FILES = {
    "a sheet": "sheets/april/01-fighter-l3.json",
    "a catalogue": "catalogues/april/species.json",
    "a dungeon": "maps/blightfist_chapel.json",
    "a map": "maps/alchemist_cave_no_image.dd2vtt",
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", FILES)
def test_json_that_an_editor_has_saved_again_reads_the_same(real_files, kind, encoding):
    escaped = json.dumps(json.loads((real_files / FILES[kind]).read_bytes()))
    text = escaped.replace(" the ", " thé ")
    clean = import_formats.read(text.encode(), "File").summary()
    read = import_formats.read(text.encode(encoding), "File").summary()
    if encoding == "cp1252" and not text.isascii():
        assert "not Unicode" in read["notices"].pop(0)
    assert read == clean


SHORT = ["Épée\nÀ", "Über\nRain’s £5\nÞórr", "“Inn”\n½"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", SHORT)
def test_a_short_file_of_unicode_keeps_its_accents_with_no_notice(text, encoding):
    assert decode_text(text.encode(encoding)) == (text, "")


@pytest.mark.parametrize("text", SHORT)
def test_a_file_too_short_to_be_sure_of_names_the_encoding_that_it_was_read_in(text):
    read, notice = decode_text(text.encode("cp1252"))
    named = notice.partition("read as ")[2].partition(". ")[0]
    assert read == text.encode("cp1252").decode(named)


@pytest.mark.parametrize(
    ("results", "encoding", "name"),
    [
        ("Żołnierz Źrebię Złodziej Pająk", "cp1250", "Windows-1250"),
        ("Медведь Купец Дождь Стражник", "cp1251", "Windows-1251"),
        ("士兵 狼群 商人的马车 强盗", "gbk", "GB18030"),
        ("Épée Fée Château Bête", "mac_roman", "MacRoman"),
        ("Räuber Bär Wölfe Händler", "cp1252", "Windows-1252"),
    ],
)
def test_a_table_in_an_old_encoding_is_read_with_a_notice(results, encoding, name):
    text = "".join(f"{n};{word}\r\n" for n, word in enumerate(results.split(), 1))
    read = import_formats.read(text.encode(encoding), "File").summary()
    assert [row["text"] for row in read["tables"][0]["rows"]] == results.split()
    assert f"was read as {name}." in read["notices"][0]


def test_an_accent_at_the_end_of_a_long_file_is_noticed():
    assert decode_text(b"Wolf\n" * 100_000 + "Épée brisée".encode("cp1252")).notice


def test_a_letter_and_its_accent_are_one():
    assert decode_text("Cafe\u0301".encode()).text == "Caf\xe9"
