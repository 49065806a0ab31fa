"""Nobody is put on a map but by the narrator, and nobody is seen before that."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.map import token_edits, token_placement
from narrator_desk.campaign.players.visible_creatures import AWAITING_TOKENS
from narrator_desk.model.creatures import Role
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.rules.mythlight.enums import Bond
from narrator_desk.rules.mythlight.followers import companions
from tests.fixtures.crypt import VESTRY, Crypt, on_map, order, view
from tests.fixtures.floor import tokens
from tests.fixtures.mythlight_fight import MythlightFight, npc


@pytest.fixture
def fight():
    return MythlightFight("A")


@pytest.fixture
def crypt(fight):
    return Crypt(fight)


def start_on(draft, map):
    fight = fights.create(draft, "Trap")
    roster.add_to_roster(draft, fight, npc("Vampire"))
    draft.put(replace(draft.lookup(fight), map=map))
    fights.start(draft, fight)


def listed(fight):
    return sorted(name.rstrip("*+") for name in order(view(fight)))


def test_a_fight_with_no_map_lists_everyone(fight):
    assert fight.do(start_on, None).flags == []
    assert listed(fight) == ["A", "Vampire"]


def test_choosing_a_map_places_nobody_and_lists_no_enemy_until_it_is_seen(fight, crypt):
    assert fight.do(start_on, crypt.id).flags == [AWAITING_TOKENS]
    assert (tokens(fight), view(fight).map, listed(fight)) == ((), None, ["A"])
    crypt.put("Vampire", (2, 2))
    assert listed(fight) == ["A"]
    crypt.put("A", (1, 1))
    assert listed(fight) == ["A", "Vampire"]


def test_playing_without_tokens_lists_the_enemies_and_keeps_the_map(fight, crypt):
    fight.do(start_on, crypt.id)
    fight.do(token_edits.toggle_without_tokens)
    assert (listed(fight), fight.encounter.map) == (["A", "Vampire"], crypt.id)
    fight.do(token_edits.toggle_without_tokens)
    assert listed(fight) == ["A"]


def test_deleting_the_map_of_a_fight_with_no_tokens_shows_no_enemy(fight, crypt):
    fight.do(start_on, crypt.id)
    fight.do(document_edits.delete, crypt.id)
    assert (fight.encounter.map, listed(fight)) == (None, ["A"])


def test_a_new_fight_keeps_the_party_where_it_stood_and_places_no_enemy(fight, crypt):
    crypt.put("A", (9, 2))
    before = view(fight).map.terrain
    fight.do(fights.add, npc("Vampire"))
    assert [(token.x, token.y) for token in tokens(fight)] == [(9, 2)]
    assert (listed(fight), view(fight).map.terrain.fog_levels) == (["A"], before.fog_levels)


def test_summons_stay_on_their_summoners_side_of_a_secret_door(fight, crypt):
    crypt.put("A", (9, 2))
    fight.do(start_on, crypt.id)
    wolf, names = replace(npc("Wolf"), role=Role.STATBLOCK), [f"Wolf {c}" for c in "abcdefgh"]
    for name in names:
        fight.do(companions.add_companion, fight["A"].id, wolf, Bond.SUMMONED, name)
    waiting = token_edits.unplaced(fight.documents)
    assert len(on_map(view(fight))) == 6  # The five free tiles beside her are taken.
    field = Battlefield.of(fight.documents, crypt.map)
    spot = token_placement.proposed_tile(fight.documents, field, waiting)
    fight.do(token_placement.place_near, crypt.id, waiting, spot)
    assert on_map(view(fight)) == ["A", "Vampire", *names]
    assert all(VESTRY.holds((token.x, token.y)) for token in tokens(fight))
