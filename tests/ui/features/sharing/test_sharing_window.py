import math
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from msgspec.structs import replace
from PySide6 import QtPrintSupport
from PySide6.QtCore import Qt
from PySide6.QtGui import QPdfWriter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from narrator_desk.exchange import campaign_zip, packs
from narrator_desk.grid.tiles import centre
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.store.folder import write_new
from narrator_desk.ui.core.save_as import ExportJob
from narrator_desk.ui.features.sharing.dialog import ShareDialog
from narrator_desk.ui.kit import dialogs, sliced_task
from tests.fixtures.manor import IMAGES, manor
from tests.ui.narrator import LEFT, Narrator


@pytest.fixture(autouse=True)
def all_at_once(monkeypatch):
    monkeypatch.setattr(sliced_task, "FIRST_SLICE", math.inf)


@pytest.fixture
def page_by_page(all_at_once, monkeypatch):
    monkeypatch.setattr(sliced_task, "FIRST_SLICE", 0)
    monkeypatch.setattr(sliced_task, "SLICE", 0)


@pytest.fixture
def at_the_manor(shell, tmp_path):
    write_new(tmp_path / "manor", manor(), IMAGES.get)
    shell.open(tmp_path / "manor")
    narrator = Narrator(shell)
    narrator.sit_down()
    return narrator


@pytest.fixture
def saved(monkeypatch, tmp_path):
    """Takes the name that the desk proposes, in a folder of its own."""
    (folder := tmp_path / "saved").mkdir()

    def answer(parent, title, start, kinds):
        return str(folder / Path(start).name), kinds

    monkeypatch.setattr(QFileDialog, "getSaveFileName", answer)
    return folder


@pytest.fixture
def campaign_file(tmp_path):
    path = tmp_path / "Sent.narrator"
    path.write_bytes(campaign_zip.write_zip(campaign_zip.ZipKind.CAMPAIGN, manor(), IMAGES.get))
    return path


def sharing(narrator, command="Print or share…", name=None):
    narrator.command(command)
    narrator.settle()
    dialog = narrator.window.findChild(ShareDialog)
    if name:
        narrator.click("Tick none", dialog)
        narrator.fill("Search", name, dialog)
        narrator.press("Return")
    return dialog


def test_the_party_sheet_is_previewed_and_saved(at_the_manor, saved, pages):
    dialog = sharing(at_the_manor, "Print the party sheet…")
    previewed = len(dialog.preview.pages)
    at_the_manor.click("Save as PDF…", dialog)
    assert len(pages(saved / "Party sheet (narrator’s copy).pdf")) == previewed
    assert "Saved Party sheet (narrator’s copy).pdf" in dialog.status.text()


@pytest.fixture
def saving_a_map(at_the_manor, page_by_page, saved, qtbot):
    dialog = sharing(at_the_manor, name="Lair of")
    at_the_manor.choose("Copy", "The narrator’s", dialog)
    qtbot.waitUntil(lambda: bool(dialog.preview.pages))
    at_the_manor.find("Save as PDF…", dialog).click()
    assert not any(saved.iterdir())
    yield dialog
    for delivery in list(ExportJob.under_way):
        delivery.close()


def test_a_long_pdf_is_finished_while_play_goes_on(at_the_manor, saving_a_map, saved, pages, qtbot):
    previewed, said = len(saving_a_map.preview.pages), []
    at_the_manor.desk.said.connect(said.append)
    saving_a_map.close()
    at_the_manor.desk.do("Delete", lambda draft: draft.remove("shop"))
    qtbot.waitUntil(lambda: bool(said))
    (path,) = saved.iterdir()
    assert said == [f"Saved {path.name} in {saved}."]
    assert len(pages(path)) == previewed


def test_a_long_pdf_is_finished_after_the_desk_is_closed(at_the_manor, saving_a_map, saved, qtbot):
    at_the_manor.window.close()
    qtbot.waitUntil(lambda: not ExportJob.under_way)
    assert [path.suffix for path in saved.iterdir()] == [".pdf"]


def test_a_pdf_that_is_stopped_leaves_no_file(at_the_manor, saving_a_map, saved):
    (delivery,) = ExportJob.under_way
    while "Page 2 of" not in at_the_manor.reads(delivery):
        QApplication.processEvents()
    at_the_manor.find("Stop", delivery).click()
    for _ in saving_a_map.preview.pages:
        at_the_manor.settle()
    assert not any(saved.iterdir())


def test_old_pages_cannot_be_printed_while_new_ones_are_set_out(at_the_manor, saving_a_map):
    saving_a_map.choose(["shop"])
    assert "Setting out page 1" in at_the_manor.reads(saving_a_map)
    assert not at_the_manor.find("Print…", saving_a_map).isEnabled()


def test_a_click_anywhere_on_a_row_or_the_space_bar_ticks_it(at_the_manor):
    dialog = sharing(at_the_manor, name="Chandler")
    rows = dialog.picker.list
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(rows.item(0)).center())
    assert "Tick what you want" in at_the_manor.reads(dialog)
    at_the_manor.press("Space")
    assert rows.item(0).checkState() == Qt.CheckState.Checked
    assert dialog.status.text() == "1 page: Chandler, for the players."


def test_a_name_that_no_file_can_have_is_made_into_one(at_the_manor, saved):
    dialog = sharing(at_the_manor, name="Mayor <b>")
    at_the_manor.click("Save as ▾", dialog)
    at_the_manor.pick_from_menu("Markdown, narrator’s copy…")
    assert [path.name for path in saved.iterdir()] == ["Mayor b Orc b & co (narrator’s copy).md"]


