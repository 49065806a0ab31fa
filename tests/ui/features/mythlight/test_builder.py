"""Making a character and levelling it up, by clicks and keys."""

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from narrator_desk.campaign import document_edits
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.enums import Feat
from narrator_desk.ui.core.widgets.catalogue_picker import MultiPicker
from narrator_desk.ui.features.mythlight.character_builder.window import CharacterBuilder
from narrator_desk.ui.kit.item_list import ItemList
from tests.fixtures.mythlight_fight import hero
from tests.ui.walk.hands import Hands


def opened(narrator):
    (builder,) = (
        each for each in narrator.window.findChildren(CharacterBuilder) if each.isVisible()
    )
    assert QTest.qWaitForWindowActive(builder)
    return builder


def take(narrator, *names):
    """With the keyboard in a step's search."""
    for name in names:
        narrator.press("Ctrl+A")
        narrator.type(name)
        narrator.press("Return", "Return", "Shift+Tab")


def test_a_character_is_made_step_by_step_and_undone_at_once(narrator):
    narrator.order("Create a character")
    builder = opened(narrator)
    narrator.type("Ada")
    assert "6 attribute points, 4 feat points, 2 trait points" in narrator.reads(builder)
    narrator.press("Return")
    narrator.type("dwarf")
    narrator.press("Return")
    assert "Immune to Poison" in narrator.reads(builder)
    narrator.press("Return")
    narrator.type("ironwarden")
    narrator.press("Return", "Return")
    narrator.click("Back", builder)
    narrator.press("Ctrl+A", "Backspace", "Return", "Return")
    assert "Dwarf · Ironwarden" in narrator.reads(builder)
    narrator.fill("Body points", 3, builder)
    assert "⚠ An attribute takes at most 2 points" in narrator.reads(builder)
    narrator.press("Down")
    narrator.click("Brawn", builder)
    assert "1 attribute point, 3 feat points" in narrator.reads(builder)

    narrator.click("Next", builder)
    take(narrator, "Twice as Quick")
    assert "⚠ Twice as Quick needs Level 6." in narrator.reads(builder)
    narrator.click("Twice as Quick ×", builder)
    narrator.fill("Search traits", "", builder)
    take(narrator, "Light Fingers", "Zither")
    narrator.click("Back", builder)
    narrator.fill("Skill points", 1, builder)
    narrator.click("Gear", builder)
    narrator.click("Usual gear", builder)
    assert "⚠" not in narrator.reads(builder)
    narrator.click("Create", builder)

    ada = narrator.named("Ada")
    assert "Ada begins with Body +4, Skill +2, Mind −1, Style +0: Health 7" in narrator.log()
    assert [each.name for each in (*ada.traits, *ada.gear, ada.armor)] == [
        *("Path: Immovable Guard", "Stone-Enduring"),
        *("Light Fingers", "Zither", "Lockpicks", "Ring coat"),
    ]
    narrator.sit_down()
    narrator.press("Ctrl+Z")
    assert not narrator.desk.documents.lookup(ada.id)


def test_a_level_shows_what_changes_and_survives_closing_the_window(narrator):
    ada = hero("Ada", health=None, level=2, caster=True)
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, ada))
    narrator.order("Level up")
    narrator.pick_from_menu("Level up Ada")
    narrator.click("Brawn", opened(narrator))
    narrator.press("Escape")
    narrator.desk.open(ada)
    narrator.click("Level up…", narrator.pane("Sheet"))
    builder = opened(narrator)
    for change in "Health</b> 2 → 6", "Mana</b> 2 → 4", "Spells up to level</b> 1 → 2":
        assert change in narrator.reads(builder)
    narrator.click("Level up", builder)
    assert figures.feat(narrator.desk.documents, narrator.named("Ada"), Feat.BRAWN).value == 1
    assert "Ada unlocks level 2 spells." in narrator.log()


