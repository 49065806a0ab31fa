from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.simulated_fight import SimulatedFight
from narrator_desk.forecast.starting_places import PLAIN_FIELD
from narrator_desk.grid.walls import WallKind
from narrator_desk.model import places
from narrator_desk.model.map.battle_map import Entrance
from narrator_desk.model.rule_language.rules import Summon
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.rules.mythlight.enums import ActionType
from narrator_desk.tactics import edits
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import MythlightFight, npc, used
from tests.forecast.logs import log_of


def starts(fight):
    inputs = inputs_of(fight.documents, fight.encounter.id)
    tokens = places.all_tokens(inputs.index())
    return inputs, {each.name: (tokens[each.id].x, tokens[each.id].y) for each in inputs.fighters}


def test_with_no_map_the_sides_are_one_move_apart_or_as_far_as_the_narrator_says():
    fight = MythlightFight("A")
    fight.prepare(npc("Slug", movement=3))
    for said, apart in (0, 3), (20, 20):
        fight.do(edits.set_apart, fight.encounter.id, said)
        inputs, at = starts(fight)
        assert (inputs.map, inputs.apart, at["Slug"][0] - at["A"][0]) == (PLAIN_FIELD, apart, apart)
    assert not places.all_tokens(fight.documents)


def test_a_party_that_is_not_on_the_map_starts_at_the_way_into_the_room():
    fight = MythlightFight("A", "B")
    fight.prepare(npc("Ogre"), npc("Late"))
    floor = Floor(fight, Ogre=(16, 3))
    floor.wall((10, 0), (10, 21))
    floor.wall((10, 15), (10, 16), kind=WallKind.LOCKED)
    floor.place(Entrance(x=0, y=0))
    inputs, at = starts(fight)
    assert (inputs.map, inputs.apart, at["A"]) == (floor.id, 0, (10, 15))
    assert at["B"] in [(10, 14), (10, 16), (11, 15)]
    assert abs(at["Late"][0] - 16) + abs(at["Late"][1] - 3) == 1


def test_a_fall_is_noted_on_its_tile_and_a_summons_of_the_campaign_s_own_fights():
    fight = MythlightFight("A")
    imp = npc("Imp", fixed=1)
    fight.do(lambda draft: draft.put(imp))
    call = Trait(name="Call", use=ActionType.ACTION, uses=1, rules=used(Summon(imp.id)))
    fight.prepare(npc("Witch", health=99, traits=(call,)))
    inputs, _ = starts(fight)
    assert any(line.startswith("Imp hits A") for line in log_of(inputs, 1, 0))
    played = SimulatedFight(inputs, inputs.index(), 1, 0)
    (fall,), token = played.falls, places.token_of(played.draft, fight["A"].id)
    assert (fall.creature, fall.tile, fall.died) == (token.creature, (token.x, token.y), False)
