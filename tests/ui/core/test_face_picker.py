import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from narrator_desk.campaign import fights
from narrator_desk.campaign.players.creature_faces import true_face
from narrator_desk.model.faces import COLOURS, Face, glyphs
from narrator_desk.resource_paths import resource
from narrator_desk.ui.kit.icons import outline
from narrator_desk.ui.kit.theme import FACE_COLOURS
from tests.fixtures.mythlight_fight import npc

BUTTON = "Change the glyph, colour or portrait"


def two_ghouls(narrator):
    narrator.desk.do("Add", lambda draft: fights.add(draft, npc("Ghoul"), 2))
    narrator.settle()
    narrator.select("Ghoul 1")
    narrator.dock("Creature").raise_()
    narrator.settle()


def test_every_icon_is_in_the_fonts_and_every_colour_in_the_theme(qapp):
    conditions = json.loads(resource("tokens", "conditions.json").read_bytes()).values()
    used = [(e.icon, e.colour) for e in glyphs().values()] + [(*e.values(),) for e in conditions]
    assert not [icon for icon, _ in used if outline(icon).isEmpty()]
    assert {colour for _, colour in used} == set(COLOURS) == set(FACE_COLOURS)


def test_two_clicks_change_a_glyph_or_a_colour_and_undo_takes_it_back(narrator):
    two_ghouls(narrator)
    narrator.click(BUTTON)
    grid = QApplication.activePopupWidget().grid
    dragon = grid.visualItemRect(grid.item(0)).center()
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=dragon)
    narrator.click(BUTTON)
    QApplication.activePopupWidget().swatches["gold"].click()
    narrator.settle()
    faces = [true_face(narrator.desk.documents, narrator.named(f"Ghoul {n}")) for n in (1, 2)]
    assert faces == [Face("fa6s.dragon", "gold"), Face("mdi6.emoticon-dead", "green")]
    narrator.desk.undo()
    assert (narrator.named("Ghoul 1").glyph, narrator.named("Ghoul 1").colour) == ("dragon", "")


def test_a_glyph_is_chosen_for_all_who_are_selected_by_typing(narrator):
    two_ghouls(narrator)
    narrator.select("Ghoul 2", Qt.KeyboardModifier.ControlModifier)
    narrator.command("Token glyph, colour or portrait…")
    search = QApplication.activePopupWidget().search
    QTest.keyClicks(search, "zzz\r")
    assert narrator.named("Ghoul 1").glyph == ""
    search.clear()
    QTest.keyClicks(search, "vamp\r")
    assert [narrator.named(f"Ghoul {n}").glyph for n in (1, 2)] == ["bat", "bat"]
