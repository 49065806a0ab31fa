from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator_desk.campaign import orders
from narrator_desk.campaign.orders.completion import completions
from narrator_desk.model.creatures import Presence
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Spell, Trait, Weapon
from tests.fixtures import simple_attack_fight as simple
from tests.fixtures.game_table import GameTable
from tests.fixtures.mythlight_fight import hero, npc, spell_damage, used


def weapon(name, damage=1):
    return Weapon(name=name, damage=(DamagePart(str(damage)),))


def reading(table, text, *selection):
    ids = [table[name].id for name in selection]
    return orders.read(text, table.documents, ids, table.bundled)[0].reading


@pytest.fixture
def bridge():
    party = simple.hero("Ash", soldier=5), simple.hero("Wyn", war_mage=5)
    return GameTable.of("simple-attack", *party, foes=[simple.boss("Ogre"), simple.boss("Troll")])


def test_an_attack_is_rolled_with_the_faces_given(table):
    table.do("ghoul attacks odo rolling 6 5", "ghoul attacks odo rolling 1 2")
    assert table.show("odo")["Health"] == 18


def test_faces_go_to_the_dice_in_the_order_that_they_are_asked_for(table):
    table.add(hero("Brann", weapons=(weapon("Maul", "2d4"),)))
    table.do("brann attacks ghoul rolling 6, 5, 4 and 3")
    assert table.show("ghoul")["Health"] == 20 - 7


def test_further_dice_are_rolled(table):
    table.do("odo takes 2d2 rolling 2")
    assert table.show("odo")["Health"] in (16, 17)


def test_a_face_that_the_die_lacks_is_refused(table):
    before = table.state()
    with pytest.raises(Refusal, match="d6 cannot show 11"):
        table.do("ghoul attacks odo rolling 11")
    assert table.state() == before


def test_what_was_stated_and_never_asked_for_is_a_warning(table):
    done = table.do("odo attacks ghoul with unarmed and flair at level 2 rolling 6 5 4")
    assert done.warnings == [
        "No die was needed for the 4.",
        "Level 2 makes no difference to that.",
        "There was no chance to use “flair”.",
    ]


def test_a_warning_does_not_stop_an_order(table):
    done = table.do(*["odo attacks ghoul rolling 6 5"] * 2)
    assert done.warnings
    assert table.show("ghoul")["Health"] == 18


def test_each_order_is_one_step(table):
    before = table.state()
    table.do("party attack ghoul rolling 6 5 6 5")
    assert table.show("ghoul")["Health"] == 18
    table.session.undo()
    assert table.state() == before


def test_several_attackers_each_use_their_own_weapon(table):
    table.add(hero("Brann", weapons=(weapon("Maul", 4),)))
    table.do("brann and odo attack ghoul rolling 6 5 6 5")
    assert table.show("ghoul")["Health"] == 20 - 4 - 1


def test_a_weapon_attacks_several_targets_one_after_another(table):
    table.do("ghoul attacks odo and yevna rolling 1 2 6 5")
    assert (table.show("odo")["Health"], table.show("yevna")["Health"]) == (20, 18)


def test_a_spell_is_paid_for_once_at_the_level_given(table):
    table.do("give yevna needle and thread", "party take 9")
    mana = table.show("yevna")["Mana"]
    done = table.do("yevna casts needle and thread on odo and yevna at level 2")
    assert table.show("yevna")["Mana"] == mana - 2
    assert "Yevna upcasts Needle and Thread to level 2." in done.log
    assert table.show("odo")["Health"] == table.show("yevna")["Health"] > 11


def test_a_potion_is_used_up(table):
    table.do("give 2 red cordials to odo", "odo takes 9", *["odo uses red cordial"] * 2)
    assert table.show("odo")["Health"] == 11 + 2 * 3
    with pytest.raises(Refusal, match="nothing to use called “red cordial”"):
        table.do("odo uses red cordial")


def test_an_offer_is_taken_only_when_it_is_named(table):
    armor = table.show("ghoul")["Armor"]
    faces = f"rolling {(armor - 1) // 2} {armor // 2}"
    table.do("odo gains 1 grace", f"odo attacks ghoul with unarmed and grace {faces}")
    assert table.show("ghoul")["Health"] == 19
    table.do("yevna gains 1 grace", f"yevna attacks ghoul {faces}")
    assert table.show("ghoul")["Health"] == 19


def test_orders_work_with_no_fight():
    table = GameTable.of("mythlight", hero("Odo"), hero("Isolde"))
    table.do("odo attacks isolde rolling 6 5")
    assert table.show("isolde")["Health"] == 19


