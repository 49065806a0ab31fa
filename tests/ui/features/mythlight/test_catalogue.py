"""The Catalogue pane, the forms of its entries, and the sheets that hold them."""

import json

from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.exchange import import_formats
from narrator_desk.model.rule_language.rules import Modify, always
from narrator_desk.rules.mythlight.enums import Attribute
from tests.fixtures.mythlight_fight import hero, npc


def test_an_imported_spell_is_found_and_given(narrator):
    row = {
        "Name": "Scorch",
        "Range": "6 units",
        "Description": "Deals 2 Fire Damage.",
        "Upcast": "",
    }
    narrator.desk.do("Import", import_formats.read(json.dumps([row]).encode(), "spells").edit)
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, hero("Ada")))
    narrator.press("Ctrl+2")
    narrator.fill("Search", "scorch", narrator.pane("Catalogue"))
    narrator.press("Return")
    narrator.click("Give to ▾")
    narrator.pick_from_menu("Ada")
    (spell,) = narrator.named("Ada").spells
    assert (spell.text, spell.range, spell.rules) == ("Deals 2 Fire Damage.", 6, ())


def test_a_trait_is_written_in_a_form(narrator):
    narrator.press("Ctrl+2")
    narrator.click("New ▾", narrator.pane("Catalogue"))
    narrator.pick_from_menu("Trait")
    narrator.type("Bully")
    sheet = narrator.pane("Sheet")
    narrator.pick("Uses")
    narrator.type("1")
    narrator.click("+ Add step by level")
    narrator.press("Return")
    narrator.pick("+ Add a rule", "A bonus or a penalty")
    narrator.pick("Armor", "Damage dealt")
    narrator.pick("+ while", "My opponent is…", "My opponent is affected by…", "Prone")
    narrator.pick("+1")
    narrator.type("3")
    narrator.click("+ Add step by level")
    narrator.type("5")
    narrator.press("Return")
    narrator.fill("Needs", "Might 2", sheet)
    trait = narrator.named("Bully")
    assert trait.rules == (always(Modify("damage", "[3, 5 at 6]"), when=("target has: prone",)),)
    assert (trait.uses, trait.needs) == ("[1, 2 at 6]", "Might 2")
    worded = "+3 Damage dealt, or 5 from level 6 while my opponent is affected by Prone."
    assert f"Runs whole. {worded}" in narrator.reads(narrator.pane("Catalogue"))


def test_a_character_is_handed_a_trait_by_name(narrator):
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, hero("Ada")))
    narrator.press("Ctrl+2")
    narrator.desk.open(narrator.named("Ada"))
    sheet = narrator.pane("Sheet")
    narrator.fill("Add traits from the catalogue", "Long", sheet)
    narrator.press("Down", "Return")
    narrator.window.activateWindow()
    assert "1 of 2 points" in narrator.reads(sheet)


def test_a_vehicle_takes_the_figures_of_its_build(narrator):
    narrator.press("Ctrl+2")
    narrator.order("New vehicle")
    narrator.type("Barge")
    narrator.click("Large", narrator.pane("Sheet"))
    assert (narrator.named("Barge").armor, narrator.named("Barge").footprint) == (17, (6, 2))
    narrator.fill("Armor", 19, narrator.pane("Sheet").form)
    narrator.click("Large", narrator.pane("Sheet"))
    assert narrator.named("Barge").armor == 19


def test_a_vehicle_is_offered_the_modifications_and_no_other_gear(narrator):
    narrator.press("Ctrl+2")
    narrator.order("New vehicle")
    narrator.fill("Add gear from the catalogue", "n", narrator.pane("Sheet"))
    completer = narrator.find("Add gear from the catalogue").completer()
    completer.popup().hide()
    assert sorted(completer.model().stringList()) == [
        *("Better Engine", "Bigger Fuel Tank", "Mounted Gun", "Music Speakers", "Shielding")
    ]


def test_a_mount_shows_the_sum_of_its_armor_in_the_place_of_the_field(narrator):
    narrator.press("Ctrl+2")
    narrator.desk.open(npc("Elk", armor=12, attributes={Attribute.BODY: 3}))
    sheet = narrator.pane("Sheet")
    assert "On the CS scale" in narrator.reads(sheet.form)
    narrator.click("A mount", sheet)
    assert "On the CS scale" not in narrator.reads(sheet.form)
    assert "Armor 9 = 6" in narrator.reads(sheet.form)


def test_a_language_that_is_half_learned_has_its_score_on_the_card(narrator):
    narrator.desk.open(hero("Ada", languages={"Common": 6, "Elven": 2}))
    assert "Common, Elven 2" in narrator.reads(narrator.pane("Sheet"))


def test_only_a_caster_has_spell_figures_on_the_sheet(narrator):
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, hero("Ada")))
    narrator.desk.open(narrator.named("Ada"))
    sheet = narrator.pane("Sheet")
    assert "Spell CS" not in narrator.reads(sheet.form)
    narrator.desk.do("Learn", lambda draft: draft.put(replace(narrator.named("Ada"), caster=True)))
    narrator.settle()
    assert "Spell CS 5" in narrator.reads(sheet.form)
