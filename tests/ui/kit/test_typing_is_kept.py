"""Nothing that was typed lives only in a widget."""

import re
from itertools import count

import msgspec
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit

from narrator_desk.model.creatures import characters
from narrator_desk.model.documents import by_name
from narrator_desk.model.shops import Shop
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core import available_documents
from narrator_desk.ui.core.feature import pane_for
from narrator_desk.ui.features.mythlight.character_builder.window import (
    CharacterBuilder,
    open_builder,
)
from narrator_desk.ui.kit.editable_grid import EditableGrid
from narrator_desk.ui.shell.first_run.new_campaign import NewCampaign

_NOT_CONTENT = re.compile("Search|Look up|Number of draws|Dice to compare|TV diagonal")


def quit_and_start(narrator):
    folder = narrator.desk.store.folder
    narrator.window.close()
    narrator.shell.start(folder)


def visit_another_campaign(narrator):
    folder = narrator.desk.store.folder
    narrator.shell.create(SYSTEMS["mythlight"], "Another")
    narrator.shell.open(folder)


def change_the_theme(narrator):
    narrator.shell.restyle("theme", "light")


def change_the_text_size(narrator):
    narrator.shell.restyle("text_scale", "110")


def switch_workspace(narrator):
    for name in "Downtime", "Run", "Prepare":
        narrator.click(name)


def open_other_documents(narrator):
    for document in one_of_each_kind(narrator.desk, last=True):
        narrator.desk.open(document)


def close_the_panes(narrator):
    for dock in narrator.window.workspaces.docks.values():
        dock.close()


WAYS_TO_LEAVE = (
    quit_and_start,
    visit_another_campaign,
    change_the_theme,
    change_the_text_size,
    switch_workspace,
    open_other_documents,
    close_the_panes,
)


def leave(narrator, way):
    way(narrator)
    narrator.window.showNormal()
    narrator.window.resize(1366, 768)
    narrator.window.activateWindow()
    assert QTest.qWaitForWindowActive(narrator.window)
    narrator.settle()


def one_of_each_kind(desk, last=False):
    named = sorted(available_documents.named(desk), key=lambda each: each.id, reverse=not last)
    return list({type(each): each for each in named}.values())


def visit(narrator, title, id):
    if id:
        narrator.desk.open(available_documents.lookup(narrator.desk)(id))
    return narrator.pane(title)


def fields_in(pane):
    """Every field that takes words. A table of cells is typed into last, and left open."""
    for field in (*pane.findChildren(QLineEdit), *pane.findChildren(QPlainTextEdit)):
        words = f"{field.accessibleName()} {field.placeholderText()}"
        figures = isinstance(field, QLineEdit) and field.validator()
        usable = field.isVisible() and field.isEnabled() and not field.isReadOnly()
        if usable and not figures and not _NOT_CONTENT.search(words):
            yield field
    for grid in pane.findChildren(EditableGrid):
        if grid.isVisible():
            grid.setFocus()
            grid.go_to(grid.model().rowCount())
            grid.edit(grid.currentIndex())
            yield grid.editor()


def type_into(narrator, field, word):
    narrator.settle()
    narrator.window.activateWindow()
    field.setFocus()
    narrator.settle()
    assert field.hasFocus()
    QTest.keyClicks(field, word)
    narrator.window.activateWindow()
    if suggestions := QApplication.activePopupWidget():
        suggestions.hide()


def everything_in(narrator, pane):
    texts = [field.text() for field in pane.findChildren(QLineEdit) if field.isVisible()]
    return " ".join((*texts, msgspec.json.encode(list(narrator.desk.documents)).decode()))


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_field_of_every_pane_keeps_what_was_typed(open_desk, qtbot, rules):
    narrator, typed, serial = open_desk(rules, None), {}, count()
    narrator.sit_down(1920, 1080)
    narrator.click("Prepare")
    scenes = [(dock.windowTitle(), None) for dock in narrator.window.workspaces.docks.values()]
    scenes += [
        (pane_for(narrator.desk.system, each).title, each.id)
        for each in one_of_each_kind(narrator.desk)
    ]
    opening = {title for title, id in scenes if id} - {"Encounters"}
    for title, id in (scene for scene in scenes if scene[1] or scene[0] not in opening):
        if title not in ("Action", "Players"):
            for field in fields_in(visit(narrator, title, id)):
                if field.isVisible():
                    typed.setdefault((title, id), {})[word := f"q{next(serial)}z"] = (
                        field.accessibleName()
                    )
                    type_into(narrator, field, word)
    assert next(serial) > 60
    for way in WAYS_TO_LEAVE[::-1][:3] + WAYS_TO_LEAVE[:1]:
        leave(narrator, way)
    for scene, words in typed.items():
        # A new window may still be arranging its panes.
        qtbot.waitUntil(lambda scene=scene: visit(narrator, *scene).isVisible())
        kept = everything_in(narrator, visit(narrator, *scene)).lower()
        assert {word: field for word, field in words.items() if word not in kept} == {}, scene


def a_cell(narrator):
    grid = narrator.pane("Shops").stock
    grid.setFocus()
    grid.go_to(999)
    narrator.type("Eel pie")
    return lambda: "Eel pie" in first_shop(narrator).searchable_text()


