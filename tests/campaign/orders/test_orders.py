from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator_desk.campaign import document_edits, orders, roster
from narrator_desk.model.creatures import Role
from narrator_desk.model.effects import Damage, GiveCondition
from narrator_desk.model.encounters import Side, Stage, Standing
from narrator_desk.refusal import Refusal
from tests.fixtures import simple_attack_fight
from tests.fixtures.mythlight_fight import MythlightFight, condition, dice, hero, npc

LIBRARY = [npc("Ogre"), npc("Wolf"), npc("Dire Wolf"), npc("Town Guard")]


def busy_table():
    fight = MythlightFight("Odo Brandybuck", "Isolde", hero("Yevna", caster=True, level=3), "Þórr")
    fight.start(npc("Ghoul"), npc("Ghoul"), npc("Ghoul"), npc("The Tomb Warden"))
    fight.apply("Odo Brandybuck", condition("Burn"), GiveCondition("on a ledge"), Damage(6))
    return fight


@pytest.fixture
def fight():
    return busy_table()


def read(fight, text, *selection):
    return orders.read(text, fight.documents, fight.ids(*selection), lambda: LIBRARY)


def readings(fight, text, *selection):
    return [order.reading for order in read(fight, text, *selection)]


def obey(fight, text, *selection, answers=None):
    fight.do(read(fight, text, *selection)[0].edit, answers=answers)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("2d6+3", "Roll 2d6 + 3"),
        ("roll d%", "Roll 1d100"),
        ("2D6 − 1", "Roll 2d6 - 1"),
        ("ghoul 2 takes 3 fire", "Ghoul 2 takes 3 Fire"),
        ("  GHOUL2   take 3 cold damage", "Ghoul 2 takes 3 Ice"),
        ("isolde takes 1d6", "Isolde takes 1d6 damage"),
        ("isolde takes 2d6 + 1 slash", "Isolde takes 2d6 + 1 Slash"),
        ("isolde takes 3 holy", "Isolde takes 3 Holy"),
        ("3 fire to isolde", "Isolde takes 3 Fire"),
        ("1d4 fire to isolde", "Isolde takes 1d4 Fire"),
        ("3 fire on isolde", "Isolde takes 3 Fire"),
        ("heal odo 4", "Odo Brandybuck heals 4"),
        ("heal ghoul 2 4", "Ghoul 2 heals 4"),
        ("heal isolde for 1d6 + 1", "Isolde heals 1d6 + 1"),
        ("heal isolde for 4", "Isolde heals 4"),
        ("isolde heals for 4", "Isolde heals 4"),
        ("hit ghoul 2 for 4", "Ghoul 2 takes 4 damage"),
        ("deal 3 fire to isolde", "Isolde takes 3 Fire"),
        ("ghouls 2-3 take 1", "Ghoul 2 and Ghoul 3 take 1 damage"),
        ("ghoul 1 flees", "Ghoul 1 flees the fight"),
        ("ghoul 1, 2 surrender", "Ghoul 1 and Ghoul 2 surrender"),
        ("warden is captured", "The Tomb Warden gets captured"),
        ("hide warden", "The Tomb Warden hides from the players"),
        ("heal 4 on ghoul 2", "Ghoul 2 heals 4"),
        ("isolde heals 4", "Isolde heals 4"),
        ("poison 2 on warden", "The Tomb Warden gains Poison 2"),
        ("prone on isolde for seven scenes", "Isolde gains Prone for 7 scenes"),
        ("prone on isolde for 2 scenes", "Isolde gains Prone for 2 scenes"),
        ("isolde is poisoned", "Isolde gains Poison"),
        ("burn off odo", "Odo Brandybuck loses Burn"),
        ("clear burn from party", "Odo Brandybuck loses Burn"),
        ("ledge off odo", "Odo Brandybuck loses on a ledge"),
        ("on a ledge on isolde for 3 scenes", "Isolde gains the tag “on a ledge” for 3 scenes"),
        (
            "marked on ghoul 1 until isolde's next turn",
            "Ghoul 1 gains the tag “marked” until Isolde’s next turn starts",
        ),
        (
            "slow on isolde until the end of her next turn",
            "Isolde gains Slow until their next turn ends",
        ),
        ("guard 3 on isolde", "Isolde gains 3 Guard"),
        ("isolde gains 1 fatigue", "Isolde gains 1 Fatigue"),
        ("yevna spends 2 mana", "Yevna loses 2 Mana"),
        ("note the bell rings on Odo", "Note in the log: the bell rings on Odo"),
        ("thorr takes 1", "Þórr takes 1 damage"),
        ("brandy takes 1", "Odo Brandybuck takes 1 damage"),
        ("tw takes 1", "The Tomb Warden takes 1 damage"),
        ("g3 takes 1", "Ghoul 3 takes 1 damage"),
        ("ghuol 3 takes 1", "Ghoul 3 takes 1 damage"),
        ("isolde and yevna take 1", "Isolde and Yevna take 1 damage"),
        ("ghoul 1, 3 take 1", "Ghoul 1 and Ghoul 3 take 1 damage"),
        ("the ghouls take 1", "Ghoul 1, Ghoul 2 and Ghoul 3 take 1 damage"),
        ("heal party 1", "Odo Brandybuck, Isolde, Yevna and Þórr heal 1"),
        ("prone on enemies", "Ghoul 1, Ghoul 2, Ghoul 3 and The Tomb Warden gain Prone"),
        (
            "1 to everyone",
            "Odo Brandybuck, Isolde, Yevna, Þórr, Ghoul 1 and 3 others take 1 damage",
        ),
    ],
)
def test_a_plain_order_has_one_reading(fight, text, reading):
    assert readings(fight, text) == [reading]


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("5", "Isolde takes 5 damage"),
        ("-5", "Isolde takes 5 damage"),
        ("5 fire", "Isolde takes 5 Fire"),
        ("5 fier", "Isolde takes 5 Fire"),
        ("5 poison", "Isolde takes 5 Poison"),
        ("+4", "Isolde heals 4"),
        ("+1d6", "Isolde heals 1d6"),
        ("heal 4", "Isolde heals 4"),
        ("poison 2", "Isolde gains Poison 2"),
        ("stun", "Isolde gains Stunned"),
        ("+2 guard", "Isolde gains 2 Guard"),
        ("tag hiding for 2 scenes", "Isolde gains the tag “hiding” for 2 scenes"),
        ("2d6", "Roll 2d6"),
        ("yevna takes 1", "Yevna takes 1 damage"),
    ],
)
def test_with_no_name_an_order_is_for_the_selection(fight, text, reading):
    assert readings(fight, text, "Isolde")[0] == reading


