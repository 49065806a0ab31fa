"""The Action pane. Expected figures are worked from the rulebook."""

import pytest

from narrator_desk.campaign import document_edits
from narrator_desk.rules.mythlight.abilities import ability_text
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Weapon
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import Attribute, Proficiency


@pytest.fixture
def table(narrator):
    """Isolde (Health 9, Armor 6, +3 to hit) is up against a Brute (Health 9, Armor 8, +2)."""
    bow = Weapon(
        name="Longbow",
        damage=(DamagePart("2", "puncture"),),
        range=10,
        modifier=1,
        proficiency=Proficiency.LIGHT_FINESSE,
    )
    isolde = Character(
        name="Isolde",
        level=3,
        attributes={Attribute.BODY: 2},
        proficiencies={Proficiency.LIGHT_FINESSE: 2},
        weapons=(bow,),
    )
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, isolde))
    narrator.order("add Brute")
    return narrator


def action(narrator):
    return narrator.reads(narrator.pane("Action"))


def test_the_sum_and_the_exact_chance_show_before_any_roll(table):
    table.select("Brute")
    assert "2d6 + 3 · 83%" in action(table)  # 5 or more on 2d6 is 30 in 36.


def test_typed_dice_show_the_result_before_it_is_applied(table):
    table.select("Brute")
    table.press("T")
    table.type("43")
    assert "4 + 3 + 3 = 10 against Armor 8" in action(table)
    assert "9 of 9" in table.row("Brute")
    table.press("Return")
    assert "7 of 9" in table.row("Brute")


def test_a_typed_total_counts_the_bonus_in(table):
    table.select("Brute")
    table.fill("or total", 7)
    assert "misses" in action(table)


def test_an_attack_is_a_click_and_enter_twice(table):
    table.desk.session.throw = lambda count, sides: [6] * count
    table.select("Brute")
    table.press("Return", "Return")
    assert "5 of 9" in table.row("Brute")
    assert "Midnight" in table.log()


def test_cover_is_set_by_hand_and_can_be_struck_out(table):
    table.select("Brute")
    table.choose("Cover", "Sturdy")
    assert "2d6 + 1 · 58%" in action(table)
    table.click("Sturdy cover −2")
    assert "2d6 + 3 · 83%" in action(table)


def test_advantage_adds_a_die(table):
    table.select("Brute")
    table.fill("Advantage", 1)
    assert "3d6 + 3" in action(table)


def test_a_players_attack_can_be_just_a_hit_and_its_damage(table):
    table.select("Brute")
    table.click("Hit")
    table.fill("Damage", 6, table.pane("Action").questions)
    table.press("Return")
    assert "3 of 9" in table.row("Brute")


def test_grace_is_offered_after_a_failed_roll(table):
    table.order("grace 2 on isolde")
    table.select("Brute")
    table.press("T")
    table.type("21")
    table.click("Isolde spends Grace 2")
    table.press("Return")
    assert "7 of 9" in table.row("Brute")
    assert "Grace" not in table.row("Isolde")


def test_a_second_attack_is_flagged_and_allowed(table):
    for _ in range(2):
        table.select("Brute")
        table.click("Hit")
        flagged = "already attacked" in action(table)
        table.press("Return")
    assert flagged
    assert "5 of 9" in table.row("Brute")


def test_damage_is_select_number_shift_enter(table):
    table.select("Brute")
    table.type("4")
    table.press("Shift+Return")
    assert "5 of 9" in table.row("Brute")
    table.type("+1")
    table.press("Return")
    assert "6 of 9" in table.row("Brute")


def test_a_condition_is_given_by_keys_alone(table):
    table.press("Down", "Down", "C")
    table.type("poi")
    table.press("Tab")
    table.type("3")
    table.press("Return")
    assert "Poison 3" in table.row("Brute")
    assert "When the scene ends" in table.reads(table.pane("Turn order"))


def test_a_party_check_asks_for_each_characters_dice_in_turn(table):
    table.desk.do("Add", lambda draft: document_edits.save(draft, Character(name="Odo")))
    table.press("Shift+K", "Ctrl+T")
    table.type("5521")
    table.press("Return")
    assert "Isolde passes Awareness: 5 + 5 = 10 against CS 8" in table.log()
    assert "Odo fails Awareness: 2 + 1 = 3 against CS 8" in table.log()


def test_a_held_action_shows_its_trigger(table):
    table.click("More ▾")
    table.pick_from_menu("Hold an Action")
    table.fill("Trigger", "the door opens")
    table.press("Return")
    assert "Holds: the door opens" in table.row("Isolde")


def test_dice_typed_for_one_target_are_not_kept_for_the_next(table):
    table.order("add Rogue")
    table.select("Brute")
    table.press("T")
    table.type("66")
    table.select("Rogue")
    assert table.find("Die 1").text() == ""
    assert "Midnight!" not in action(table)


def test_the_next_attack_starts_with_no_dice(table):
    table.select("Brute")
    table.press("Return", "Return", "Space")
    table.select("Isolde")
    table.press("Return")
    assert "Brute" in table.pane("Action").result.text()


def test_cover_set_for_one_target_is_dropped_for_another_chosen_behind_a_tab(table):
    table.order("add Rogue")
    table.select("Brute")
    table.choose("Cover", "Sturdy")
    table.pane("Creature")
    table.select("Rogue")
    assert "2d6 + 3" in action(table)


def test_enter_finds_a_target_on_the_turn_that_rolling_initiative_began(open_desk):
    narrator = open_desk("simple-attack", None)
    narrator.press("Space", "Return", "Return")
    assert (bool(narrator.active()), narrator.desk.aim) == (True, None)
    narrator.press("Return")
    assert narrator.desk.aim.actor == narrator.named(narrator.active()).id


def test_who_acts_on_whom_stays_in_view_above_the_dice(table):
    table.sit_down(1366, 600)
    table.press("Return", "Return")
    pane = table.pane("Action")
    pane._scroll_to_dice()
    assert pane._scroll.verticalScrollBar().value() > 0
    assert pane.chooser.who.visibleRegion().boundingRect() == pane.chooser.who.rect()


def test_a_waiting_step_that_a_click_drops_is_named(table):
    said = []
    table.desk.said.connect(said.append)
    table.desk.offer("A rest", lambda draft: draft.ask.whether("buried", "Buried") and None)
    table.select("Brute")
    assert said == ["Not applied: A rest."]


def test_a_weapon_says_which_proficiency_it_lacks(table):
    isolde = table.named("Isolde")
    (bow,) = isolde.weapons
    rapier = Weapon(name="Rapier", proficiency=Proficiency.MEDIUM_FINESSE)
    bow_text, rapier_text = (
        str(ability_text.about_weapon(table.desk.documents, isolde, each)) for each in (bow, rapier)
    )
    assert "Improvised" not in bow_text
    assert "Improvised, with no point in Medium Finesse." in rapier_text
