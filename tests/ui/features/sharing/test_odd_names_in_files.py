"""A name is printed and saved as it was typed, and never chooses where a file goes."""

import csv

import pytest
from PySide6.QtGui import QTextLayout
from PySide6.QtWidgets import QFileDialog, QWidget

from narrator_desk.exchange import import_formats
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.store.contents import Contents
from narrator_desk.ui.core.exports import PrintJob
from narrator_desk.ui.core.save_as import ask_where
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.drawing.paper import pages
from narrator_desk.ui.features.sharing import pdf_png_and_pack_exports
from narrator_desk.ui.features.sharing.command_line_export import save
from tests.fixtures.games import FURNISHED
from tests.fixtures.manor import IMAGES
from tests.odd_names import ODD, garbled, odd_campaign


def job_for(rules, *ids):
    index = DocumentIndex(documents := odd_campaign(rules))
    chosen = [*map(index.lookup, ids)]
    return PrintJob(Contents(documents), IMAGES.get, chosen, fitted=True)


@pytest.mark.parametrize("rules", FURNISHED)
def test_a_pdf_has_every_name_as_typed(qapp, rules, tmp_path, pages):
    save(job_for(rules, "plan", "campaign"), path := tmp_path / "all.pdf")
    text = pages(path)
    assert "".join(text).count("=../<b>Zq</b> Am&pq") > 20
    assert garbled(text) == []


@pytest.mark.parametrize("extension", [".csv", ".md"])
def test_a_table_comes_back_from_its_file_under_the_same_names(tmp_path, extension):
    save(job := job_for("mythlight", "loot"), path := tmp_path / f"table{extension}")
    (table,) = import_formats.read_file(path).summary()["tables"]
    assert table["name"] == job.chosen[0].name
    assert f"{ODD}Gems" in table["rows"][1]["text"]


def test_no_cell_of_a_csv_file_is_a_formula(tmp_path):
    save(job_for("mythlight", "loot"), path := tmp_path / "table.csv")
    cells = [cell for row in csv.reader(path.read_text("utf-8-sig").splitlines()) for cell in row]
    assert cells[0].startswith(f"'{ODD}")
    assert [cell for cell in cells if cell.startswith(("=", "@"))] == []


def test_the_file_name_that_is_offered_stays_in_its_folder(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda parent, title, start, kinds: [start])
    (settings := Settings()).put("export_folder", str(tmp_path))
    path = ask_where(QWidget(), settings, pdf_png_and_pack_exports.PDF, ODD)
    assert (path.parent, path.suffix) == (tmp_path, ".pdf")
    assert set(path.name).isdisjoint('<>:"/\\|?*')


def glyphs_on_paper(text):
    layout = QTextLayout(text, pages.font(12, words=text))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return [glyph for run in layout.glyphRuns() for glyph in run.glyphIndexes()]


def test_arabic_letters_are_joined_but_a_typed_arrow_stays_as_typed(qapp):
    assert glyphs_on_paper("a->b") == [glyphs_on_paper(letter)[0] for letter in "a->b"]
    if glyphs_on_paper("ب") == [0]:
        pytest.skip("No font here has Arabic")
    assert len(set(glyphs_on_paper("ببب"))) == 3