@pytest.mark.parametrize(
    "text", ["", "next foe", "d", "dark theme", "turn on sound", "roll check", "clear log", "odo"]
)
def test_other_words_are_no_order(fight, text):
    assert read(fight, text) == read(fight, text, "Isolde") == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2d6+", "at the end"),
        ("roll 2d6 ? 1", "at character 5"),
        ("odo takes 2q6", "at character 2"),
        ("odo takes 2 fire 3", "Cannot read"),
        ("odo takes 1-3", "less than 0"),
        ("bob takes 3", "Nobody here is called “bob”"),
        ("ghoul 4 takes 3", "Nobody here is called “ghoul 4”"),
        ("poison on odo and bob", "“bob”"),
        ("heal ghoul 2", "Say how much"),
        ("burn off isolde", "no Burn on Isolde"),
        ("poison 0 on odo", "from 1"),
        ("prone on odo for 2 moons", "scenes"),
        ("5 fire", "Select a creature"),
        ("add 501 rats", "500"),
    ],
)
def test_a_wrong_order_says_what_is_wrong(fight, text, reason):
    with pytest.raises(Refusal, match=reason):
        read(fight, text)


def test_an_ambiguous_name_has_a_reading_for_each_candidate(fight):
    assert readings(fight, "ghoul takes 1") == [f"Ghoul {n} takes 1 damage" for n in (1, 2, 3)]


def test_a_number_is_never_the_beginning_of_another(fight):
    obey(fight, "add 10 ghouls")
    assert readings(fight, "gh 1 takes 1") == ["Ghoul 1 takes 1 damage"]


def test_those_at_the_table_come_first(fight):
    fight.do(document_edits.save, npc("Warden", role=Role.INDIVIDUAL))
    assert readings(fight, "warden heals 1") == ["The Tomb Warden heals 1", "Warden heals 1"]


def test_a_crowd_leaves_out_the_fled_and_the_defeated(fight):
    fight.apply("Ghoul 1", Damage(99))
    fight.do(roster.set_standing, fight.encounter.id, fight.ids("Ghoul 2"), Standing.FLED)
    assert readings(fight, "ghouls take 1") == ["Ghoul 3 takes 1 damage"]


def test_a_guessed_condition_may_be_a_tag_instead(fight):
    assert readings(fight, "stone on isolde") == [
        "Isolde gains Stoned",
        "Isolde gains the tag “stone”",
    ]


def test_dice_are_thrown_once_for_all_targets_and_logged(fight):
    obey(fight, "ghouls take 1d6+1 fire", answers={"dice": dice(4)})
    assert [fight.health(f"Ghoul {n}") for n in (1, 2, 3)] == [15, 15, 15]
    assert "Rolled 1d6 (4) + 1 = 5." in fight.log()