def test_the_window_closes_when_its_character_is_gone(narrator):
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, hero("Ada")))
    narrator.desk.select([narrator.named("Ada").id])
    narrator.order("Level up")
    builder = opened(narrator)
    narrator.desk.undo()
    assert not builder.isVisible()


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_double_click_levels_up_once_and_makes_nobody_new(narrator):
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, hero("Ada")))
    narrator.desk.select([narrator.named("Ada").id])
    narrator.order("Level up")
    button = narrator.find("Level up", opened(narrator))
    Hands().double_click(button, button.rect().center())
    assert [step.name for step in narrator.desk.session.done] == ["Add", "Level up Ada"]


def resumed(narrator):
    narrator.command("Create a character…")
    return narrator.find("Name", opened(narrator)).text()


def test_choices_outlast_quitting(narrator):
    narrator.order("Create a character")
    narrator.fill("Name", "Ada", opened(narrator))
    narrator.click("Traits", opened(narrator))
    take(narrator, "Long Legs")
    folder = narrator.desk.store.folder
    narrator.window.close()
    narrator.shell.open(folder)
    narrator.sit_down()
    assert resumed(narrator) == "Ada"
    assert "Long Legs" in narrator.reads(opened(narrator))


@pytest.mark.parametrize("button", ["Cancel", "Create"])
def test_undo_brings_back_the_choices(narrator, button):
    narrator.order("Create a character")
    narrator.fill("Name", "Ada", opened(narrator))
    narrator.click(button, opened(narrator))
    assert resumed(narrator) == ""
    narrator.desk.undo()
    assert narrator.find("Name", opened(narrator)).text() == "Ada"
    narrator.desk.undo()
    assert not narrator.desk.session.done


def test_a_step_opens_with_its_first_number_ready_to_be_typed_over(narrator):
    narrator.order("Create a character")
    builder = opened(narrator)
    narrator.click("Path", builder)
    narrator.press("Return", "Return")
    narrator.type("2")
    assert "Health</b> 3" in narrator.reads(builder)


def test_a_july_character_is_made_at_level_3_from_one_path(narrator):
    narrator.desk.do("July", lambda draft: draft.put(replace(draft.campaign, edition="july")))
    narrator.order("Create a character")
    builder = opened(narrator)
    narrator.type("Ada")
    narrator.fill("Level", 3, builder)
    assert "6 feat points" in narrator.reads(builder)
    narrator.click("Attributes", builder)
    narrator.fill("Might points", 2, builder)
    narrator.click("Traits", builder)
    picker = builder.findChild(MultiPicker)

    def listed():
        return {row[2].name for row in picker.list.rows}

    assert {"Human: Adaptive Soul", "Riposte", "Absorb Soul"} <= listed()
    assert not {"Dinqui: Heavy Flight", "Duelist Breakpoint 1", "Arcane Spellcaster"} & listed()
    narrator.click("Can take now", builder)
    assert "Absorb Soul" not in listed()
    narrator.find("Path", picker).edited.emit("Duelist")
    assert all("Duelist" in row[2].paths for row in picker.list.rows)
    narrator.fill("Search traits", "", builder)
    take(narrator, "Precision Form", "Duelist Technique", "Riposte")
    narrator.press("Ctrl+A", "Backspace")
    assert {row[2].cost for row in picker.list.rows if row[0][0] != "✓"} == {1}
    narrator.click("Create", builder)
    ada = narrator.named("Ada")
    assert (ada.level, ada.feats) == (3, {Feat.MIGHT: 2})
    assert "Duelist Breakpoint 1" in [each.name for each in ada.traits]


def test_a_search_also_finds_what_is_written_under_a_name(narrator):
    narrator.order("Create a character")
    builder = opened(narrator)
    narrator.click("Spells", builder)
    narrator.fill("Search spells", "cantrip", builder)
    (listed,) = (each for each in builder.findChildren(ItemList) if each.isVisible())
    found = listed.rows[:-1]
    assert len(found) > 10
    assert {spell.level for _, _, spell in found} == {0}