def test_on_a_map_an_attack_that_cannot_reach_misses_and_says_why():
    done = GameTable.sample("mythlight").do("odo attacks ghoul 2 with mallet")
    assert done.log == ["Odo misses Ghoul 2 with Mallet."]
    assert any("beyond its range" in each for each in done.warnings)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("attack ghoul", "Odo attacks Ghoul with Unarmed"),
        ("od attacks gh using thrown", "Odo attacks Ghoul with Something thrown"),
        ("YEVNA CASTS hoar AT ghoul", "Yevna casts Hoarfrost on Ghoul"),
        ("yevna casts hoarfrost at level 2 on ghoul", "Yevna casts Hoarfrost on Ghoul at level 2"),
        ("yevna casts hoarfrsot on herself", "Yevna casts Hoarfrost on Yevna"),
        ("yevna attacks ghoul with hoarfrost", "Yevna attacks Ghoul with Hoarfrost"),
        ("yevna uses 2 mana", "Yevna loses 2 Mana"),
        ("cannot cast on yevna", "Yevna gains the tag “cannot cast”"),
        ("give the sure eye to party", "Give Odo and Yevna Sure Eye"),
        ("give odo, yevna porters back", "Give Odo and Yevna Porter’s Back"),
        ("next turn rolling 3+4", "Next turn rolling 3 4"),
    ],
)
def test_what_an_order_is_read_as(table, text, expected):
    table.do("give yevna hoarfrost")
    assert reading(table, text) == expected


def test_with_no_target_it_is_the_selection(table):
    assert reading(table, "yevna attacks", "ghoul") == "Yevna attacks Ghoul with Unarmed"
    assert reading(table, "give targe", "yevna") == "Give Yevna Targe"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("bob casts hoarfrost on ghoul", "Nobody here is called “bob”"),
        ("yevna casts fireball on ghoul", "no spell called “fireball”, only Hoarfrost"),
        ("yevna casts hoarfrost on bob at level 2", "Nobody here is called “bob”"),
        ("yevna casts hoarfrost on ghoul at level 500", "highest is 99"),
        ("yevna casts", "Say what"),
        ("odo attacks", "Say whom"),
        ("odo attacks bob with club", "Nobody here is called “bob”"),
        ("odo attacks ghoul with lance", "no weapon called “lance”"),
        ("odo uses di", "nothing to use"),
        ("give odo moon on a stick", "catalogue is called “moon on a stick”"),
        ("give bob sure eye", "Nobody here is called “bob”"),
        ("give odo", "Say who gets what"),
        ("start the dance", "No encounter is called “the dance”"),
        ("dance", "not an order"),
        ("", "not an order"),
    ],
)
def test_a_wrong_order_says_what_is_wrong(table, text, reason):
    table.do("give yevna hoarfrost")
    with pytest.raises(Refusal, match=reason):
        table.do(text)


AWKWARD = (
    *("Man with Axe", "Rider on the Storm", "Knight at Level 2", "Odo, the Bold", "D’Arcy O'Neil"),
    *("Salt and Pepper", "Unit 7", "She Who Attacks", "Stone Rolling 2", "The End", "Þórr", "13"),
    *(
        "One Who Casts at Dawn",
        "Next to None",
        "All Seeing",
        "Give",
        "Gets Hurt",
        "R2-D2",
        "Mk 1-3",
    ),
)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_may_have_any_words_in_it(name):
    bolt = Spell(id="bolt", name=f"Bolt on {name}", level=1, rules=used(spell_damage(3)))
    foes = [npc(name, weapons=(weapon(f"Sword with {name}", 2),)), npc("Man")]
    table = GameTable.of("mythlight", hero("Ann", caster=True, level=3), bolt, foes=foes)
    table.do(
        f"give ann bolt on {name}",
        f"give {name} hard to kill",
        f"{name} attacks ann and man with sword with {name} rolling 6 5 6 5",
        f"ann casts bolt on {name} on man and {name} at level 2 rolling 6 5 6 5",
        f"ann attacks {name} rolling 6 5",
    )
    assert [table[each].wounds for each in ("ann", "man", name)] == [2, 2 + 3, 3 + 1]
    assert [each.name for each in table[name].traits] == ["Hard to Kill"]


def test_an_exact_name_beats_a_prefix(table):
    table.add(Trait(id="a", name="Gumption Plus"), Trait(id="b", name="Gumption"))
    table.add(hero("Od", presence=Presence.AWAY))
    assert reading(table, "give odo gumption") == "Give Odo Gumption"
    assert reading(table, "give od gumption p") == "Give Od Gumption Plus"


