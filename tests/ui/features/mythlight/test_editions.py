"""Changing the edition, July's builder and its Breakpoints, by clicks and keys."""

from PySide6.QtTest import QTest

from narrator_desk.campaign import document_edits
from narrator_desk.model.creatures import characters
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.rules.mythlight.enums import Attribute, EditionKey, Feat
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core.widgets.change_edition import ChangeEdition
from narrator_desk.ui.features.mythlight.character_builder.window import CharacterBuilder
from tests.fixtures.july import july_hero


def opened(narrator, kind):
    (dialog,) = (each for each in narrator.window.findChildren(kind) if each.isVisible())
    assert QTest.qWaitForWindowActive(dialog)
    return dialog


def begin(narrator, *settings):
    narrator.shell.create(SYSTEMS["mythlight"], "Test", *settings)
    narrator.sit_down()


def test_a_campaign_changes_over_after_a_preview_and_in_one_step(open_desk):
    narrator = open_desk(name=None)
    documents = narrator.desk.documents
    first, second, *_ = before = characters(documents)
    narrator.order("Edition and One Shot")
    dialog = opened(narrator, ChangeEdition)
    assert not narrator.find("Change over", dialog).isEnabled()
    narrator.click("July", dialog)
    health = figures.max_health(documents, first).value
    assert f"Max Health {health} → " in narrator.reads(dialog)
    assert "No longer offered: Peace" in narrator.reads(dialog)
    narrator.click(f"{second.name}: April → July", dialog)
    assert characters(documents) == before
    narrator.click("Change over", dialog)

    editions = [narrator.named(each.name).edition for each in (first, second)]
    assert (documents.campaign.edition, editions) == ("july", [EditionKey.JULY, EditionKey.APRIL])
    narrator.sit_down()
    assert "Vigil" in narrator.reads(narrator.pane("Campaign"))
    narrator.press("Ctrl+Z")
    assert (documents.campaign.edition, characters(documents)) == ("", before)


def test_a_character_of_the_other_edition_is_changed_over_from_its_sheet(narrator):
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, july_hero("Ada")))
    narrator.desk.open(narrator.named("Ada"))
    narrator.settle()
    assert "Ada is of the July edition" in narrator.reads(narrator.window)
    narrator.click("Change over…", narrator.window)
    narrator.click("Change over", opened(narrator, ChangeEdition))
    assert narrator.named("Ada").edition is EditionKey.APRIL


def test_a_breakpoints_alternative_is_chosen_on_the_sheet(narrator):
    begin(narrator, "july")
    ada = july_hero("Ada", traits=(Trait(name="Lesson", cost=3, paths=("Duelist",)),))
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, ada))
    narrator.desk.open(narrator.named("Ada"))
    narrator.settle()
    assert "Duelist 3 (next at 6)" in narrator.reads(narrator.window)
    narrator.click("1 point instead", narrator.window)
    assert "not yet placed" in narrator.reads(narrator.window)
    narrator.choose("Point 1", "Reflex +1", narrator.window)
    assert figures.feat(narrator.desk.documents, narrator.named("Ada"), Feat.REFLEX).value == 1
    narrator.click("Power", narrator.window)
    assert [each.name for each in narrator.named("Ada").traits][1:] == ["Duelist Breakpoint 1"]


def test_a_july_character_places_its_species_points_and_chooses_no_path(narrator):
    begin(narrator, "july")
    narrator.order("Create a character")
    builder = opened(narrator, CharacterBuilder)
    narrator.type("Ada")
    narrator.press("Return")
    narrator.type("elf")
    narrator.press("Return", "Return")
    assert "2 species points" in narrator.reads(builder)
    for point, feat in ("Point 1", "Speech +1"), ("Point 2", "Insight +1"):
        narrator.choose(point, feat, builder)
    narrator.click("Create", builder)
    ada = narrator.named("Ada")
    assert (ada.edition, ada.path) == (EditionKey.JULY, "")
    assert (ada.feats, ada.attributes[Attribute.MIND]) == ({Feat.SPEECH: 1, Feat.INSIGHT: 1}, 1)


def test_a_one_shot_character_has_only_attributes_and_traits_to_spend(narrator):
    begin(narrator, "april", True)
    narrator.order("Create a character")
    text = narrator.reads(opened(narrator, CharacterBuilder))
    assert "Left to spend: 7 attribute points, 3 trait points" in text
    assert "Proficiencies" not in text


def test_traits_are_rolled_again_but_not_those_taken_by_hand(narrator):
    begin(narrator, "july", True)
    narrator.click("Add the party")
    narrator.click("Create a character…")
    builder = opened(narrator, CharacterBuilder)
    narrator.click("Traits", builder)
    narrator.type("Thick Skin")
    narrator.press("Return", "Return")
    narrator.fill("Search traits", "", builder)
    narrator.press("Backspace")
    seen = set()
    for _ in range(4):
        narrator.click("Roll traits", builder)
        text = narrator.reads(builder)
        assert narrator.find("Thick Skin ×", builder)
        assert "trait point" not in builder._left.text()
        seen.add(text)
    assert len(seen) > 1


def test_the_odds_of_a_one_shot_are_by_attribute(narrator):
    begin(narrator, "july", True)
    odo = july_hero("Odo", attributes={Attribute.SKILL: 1})
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, odo))
    pane = narrator.pane("Odds")
    narrator.click("The party’s checks", pane)
    assert list(pane.checks.feat.options) == ["Body", "Skill", "Mind", "Style"]
    narrator.choose("Attribute", "Skill", pane)
    assert pane.checks.grid.rows[0][1 + pane.checks.grid.headings.index("CS 8")].text == "58%"
