"""Nobody is put on a map but by the narrator, and nobody is seen before that."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.map import token_placement, tokens
from narrator_desk.campaign.players.visible_creatures import AWAITING_TOKENS
from narrator_desk.model.creatures import Role
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.rules.mythlight.enums import Bond
from narrator_desk.rules.mythlight.followers import companions
from tests.fixtures.crypt import VESTRY, Crypt, on_map, order, view
from tests.fixtures.mythlight_fight import Table, npc


@pytest.fixture
def table():
    return Table("A")


@pytest.fixture
def crypt(table):
    return Crypt(table)


def start_on(draft, map):
    fight = fights.create(draft, "Trap")
    roster.add_to_roster(draft, fight, npc("Vampire"))
    tokens.set_map(draft, fight, map)
    fights.start(draft, fight)


def listed(table):
    return sorted(name.rstrip("*+") for name in order(view(table)))


def test_a_fight_with_no_map_lists_everyone(table):
    assert table.do(start_on, None).flags == []
    assert listed(table) == ["A", "Vampire"]


def test_choosing_a_map_places_nobody_and_lists_no_enemy_until_it_is_seen(table, crypt):
    assert table.do(start_on, crypt.id).flags == [AWAITING_TOKENS]
    assert (table.encounter.tokens, view(table).plan, listed(table)) == ((), None, ["A"])
    crypt.put("Vampire", (2, 2))
    assert listed(table) == ["A"]
    crypt.put("A", (1, 1))
    assert listed(table) == ["A", "Vampire"]


def test_playing_without_tokens_lists_the_enemies_and_keeps_the_map(table, crypt):
    table.do(start_on, crypt.id)
    table.do(tokens.toggle_without_tokens)
    assert (listed(table), table.encounter.map) == (["A", "Vampire"], crypt.id)
    table.do(tokens.toggle_without_tokens)
    assert listed(table) == ["A"]


def test_deleting_the_map_of_a_fight_with_no_tokens_shows_no_enemy(table, crypt):
    table.do(start_on, crypt.id)
    table.do(document_edits.delete, crypt.id)
    assert (table.encounter.map, listed(table)) == (None, ["A"])


def test_a_new_fight_keeps_the_party_where_it_stood_and_places_no_enemy(table, crypt):
    crypt.put("A", (9, 2))
    before = view(table).plan.terrain
    table.do(fights.add, npc("Vampire"))
    assert [(token.x, token.y) for token in table.encounter.tokens] == [(9, 2)]
    assert (listed(table), view(table).plan.terrain.veils) == (["A"], before.veils)


def test_summons_stay_on_their_summoners_side_of_a_secret_door(table, crypt):
    crypt.put("A", (9, 2))
    table.do(start_on, crypt.id)
    wolf, names = replace(npc("Wolf"), role=Role.STATBLOCK), [f"Wolf {c}" for c in "abcdefgh"]
    for name in names:
        table.do(companions.bind, table["A"].id, wolf, Bond.SUMMONED, name)
    fight = table.encounter
    waiting = tokens.unplaced(table.documents, fight)
    assert len(on_map(view(table))) == 6  # The five free tiles beside her are taken.
    field = Battlefield.of(table.documents, fight, crypt.map)
    spot = token_placement.proposed(table.documents, fight, field, waiting)
    table.do(token_placement.gather, fight.id, crypt.id, waiting, spot)
    assert on_map(view(table)) == ["A", "Vampire", *names]
    assert all(VESTRY.holds((token.x, token.y)) for token in table.encounter.tokens)
