"""The sample's fight, played to its end by clicks and keys with the table's own dice."""

from narrator_desk.model.encounters import Stage, current_encounter
from tests.ui.features.map.painter import Painter


def throw(narrator, faces):
    """Type the dice as they fell, and apply."""
    narrator.press("T")
    narrator.type(faces)
    assert narrator.pane("Action").confirm.text().startswith("Apply")
    narrator.press("Return")


def choose(narrator, menu, action):
    narrator.click(f"{menu} ▾", narrator.pane("Action"))
    narrator.pick_from_menu(action)


def test_four_classes_fight_five_minions_and_a_boss_to_the_end(open_desk):
    narrator = open_desk("simple-attack", name=None)
    action = narrator.pane("Action")

    narrator.click("Start the fight")
    narrator.click("Type totals", action)
    totals = {"Hadrik": 6, "Suvi": 5, "Pell": 4, "Ysolde": 9, "Toll Bandit ×5": 3}
    for name, total in totals.items():
        narrator.fill(name, total, action)
    narrator.press("Return")
    assert "Surprise round" in narrator.log()

    choose(narrator, "Magic", "Lightning Bomb 2")
    narrator.press("Return")
    assert "Lightning Bomb 2 · 1 round" in narrator.row("Ysolde")
    narrator.press("Space")
    assert narrator.active() == "Ysolde"
    narrator.click("All foes", action)
    for spared in "Toll Bandit 1", "Toll Bandit 2", "Toll Bandit 3":
        narrator.click(spared, action)
    throw(narrator, "43")
    assert "14 of 17" in narrator.row("Bandit Captain")
    assert "Out" in narrator.row("Toll Bandit 5")

    narrator.press("Space")
    narrator.select("Bandit Captain")
    narrator.click("Blitzer dice +1d6 (1 left)", action)
    throw(narrator, "625")
    assert "Damage 7 = 2 favored weapon + 5 Blitzer die. Not added: 2 crit die." in narrator.log()

    narrator.press("Space")
    assert narrator.row("Toll Bandit 1").endswith("#2 · 2/2, #3 · 2/2")
    narrator.select("Toll Bandit 1")
    narrator.select("Toll Bandit 3")
    choose(narrator, "Maneuver", "Chi Blast")
    throw(narrator, "2")
    assert "16 of 17" in narrator.row("Suvi")

    narrator.press("Space")
    narrator.select("Bandit Captain")
    choose(narrator, "Maneuver", "Alchemist Fire")
    throw(narrator, "42")

    narrator.press("Space")
    narrator.select("Pell")
    throw(narrator, "66631")
    assert "Knocked out · 1 round" in narrator.row("Pell")

    narrator.press("Space")
    assert "5 of 17" in narrator.row("Bandit Captain")
    narrator.select("Hadrik")
    throw(narrator, "1")

    for target, faces in ("Bandit Captain", "323"), ("Toll Bandit 1", "2"), ("Toll Bandit 2", "61"):
        narrator.press("Space")
        narrator.select(target)
        if narrator.active() == "Ysolde":
            choose(narrator, "Magic", "Fire Orb 2")
        throw(narrator, faces)
    assert sum(", Out" in row for row in narrator.turn_order()) == 6

    narrator.press("Space")
    narrator.click("By hand")
    narrator.type("34")
    narrator.press("Return")
    assert "7 of 16" in narrator.row("Pell")

    narrator.press("Ctrl+E")
    assert current_encounter(narrator.desk.documents).stage is Stage.ENDED


def test_the_common_attack_is_a_click_and_enter_twice(open_desk):
    narrator = open_desk("simple-attack", name=None)
    narrator.desk.session.throw = lambda count, sides: [3] * count
    narrator.press("Space", "Return", "Return")
    narrator.select("Bandit Captain")
    narrator.press("Return", "Return")
    assert "15 of 17" in narrator.row("Bandit Captain")
    narrator.press("Space")
    narrator.select("Bandit Captain")
    narrator.press("Return", "Return")
    assert "14 of 17" in narrator.row("Bandit Captain")
    narrator.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert "17 of 17" in narrator.row("Bandit Captain")


def test_a_skill_is_named_by_typing_straight_after_the_click(open_desk):
    narrator = open_desk("simple-attack", name=None)
    narrator.select("Suvi")
    narrator.click("Skill", narrator.pane("Action"))
    narrator.type("Juggling")
    narrator.press("Return", "Return")
    assert narrator.named("Suvi").skills[-1].name == "Juggling"
    assert len(narrator.desk.session.done) == 1


def test_the_name_of_a_step_has_no_pips(open_desk):
    narrator = open_desk("simple-attack", name=None)
    narrator.select("Ysolde")
    choose(narrator, "Magic", "Lightning Bomb 2")
    assert narrator.pane("Action").chooser.propose().name == "Ysolde: Lightning Bomb 2"


def test_a_ritual_is_completed_on_an_area_of_the_map(open_desk):
    narrator = open_desk("simple-attack", name=None)
    painter = Painter(narrator)
    narrator.press("Space", "Return", "Return")
    while narrator.active() != "Ysolde":
        narrator.press("Space")
    choose(narrator, "Magic", "Lightning Bomb 2")
    narrator.press("Return", "Space")
    while narrator.active() != "Ysolde":
        narrator.press("Space")
    painter.take("S")
    painter.click(painter.board.field.creatures[narrator.named("Toll Bandit 3").id].box[:2])
    narrator.click("Cast ▾")
    narrator.pick_from_menu("Ysolde: Complete Lightning Bomb 2")
    narrator.press("Return", "Return")
    assert "Toll Bandit 3 takes" in narrator.log()
    assert narrator.named("Ysolde").ritual is None
