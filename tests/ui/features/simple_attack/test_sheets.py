import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from narrator_desk.exchange import new_campaigns
from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.rules.simple_attack.abilities.catalogue import SPELLS
from narrator_desk.rules.simple_attack.characters import level_and_learn
from narrator_desk.rules.simple_attack.documents import Skill
from narrator_desk.rules.simple_attack.enums import Aptitude, Class
from narrator_desk.rules.simple_attack.system import SIMPLE_ATTACK


@pytest.fixture
def narrator(open_desk):
    narrator = open_desk("simple-attack", name=None)
    narrator.window.run("prepare workspace")
    narrator.sit_down(1920, 2400)
    return narrator


def sheet_of(narrator, name):
    narrator.desk.open(narrator.named(name))
    return narrator.pane("Sheet")


def take(narrator, name):
    picker = QApplication.activeModalWidget()
    picker.picker.search.setText(name)
    narrator.click("Take", picker)


def listed():
    return [about() for _, about, _ in QApplication.activeModalWidget().picker.list.rows]


def test_maneuvers_are_picked_by_tier_with_those_of_the_class_first(narrator):
    narrator.click("+ Add maneuver", sheet_of(narrator, "Suvi"))
    rows = listed()
    assert "Grapple Art" in rows[0]
    assert "Tier 5 Grapple Art · Puppetry needs tier 5." in rows
    take(narrator, "Parry")
    learned = narrator.named("Suvi").maneuvers[-1]
    assert (learned.maneuver, learned.off_class) == ("parry", True)


def test_magic_is_picked_by_circle_and_cancelling_adds_none(narrator):
    before = narrator.named("Ysolde").magic
    narrator.click("+ Add magic", sheet_of(narrator, "Ysolde"))
    assert all(about.startswith("Circle ") for about in listed())
    assert len(listed()) == len(SPELLS)
    narrator.click("Cancel", QApplication.activeModalWidget())
    assert narrator.named("Ysolde").magic == before


def test_the_party_pane_and_the_skill_card_show_classes_and_talents(narrator):
    suvi = replace(narrator.named("Suvi"), skills=(Skill("Climbing", Aptitude.TALENT),))
    narrator.desk.do("Learn", lambda draft: draft.put(suvi))
    rows = [[cell.text for cell in cells[:3]] for cells in narrator.pane("Party").grid.rows]
    assert ["Suvi", "Grappler 5", "Climbing"] in rows
    narrator.desk.offer("Skill", narrator.desk.system.actions.check([suvi.id]).edit)
    assert "Grappler 5 · Talents: Climbing" in narrator.reads(narrator.pane("Action"))


def test_typing_a_second_class_merges_the_abilities(narrator):
    sheet = sheet_of(narrator, "Suvi")
    narrator.fill("Soldier", 5, sheet)
    assert "resist mental AoE 3, 10 per day +3 attacks" in narrator.reads(sheet)
    narrator.fill("Soldier", 0, sheet)
    assert narrator.named("Suvi").levels == {Class.GRAPPLER: 5}


def test_pips_are_spent_and_refilled_by_clicks(narrator):
    sheet = sheet_of(narrator, "Hadrik")
    narrator.click("Blitzer dice  ●", sheet)
    assert narrator.named("Hadrik").used == {"blitz": 1}
    narrator.click("Blitzer dice  ○", sheet)
    assert narrator.named("Hadrik").used == {"blitz": 0}


def test_levelling_up_is_guided(narrator):
    narrator.click("Level up…", sheet_of(narrator, "Suvi"))
    action = narrator.pane("Action")
    narrator.choose("Class", "Trickster", action)
    narrator.choose("New Magic Trick", "Parry · tier 1", action)
    assert "Suvi learns Parry." in narrator.reads(action)
    narrator.fill("New Weak Defense against", "nets", action)
    narrator.press("Return")
    assert "Suvi is now Grappler 5/Trickster 1, with 19 hit points." in narrator.log()
    assert narrator.named("Suvi").defenses[-1].name == "nets"
    assert narrator.named("Suvi").maneuvers[-1].maneuver == "parry"


def test_a_spell_of_the_tables_own_says_which_circle_it_needs(narrator):
    sheet = sheet_of(narrator, "Ysolde")
    narrator.click("Rewrite", sheet)
    narrator.choose("Area", "room", sheet)
    assert "Needs circle 3 as a spell, or circle 2 as a ritual" in narrator.reads(sheet)
    assert narrator.named("Ysolde").magic[0].spell.rules == SPELLS["orb"].rules


def test_an_amount_that_cannot_be_read_is_not_stored(narrator):
    sheet = sheet_of(narrator, "Suvi")
    narrator.click("Rewrite", sheet)
    for typed in "tier", "odd +":
        narrator.pick("Uses", within=sheet)
        narrator.find("Or type it").setFocus()
        narrator.press("Ctrl+A")
        narrator.type(typed)
        narrator.press("Return")
    narrator.press("Esc")
    assert narrator.named("Suvi").maneuvers[0].maneuver.uses == "tier"


def test_a_maneuver_beyond_its_tier_is_marked(narrator):
    sheet = sheet_of(narrator, "Suvi")
    narrator.click("Change…", sheet)
    take(narrator, "Puppetry")
    assert "Puppetry needs tier 5." in narrator.reads(sheet)


def test_a_new_minion_becomes_a_major_npc_with_a_live_card(narrator):
    narrator.click("New", narrator.pane("Bestiary"))
    sheet = narrator.pane("Sheet")
    narrator.fill("Tier", 3, sheet)
    assert "Tier 3 minion" in narrator.reads(sheet)
    narrator.click("Major NPC", sheet)
    narrator.fill("Blitzer", 5, sheet)
    assert "<b>Attack</b> 3 damage" in sheet.card.text()


def test_every_statblock_opens_and_keeps_to_the_rules(narrator):
    statblocks, documents = (
        bestiary(SIMPLE_ATTACK),
        DocumentIndex(new_campaigns.sample(SIMPLE_ATTACK)),
    )
    assert len({each.id for each in statblocks}) == 60
    for npc in statblocks:
        narrator.desk.open(npc)
        assert npc.weapons[0].name in narrator.pane("Sheet").card.text()
        assert not any(
            level_and_learn.why_out_of_reach(documents, npc, each)
            for each in npc.magic + npc.maneuvers
        )
