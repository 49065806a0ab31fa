from threading import Event

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from narrator_desk.exchange import import_formats, packs
from narrator_desk.model.creatures import characters
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.journal import Note
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.ui.features.importing.dialog import ImportDialog
from narrator_desk.ui.features.importing.files_and_clipboard import import_mime
from tests.fixtures.web_sheets import april, july
from tests.ui.walk.hands import Hands


@pytest.fixture
def drop(tmp_path, qtbot):
    def drop(narrator, *files, wait=True):
        paths = [tmp_path / f"file {number}" for number in range(len(files))]
        for path, data in zip(paths, files, strict=True):
            path.write_bytes(data)
        narrator.drop(paths)
        return shown(narrator, qtbot, wait)

    return drop


def shown(narrator, qtbot, wait=True):
    (preview,) = (each for each in narrator.window.findChildren(ImportDialog) if each.isVisible())
    assert QTest.qWaitForWindowActive(preview)
    qtbot.waitUntil(lambda: not (wait and "Reading" in narrator.reads(preview)))
    narrator.settle()
    return preview


def click_cell(narrator, preview, row, column, choice):
    cells = narrator.find("Cells of the file", preview)
    middle = cells.visualItemRect(cells.item(row, column)).center()
    QTest.mouseClick(cells.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    narrator.pick_from_menu(choice)


def names(narrator):
    return [each.name for each in characters(narrator.desk.documents)]


def test_what_is_imported_opens_in_its_own_pane(narrator, drop):
    note = Note(name="Rumours", text="The ferry is haunted.")
    drop(
        narrator,
        packs.write(DocumentIndex([narrator.desk.documents.campaign, note]), [note], {}.get),
    )
    narrator.press("Return")
    assert narrator.window.workspaces.docks["journal"].in_view
    assert narrator.desk.latest == note


def test_four_sheets_take_one_enter_and_one_undo(narrator, drop):
    party = ["Ann", "<b>Bo</b> & co", "Cy", "Di"]
    preview = drop(narrator, *(april(character_name=name) for name in party))
    assert not preview.isModal()
    assert "<b>Bo</b> & co" in narrator.reads(preview)
    assert names(narrator) == []
    narrator.press("Return")
    assert names(narrator) == party
    assert "Imported Ann" in narrator.window.toast.words.text()
    narrator.press("Ctrl+Z")
    assert names(narrator) == []


def test_several_sheets_are_imported_with_enter(narrator, drop):
    drop(narrator, july(), july(charName="Vi", maxHP_bonus="7"))
    narrator.press("Return")
    creatures, documents = narrator.desk.system.creatures, narrator.desk.documents
    health = [creatures.vitals(documents, each.id).maximum for each in characters(documents)]
    assert health == [18, 25]


def test_a_difference_is_kept_with_a_click(narrator, drop):
    drop(narrator, april())
    narrator.press("Return")
    narrator.click("Movement: 5 → 7", drop(narrator, april(speed_input="7", level_input="3")))
    narrator.press("Return")
    assert (narrator.named("Tam").movement, narrator.named("Tam").level) == (5, 3)


def test_a_bad_file_says_why_and_more_files_join_the_preview(narrator, drop):
    drop(narrator, b"hello", july())
    preview = drop(narrator, april())
    assert "does not know this kind of file" in narrator.reads(preview)
    narrator.click("Leave out file 1", preview)
    narrator.press("Return")
    assert names(narrator) == ["Tam"]


def test_the_other_games_campaign_says_so_and_enter_does_nothing(open_desk, drop):
    narrator = open_desk("simple-attack")
    assert "Tam is a Mythlight character" in narrator.reads(drop(narrator, april()))
    narrator.press("Return")
    assert not narrator.desk.session.done


def test_escape_stops_a_slow_reading(narrator, drop, monkeypatch):
    go_on, finished = Event(), []

    def slowly(path, progress):
        progress(0.5)
        go_on.wait(10)
        progress(1)
        finished.append(path)

    monkeypatch.setattr(import_formats, "read_file", slowly)
    preview = drop(narrator, b"vast", wait=False)
    reading = preview.panels[0].job._running[0].future
    assert "Reading 1 file" in narrator.reads(preview)
    narrator.press("Return", "Escape")
    go_on.set()
    assert reading.exception(10)
    assert (finished, narrator.desk.session.done) == ([], [])


def test_a_sheet_and_a_picture_can_be_pasted(narrator, qtbot):
    picture = QImage(140, 70, QImage.Format.Format_RGB32)
    picture.fill(0)
    clipboard = QApplication.clipboard()
    for copy in lambda: clipboard.setText(april().decode()), lambda: clipboard.setImage(picture):
        copy()
        narrator.press("Ctrl+V")
        shown(narrator, qtbot)
        narrator.press("Return")
    clipboard.clear()
    (map,) = narrator.desk.documents.all(BattleMap)
    assert (names(narrator), map.box.width) == (["Tam"], 2)
    assert narrator.desk.store.asset(map.background.asset).startswith(b"\x89PNG")


def test_copied_cells_are_a_table_and_a_doubtful_line_can_be_kept(narrator, qtbot):
    cells = QMimeData()
    cells.setText("Item\tWorth\nCrown\tuntold\nRope\t5\nLamp\t12\n")
    cells.setImageData(QImage(9, 9, QImage.Format.Format_RGB32))
    import_mime(narrator.desk, cells)
    click_cell(narrator, shown(narrator, qtbot), 1, 0, "Line 2: Row")
    narrator.click("Import", shown(narrator, qtbot))
    assert [row.text[:4] for row in narrator.named("Pasted").rows] == ["Crow", "Rope", "Lamp"]


def test_a_click_makes_a_column_the_weights_and_the_preview_follows(narrator, drop):
    preview = drop(narrator, b"Sound,Often,Note\nCreak,3,loud\nDrip,1,faint\n")
    click_cell(narrator, preview, 1, 1, "Column B: Weight")
    click_cell(narrator, preview, 1, 2, "Column C: Left out")
    assert "1–3   Creak\n4   Drip" in narrator.reads(preview)
    narrator.click("Import", preview)
    assert [(row.text, row.weight) for row in narrator.named("file 0").rows] == [
        ("Creak", 3),
        ("Drip", 1),
    ]


def test_the_keys_change_a_reading_and_enter_still_imports(narrator, drop):
    preview = drop(narrator, "Bête,Humeur\nLoup,Affamé\nOurs,Fâché\n".encode("cp1252"))
    assert "Line 1 is taken for a row, but may be headings." in narrator.reads(preview)
    narrator.find("Cells of the file", preview).setFocus()
    narrator.press("Space")
    narrator.pick_from_menu("Line 1: Heading")
    assert "may be headings" not in narrator.reads(preview)
    QTest.keyClick(narrator.find("Cells of the file", preview), Qt.Key.Key_Return)
    assert [row.text for row in narrator.named("file 0").rows] == ["Loup | Affamé", "Ours | Fâché"]


def test_lines_can_be_left_whole(narrator, drop):
    preview = drop(narrator, b"Tall,thin,grey\nShort,stout,red\n")
    narrator.choose("Split at", "Nothing", preview)
    narrator.click("Import", preview)
    assert narrator.named("file 0").rows[0].text == "Tall,thin,grey"


def test_a_statblock_that_is_imported_is_shown_in_the_bestiary(narrator, drop):
    ogre = narrator.desk.system.creatures.new_npc("Ogre")
    drop(
        narrator,
        packs.write(DocumentIndex([narrator.desk.documents.campaign, ogre]), [ogre], {}.get),
    )
    narrator.press("Return")
    assert narrator.window.workspaces.docks["bestiary"].in_view


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_double_click_imports_once(narrator, drop):
    button = narrator.find("Import", drop(narrator, b"d6,Find\n1-3,A boot\n4-6,A coin\n"))
    Hands().double_click(button, button.rect().center())
    assert len(narrator.desk.session.done) == 1


def test_nothing_is_imported_if_the_backup_before_it_fails(narrator, drop, monkeypatch):
    preview, store = drop(narrator, april()), narrator.desk.store
    with monkeypatch.context() as patch:
        patch.setattr(store, "back_up_now", lambda _: patch.setattr(store, "backup_error", "Full."))
        narrator.press("Return")
    assert "Nothing was imported. Full." in narrator.reads(preview)
    assert names(narrator) == []
    narrator.press("Return")
    assert names(narrator) == ["Tam"]