def test_orders_do_what_they_say(fight):
    for text in ("heal odo 4", "burn off odo", "guard 3 on odo", "yevna spends 2 mana", "note Hi"):
        obey(fight, text)
    odo = fight["Odo Brandybuck"]
    assert (odo.wounds, odo.guard, fight.statuses(odo.name)) == (2, 3, ["on a ledge"])
    assert (fight["Yevna"].mana_spent, fight.log()[-1]) == (2, "Hi")


def test_orders_take_creatures_out_of_the_fight_and_out_of_sight(fight):
    for text in ("ghouls surrender", "ghoul 2 rejoins", "hide enemies", "reveal ghoul 2"):
        obey(fight, text)
    members = [fight.encounter.member(id) for id in fight.ids("Ghoul 1", "Ghoul 2")]
    assert [each.standing for each in members] == [Standing.SURRENDERED, Standing.FIGHTING]
    assert fight.encounter.member(fight["The Tomb Warden"].id).hidden
    assert read(fight, "reveal the whole map") == []


@pytest.mark.parametrize("text", ["-2 on ash", "ash is at −2", "ash takes -2 for 3 rounds"])
def test_a_minus_is_a_penalty_in_a_game_that_has_them(text):
    fight = simple_attack_fight.SimpleAttackFight(simple_attack_fight.hero("Ash"))
    obey(fight, text)
    assert (fight.penalty("Ash"), fight.wounds("Ash")) == (2, 0)


def test_a_minus_is_a_tag_in_a_game_without_penalties(fight):
    assert readings(fight, "-2 on isolde") == ["Isolde gains the tag “-2”"]


def test_dice_can_say_how_many_arrive(fight):
    assert readings(fight, "add 1d4 + 1 wolves")[0] == "Add 1d4 + 1 × Wolf as enemies"
    obey(fight, "add 1d4 + 1 wolves", answers={"dice": dice(2)})
    assert {name for name in fight.order() if "Wolf" in name} == {"Wolf 1", "Wolf 2", "Wolf 3"}


def test_until_their_next_turn_is_each_targets_own(fight):
    obey(fight, "hiding on isolde, yevna until their next turn")
    fight.next()
    assert (fight.statuses("Isolde"), fight.statuses("Yevna")) == ([], ["hiding"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("add 6 thugs", ["Add 6 × Thug as enemies, with a new statblock"]),
        ("add ogre", ["Add Ogre as an enemy", "Add Ogre as an enemy, with a new statblock"]),
        (
            "add 2 guards as allies",
            ["Add 2 × Town Guard as allies", "Add 2 × Guard as allies, with a new statblock"],
        ),
        (
            "add two wolves",
            [
                "Add 2 × Wolf as enemies",
                "Add 2 × Wolf as enemies, with a new statblock",
                "Add 2 × Dire Wolf as enemies",
            ],
        ),
        ("add 2 knights of ash", ["Add 2 × Knight of Ash as enemies, with a new statblock"]),
        ("add Marcus", ["Add Marcus as an enemy, with a new statblock"]),
    ],
)
def test_adding_offers_what_is_known_and_then_someone_new(fight, text, expected):
    assert readings(fight, text) == expected


@pytest.mark.parametrize(
    "name", ["Harpy", "Zombie", "Witch", "Boss", "Spearman", "Thief", "Slave", "Horse", "Shaman"]
)
def test_a_new_enemy_is_named_in_the_singular(fight, name):
    irregular = {"Harpy": "harpies", "Witch": "witches", "Boss": "bosses", "Thief": "thieves"}
    plural = {**irregular, "Spearman": "spearmen"}.get(name, f"{name}s")
    assert read(fight, f"add 2 {plural}")[0].name == f"Add 2 × {name}"


def test_adding_starts_a_fight_and_then_joins_it():
    fight = MythlightFight("Odo")
    obey(fight, "add 2 thugs")
    obey(fight, "add thug as an ally")
    assert fight.encounter.stage is Stage.RUNNING
    assert fight.order() == ["Odo", "Thug 1", "Thug 2", "Thug 3"]
    assert fight.encounter.member(fight["Thug 3"].id).side is Side.PARTY


WORDS = (
    "odo ghoul ghouls party enemies and , takes heal gains spends on off to for until next turn"
    " add as allies clear from tag note roll fire poison guard scenes 0 2 99999999999 2d6 d + - ("
    " hit hide flees 1-3 ² ٣ 's s İ ſ"
)
FUZZED = busy_table()


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=7).map(" ".join))
def test_no_text_raises_anything_but_a_refusal(text):
    before = FUZZED.state()
    with suppress(Refusal):
        for order in read(FUZZED, text, "Isolde")[:3]:
            steps = len(FUZZED.session.done)
            FUZZED.do(order.edit)
            if len(FUZZED.session.done) > steps:
                FUZZED.session.undo()
    assert FUZZED.state() == before