def a_cell_that_cannot_be_read(narrator):
    grid = narrator.pane("Shops").stock
    grid.setFocus()
    grid.go_to(999)
    narrator.type("Eel pie; worth 3 gu")

    def kept():
        narrator.desk.open(first_shop(narrator))
        cells = narrator.pane("Shops").stock.model()
        return cells.index(cells.rowCount() - 1, 0).data() == "⚠ Eel pie; worth 3 gu"

    return kept


def a_tag(narrator):
    listing = narrator.pane("Shops").list
    dict(filter(None, listing.menu_items(first_shop(narrator))))["Tags…"]()
    narrator.type("fishy")
    return lambda: "fishy" in first_shop(narrator).filing.tags


def an_alias(narrator):
    narrator.desk.open(narrator.named("Ghoul 1"))
    narrator.settle()
    narrator.fill("Players know it as", "Beggar")
    return lambda: narrator.named("Ghoul 1").alias == "Beggar"


def a_name_to_add(narrator):
    narrator.fill("Add a character", "Wren", narrator.pane("Party"))
    return lambda: narrator.click("Prepare") or narrator.pane("Party").name.text() == "Wren"


def the_days_of_a_month(narrator):
    def days():
        boxes = narrator.pane("Calendar").findChildren(QAbstractSpinBox)
        return next(box for box in boxes if box.accessibleName() == "Days")

    narrator.click("Set up", narrator.pane("Calendar"))
    narrator.click("+ Add month", narrator.pane("Calendar"))
    days().setFocus()
    days().selectAll()
    narrator.type("45")
    return lambda: narrator.named("Clock").calendar.months[0].days == 45


def first_shop(narrator):
    return by_name(narrator.desk.documents.all(Shop))[0]


@pytest.mark.parametrize("way", WAYS_TO_LEAVE)
def test_a_field_that_still_has_the_keyboard_is_kept(open_desk, way):
    narrator = open_desk("mythlight", None)
    for begin in (
        a_cell,
        a_cell_that_cannot_be_read,
        a_tag,
        an_alias,
        a_name_to_add,
        the_days_of_a_month,
    ):
        narrator.click("Prepare")
        narrator.desk.open(first_shop(narrator))
        is_kept = begin(narrator)
        leave(narrator, way)
        assert is_kept(), begin.__name__


def test_what_cannot_be_read_waits_with_its_own_document_until_escape(open_desk):
    narrator = open_desk("mythlight", None)
    narrator.click("Prepare")
    first, second = (narrator.named(name) for name in ("Ghoul 1", "Ghoul 2"))
    narrator.desk.open(first)
    sheet = narrator.pane("Sheet")
    written = narrator.find("Damage", sheet).text()
    narrator.fill("Damage", "9999d6", sheet)
    narrator.desk.open(second)
    assert narrator.find("Damage", sheet).text() == written
    narrator.desk.open(narrator.named("Ghoul 1"))
    assert narrator.find("Damage", sheet).text() == "9999d6"
    narrator.press("Esc")
    assert narrator.find("Damage", sheet).text() == "9999"


def test_a_party_pasted_for_a_new_campaign_waits_until_one_is_made(narrator):
    names = ["Ann", "Bo", "Cy", "Di", "Ed"]
    dialog = NewCampaign(narrator.window)
    dialog.show()
    QApplication.clipboard().setText("\n".join(names))
    narrator.find("Character 1", dialog).paste()
    dialog.close()
    dialog = NewCampaign(narrator.window)
    dialog.show()
    narrator.settle()
    dialog.done(dialog.CREATE)
    dialog.bring_party(narrator.desk)
    assert [each.name for each in characters(narrator.desk.documents)] == names
    dialog = NewCampaign(narrator.window)
    dialog.show()
    assert narrator.find("Character 1", dialog).text() == ""
    dialog.close()


def test_a_party_pasted_in_its_pane_makes_a_character_of_each_line(narrator):
    QApplication.clipboard().setText("Ann\nBo\n")
    narrator.fill("Add a character", "", narrator.pane("Party"))
    narrator.press("Ctrl+V", "Return")
    assert [each.name for each in characters(narrator.desk.documents)] == ["Ann", "Bo"]


@pytest.mark.parametrize("way", [quit_and_start, change_the_theme])
def test_the_builder_keeps_a_name(narrator, way):
    def name():
        open_builder(narrator.desk)
        return narrator.find("Name", narrator.window.findChild(CharacterBuilder))

    QTest.keyClicks(name(), "Wren")
    leave(narrator, way)
    assert name().text() == "Wren"


@pytest.mark.parametrize("way", [quit_and_start, change_the_theme, visit_another_campaign])
def test_an_improvised_person_stays_on_offer_until_kept(narrator, way):
    narrator.press("I")
    offered = narrator.reads(narrator.window.banners["improvised"])
    leave(narrator, way)
    assert narrator.reads(narrator.window.banners["improvised"]) == offered
    narrator.click("Keep")
    quit_and_start(narrator)
    assert "improvised" not in narrator.window.banners
