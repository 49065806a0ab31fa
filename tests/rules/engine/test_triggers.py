"""Rules at their moments, played by orders. The Ghoul's Club deals 2, and all have 20 Health."""

import pytest
from msgspec import convert

from narrator_desk.campaign.map import token_edits
from narrator_desk.forecast import exact_odds
from narrator_desk.limits import RULE_CHAIN
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from tests.fixtures.game_table import GameTable

HIT = "ghoul attacks odo rolling 5 5"


def step(kind, **fields):
    return {"step": kind, **fields}


def give(table, who, *rules, name="Gift", **fields):
    table.add(convert({"id": name, "name": name, "rules": rules, **fields}, Trait))
    table.do(f"give {who} {name}")


def health(table, *names):
    return [table.show(name)["Health"] for name in names]


THORNS = {"on": "is hit", "when": ["melee"], "to": "source", "do": [step("damage", amount=3)]}


def test_a_trigger_acts_at_its_moment_and_the_log_names_it(table):
    give(table, "odo", THORNS)
    assert "Ghoul takes 3 damage from Gift: Health 20 → 17." in table.do(HIT).log
    table.do("ghoul attacks odo rolling 1 2", "ghoul attacks yevna rolling 5 5")
    assert health(table, "odo", "ghoul") == [18, 17]


def test_a_rule_acts_once_in_its_period_and_then_again(table):
    give(table, "odo", {**THORNS, "once": "round"})
    table.do(HIT, HIT, *["next turn"] * 3, HIT)
    assert health(table, "ghoul") == [14]


def test_a_reaction_is_paid_for_and_is_not_offered_without_its_price(table):
    ward = {"on": "would take damage", "who": "allies", "do": [step("change", amount=-1)]}
    give(table, "yevna", ward, use="reaction", mana=1)
    mana = table.show("yevna")["Mana"]
    table.do(HIT, f"{HIT}, yevna reacts with gift")
    again = table.do(f"{HIT}, yevna reacts with gift")
    assert (health(table, "odo"), table.show("yevna")["Mana"]) == ([20 - 2 - 1 - 2], mana - 1)
    assert "Yevna has no chance to react with Gift." in again.warnings


def test_a_counterblow_before_the_roll_takes_none_of_its_dice(table):
    give(
        table,
        "odo",
        {"on": "is attacked", "to": "source", "may": True, "do": [step("attack", weapon="any")]},
    )
    first = table.do("ghoul attacks odo rolling 5 4").log[-2]
    assert first in table.do("odo reacts with gift").log


def test_what_is_granted_during_an_attack_waits_for_the_next(table):
    keen = step(
        "grant",
        until=["hits", "misses"],
        rules=[{"do": [step("modify", figure="damage", amount=5)]}],
    )
    give(table, "ghoul", {"on": "deals damage", "once": "fight", "do": [keen]})
    table.do(HIT, HIT, HIT)
    assert health(table, "odo") == [20 - 2 - 7 - 2]


def test_granted_rules_keep_the_numbers_of_their_giver(table):
    grant = step("grant", rules=[{"do": [step("modify", figure="armor", amount="level")]}])
    give(table, "yevna", {"on": "used", "do": [grant]}, use="action", range=5)
    before = table.show("odo")["Armor"]
    table.do("yevna uses gift on odo")
    assert table.show("odo")["Armor"] == before + 3


def test_auras_of_one_name_do_not_add_up_and_the_fallen_have_none(table):
    before = table.show("odo")["Armor"]
    for who in "odo", "yevna":
        give(table, who, {"to": "self and allies", "do": [step("modify", figure="armor")]})
    assert table.show("odo")["Armor"] == before + 1
    table.do("odo takes 20", "yevna takes 20")
    assert table.show("odo")["Armor"] == before


def test_a_figure_that_reads_itself_is_still_a_figure(table):
    give(
        table,
        "odo",
        {"when": ["half health"], "do": [step("modify", figure="health", amount="max_health")]},
    )
    table.do("odo takes 10")
    assert table.show("odo")["Max Health"] == 40


def test_two_retorts_answer_each_other_once(table):
    for who in "odo", "ghoul":
        give(table, who, {**THORNS, "on": "takes damage", "when": []})
    table.do(HIT)
    assert health(table, "odo", "ghoul") == [20 - 2 - 3, 20 - 3]


def test_a_long_chain_is_stopped_and_says_so(table):
    for number in range(RULE_CHAIN + 2):
        give(table, "odo", {"on": "is healed", "do": [step("heal")]}, name=f"Echo {number}")
    table.do("odo takes 19")
    assert any("kept setting each other off" in each for each in table.do("odo heals 1").warnings)


def test_exact_odds_count_damage_that_a_hit_sets_off(table):
    """Against Armor 4, only 2 and 3 miss, and a Midnight doubles the Club alone."""
    give(table, "ghoul", {"on": "hits", "to": "target", "do": [step("damage", amount="1d4")]})
    ghoul, odo = table["ghoul"].id, table["odo"].id
    club = exact_odds.attacks(table.documents, ghoul, odo)[0]
    odds = exact_odds.attack_odds(table.documents, club.edit, ghoul, odo)
    assert odds.mean == pytest.approx(33 / 36 * (2 + 2.5) + 1 / 36 * 2)


def test_the_mythlight_sample_plays_with_an_aura_a_reaction_and_a_trigger():
    table = GameTable.sample("mythlight")
    assert table.show("ghoul 1")["Armor"] == 7
    tiles = {table["tide warden"].id: (14, 7), table["odo"].id: (13, 10)}
    table.session.apply("Move", lambda draft: token_edits.put(draft, "mythlight-chapel-map", tiles))
    assert table.show("ghoul 1")["Armor"] == 8
    table.do("ghoul 1 attacks odo rolling 6 5, brannoch reacts with behind me")
    assert (table.show("odo")["Health"], table.show("brannoch")["Health"]) == (9, 12 - 2)
    table.do("brannoch attacks tide warden rolling 6 5")
    assert table.conditions("brannoch")["Slow"] == 1


def test_a_bonus_that_compares_the_target_counts_only_for_those_whom_it_fits(table):
    small = {"when": ["target.health < 5"], "do": [step("modify", figure="damage", amount=3)]}
    give(table, "odo", small, name="Finisher")
    give(table, "odo", {"on": "used", "do": [step("damage", amount=2)]}, use="action", sure=True)
    table.do("odo uses gift on ghoul")
    assert table.show("ghoul")["Health"] == 20 - 2