def test_a_file_that_has_no_players_copy_is_offered_as_the_narrators(at_the_manor):
    dialog = sharing(at_the_manor, name="Lair of")
    at_the_manor.click("Save as ▾", dialog)
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()] == [
        "PNG picture…",
        "Pack for another campaign, narrator’s copy…",
        "Universal VTT map, narrator’s copy…",
    ]
    menu.close()


@pytest.mark.parametrize(
    ("name", "file"),
    [("Lair of", "Map.pdf"), ("Mayor <b>", "Handout.pdf"), ("Chandler", "Price list.pdf")],
)
def test_the_players_copy_comes_first_under_a_name_that_tells_nothing(
    at_the_manor, saved, name, file
):
    at_the_manor.click("Save as PDF…", sharing(at_the_manor, name=name))
    assert [path.name for path in saved.iterdir()] == [file]
    assert "mayor" not in (saved / file).read_bytes().decode("latin-1").lower()


def test_the_window_tells_of_secret_doors_that_went_as_walls(at_the_manor, saved):
    dialog = sharing(at_the_manor, name="Lair of")
    at_the_manor.click("Save as ▾", dialog)
    at_the_manor.pick_from_menu("Universal VTT map, narrator’s copy…")
    assert "1 secret door went as solid wall" in dialog.status.text()


@pytest.mark.parametrize("by_keys", [False, True])
def test_the_window_asks_where_the_party_comes_in(at_the_manor, by_keys):
    desk = at_the_manor.desk
    desk.do("Unmark", lambda draft: draft.put(replace(draft.lookup("hall"), entrances=())))
    dialog = sharing(at_the_manor, name="Lair of")
    assert "Where does the party come into Lair of the mayor?" in at_the_manor.reads(dialog)
    assert not at_the_manor.find("Print…", dialog).isEnabled()
    if by_keys:
        dialog.entrance.setFocus()
        at_the_manor.press("Left", "Up", "Return")
    else:
        void, floor = (dialog.entrance.camera.pixel(centre(at)) for at in ((14, 6), (7, 3)))
        QTest.mouseClick(dialog.entrance, LEFT, pos=void.toPoint())
        assert dialog.status.text() == "That is outside the rooms. Click the floor."
        QTest.mouseClick(dialog.entrance, LEFT, pos=floor.toPoint())
    assert [(each.x, each.y) for each in desk.documents.lookup("hall").entrances] == [(7, 3)]
    assert dialog.preview.pages
    assert dialog.entrance.isHidden()


def test_the_preview_follows_the_campaign(at_the_manor, qtbot):
    dialog = sharing(at_the_manor, name="Chandler")
    at_the_manor.desk.do("Delete", lambda draft: draft.remove("shop"))
    qtbot.waitUntil(lambda: not dialog.preview.pages)
    assert not at_the_manor.find("Print…", dialog).isEnabled()


def test_the_printer_gets_the_pages_of_the_preview(at_the_manor, monkeypatch, tmp_path):
    class Printer(QPdfWriter):
        """A real one would ask this computer's print service for its printers."""

        PrinterMode = QtPrintSupport.QPrinter.PrinterMode

        def __init__(self, mode):
            super().__init__(str(tmp_path / "printed.pdf"))
            self.setFullPage = Mock()

    monkeypatch.setattr(QtPrintSupport, "QPrinter", Printer)
    monkeypatch.setattr(QtPrintSupport, "QPrintDialog", Mock())
    dialog = sharing(at_the_manor, name="Lair of")
    at_the_manor.choose("Copy", "The narrator’s", dialog)
    at_the_manor.click("Print…", dialog)
    printed = (tmp_path / "printed.pdf").read_bytes()
    assert printed.count(b"/Type /Page\n") == len(dialog.preview.pages) > 1


def test_a_saved_campaign_dropped_on_the_window_opens_as_a_new_one(at_the_manor, saved):
    desk = at_the_manor.desk
    desk.run("save campaign")
    at_the_manor.drop(saved.iterdir())
    assert at_the_manor.desk.store.folder != desk.store.folder
    assert {e.id: e for e in at_the_manor.desk.documents} == {e.id: e for e in desk.documents}


def test_the_desk_starts_on_a_campaign_file(shell, campaign_file):
    assert shell.start(campaign_file)
    assert shell.window.desk.documents.lookup("plan")
    assert campaign_file.resolve() not in shell.settings.recent


def test_a_damaged_campaign_file_leaves_the_open_campaign_open(
    narrator, campaign_file, monkeypatch
):
    campaign_file.write_bytes(campaign_file.read_bytes()[:900])
    told, desk = [], narrator.desk
    monkeypatch.setattr(dialogs, "choose", lambda parent, message, *ways: told.append(message))
    narrator.drop([campaign_file])
    assert "not copied whole" in told[0]
    assert narrator.desk is desk


def test_a_pack_opened_by_the_system_is_previewed_imported_and_undone(narrator, tmp_path):
    index = DocumentIndex(manor().documents)
    (path := tmp_path / "Loot.narratorpack").write_bytes(
        packs.write(index, [index.lookup("loot")], IMAGES.get)
    )
    narrator.shell.open(path)
    preview = narrator.import_preview()
    assert "A pack of 2 tables" in narrator.reads(preview)
    narrator.click("Import", preview)
    assert narrator.desk.documents.lookup("gems")
    narrator.desk.undo()
    assert not narrator.desk.documents.lookup("gems")


def test_the_systems_request_to_open_a_file_is_heard():
    script = """
from PySide6.QtGui import QFileOpenEvent
from narrator_desk.ui.shell.app import Application
app = Application([])
app.file_opened.connect(print)
app.sendEvent(app, QFileOpenEvent("sent.narrator"))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "sent.narrator\n"