def test_of_entries_that_share_a_name_the_first_is_meant(table):
    table.add(Trait(id="z", name="Targe", text="First"), Trait(id="a", name="Targe", text="Second"))
    table.do("give odo targe", "give yevna targe shield")
    assert [each.text for each in table["odo"].traits] == ["First"]
    assert table.show("yevna")["Armor"] == table.show("odo")["Armor"] + 1


def test_a_fight_is_started_played_and_ended(bridge):
    log = bridge.do("start fight rolling 6 5 2 1", "next turn", "end the fight").log
    assert [line for line in log if "turn" in line] == ["Ash’s turn.", "Wyn’s turn."]
    assert log[-1] == "Fight ends"


def test_starting_another_fight_by_name_pauses_the_first():
    table = GameTable.sample("mythlight")
    done = table.do("start slake's wreckers", "resume the drowned chapel")
    assert done.log[0] == "Slake’s Wreckers begins"
    assert done.log[-1] == "The Drowned Chapel resumes"
    assert done.warnings == ["The Drowned Chapel is paused.", "Slake’s Wreckers is paused."]


def test_the_whole_party_rests_and_sleeps(table):
    table.do("end the fight", "yevna spends 2 mana", "party take 9", "rest 1 hour")
    assert (table.show("odo")["Health"], table.show("yevna")["Health"]) == (11 + 1, 11 + 3)
    table.do("sleep 8 hours")
    assert table.show("yevna")["Mana"] == table.show("yevna")["Max Mana"]


def test_magic_is_given_and_cast_by_its_circle(bridge):
    bridge.do("give wyn ice orb 1", "give wyn ice orb at level 2")
    bridge.do("wyn casts ice orb on ogre at level 2 rolling 4 3 2")
    bridge.do("wyn casts ice orb 1 on troll rolling 4 3")
    assert (bridge.show("ogre")["Health"], bridge.show("troll")["Health"]) == (95, 97)
    with pytest.raises(Refusal, match="not at level 3"):
        bridge.do("wyn casts ice orb on ogre at level 3")
    with pytest.raises(Refusal, match="Say on whom"):
        bridge.do("wyn casts ice orb")


def test_a_maneuver_is_off_class_unless_a_class_teaches_it(bridge):
    bridge.add(simple.hero("Suvi", grappler=3))
    log = bridge.do("give ash and suvi expert trip").log
    assert log == ["Ash learns Expert Trip, off-class.", "Suvi learns Expert Trip."]


@pytest.mark.parametrize("rules", ["mythlight", "simple-attack"])
def test_whatever_the_catalogue_lists_can_be_given_by_that_name(rules):
    table = GameTable.sample(rules)
    table.add(table.session.system.creatures.new_character("Zed", 500, None))
    for entry in orders.giving.listings(table.documents, table.bundled):
        assert entry.name in table.do(f"give zed {entry.name}").readings[0]
        table.session.undo()


def test_a_game_of_one_file_takes_orders(duel):
    table = GameTable.of("duel")
    table.add(table.session.system.creatures.new_character("Ann", 10, None))
    table.do("add bandit", "bandit attacks ann rolling 4")
    assert table.show("ann") == {"Health": 8, "Max Health": 10, "Skill": 0, "Might": 2}


WORDS = (
    "odo yevna ghoul party attacks casts uses give start rest with on at level and , to rolling"
    " reacts hoarfrost unarmed grace targe fight hour 0 1 6 999999999 ² ٣ İ herself"
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=9).map(" ".join))
def test_any_words_are_refused_or_come_to_one_step_that_undoes(text):
    table = GameTable.of("mythlight", hero("Odo"), hero("Yevna"), foes=[npc("Ghoul")])
    before, steps = table.state(), len(table.session.done)
    for verb in ("", "give ", "odo attacks ", "yevna casts "):
        completions(verb + text, table.documents, table.bundled)
        with suppress(Refusal):
            table.do(verb + text)
        if len(table.session.done) > steps:
            table.session.undo()
        assert table.state() == before


def test_a_spell_is_cast_as_a_reaction_at_the_level_given(table):
    table.do("give yevna eggshell ward", "yevna takes 9, yevna reacts with eggshell at level 2")
    shown = table.show("yevna")
    assert shown["Health"] == 20 - 9 + (1 + shown["Spell damage"] + 1)
    assert shown["Mana"] == shown["Max Mana"] - 2
    with pytest.raises(Refusal, match="That is a Reaction"):
        table.do("yevna casts eggshell ward")
