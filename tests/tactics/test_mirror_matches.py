"""The same creatures on both sides of each sample's map. `MIRROR_FIGHTS=200` plays more."""

import os

import pytest
from msgspec.structs import replace

from narrator_desk.campaign.map import token_edits, token_placement
from narrator_desk.exchange import new_campaigns
from narrator_desk.forecast.inputs import SIDES, inputs_of
from narrator_desk.forecast.simulated_fight import Ending
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import DocumentIndex, by_name
from narrator_desk.model.draft import scratch
from narrator_desk.model.encounters import Encounter, Member, Side, Stage
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.rules.registry import SYSTEMS, system_of
from tests.fixtures.games import FURNISHED
from tests.tactics.baseline import AgainstBaseline

FIGHTS = int(os.environ.get("MIRROR_FIGHTS", "5"))


def mirrored(inputs, copied):
    """Copies of one side start where each side did."""
    draft, system = scratch(inputs.index()), system_of(inputs.index())
    tokens, fight = places.all_tokens(draft), draft.get(inputs.encounter, Encounter)
    places.take_off(draft, tokens)
    teams = {side: [] for side in SIDES}
    for number, each in enumerate(inputs.side(copied)):
        for side, ids in teams.items():
            fresh = system.tactics.rested(draft, draft.get(each.id, Creature))
            kind = fresh.statblock and f"{side} {fresh.statblock}"
            ids.append(draft.put(replace(fresh, id=f"{side} {number}", statblock=kind)).id)
            if fresh.role is not Role.CHARACTER:
                system.tactics.set_health(draft, ids[-1], each.full)
    roster = tuple(Member(teams[s][n], s) for n in range(len(ids)) for s in SIDES)
    order = tuple(each.creature for each in roster) if copied is Side.PARTY else ()
    draft.put(replace(draft.campaign, party_order=order))
    draft.put(replace(system.turns.without_turns(fight), stage=Stage.PREPARED, roster=roster))
    for side, ids in teams.items():
        near = tokens[inputs.side(side)[0].id]
        field = Battlefield.of(draft, draft.get(inputs.map, BattleMap))
        tiles = token_placement.free_tiles(draft, field, ids, (near.x, near.y))
        token_edits.put(draft, inputs.map, tiles)
    return inputs_of(draft, inputs.encounter)


def matches(rules):
    index = DocumentIndex(new_campaigns.sample(SYSTEMS[rules]))
    for encounter in (each for each in by_name(index.all(Encounter)) if each.map):
        for copied in SIDES:
            yield f"{encounter.name}, {copied}", mirrored(inputs_of(index, encounter.id), copied)


def wins(inputs):
    """Tactics play each side in turn, so that neither its place nor its initiative counts."""
    index = inputs.index()
    return [
        AgainstBaseline(baseline, inputs, index, 1, number).ending is won
        for baseline, won in ((Side.ENEMY, Ending.VICTORY), (Side.PARTY, Ending.DEFEAT))
        for number in range(FIGHTS)
    ]


@pytest.mark.parametrize("rules", FURNISHED)
def test_tactics_beat_walking_up_and_attacking(rules):
    results = [won for _, inputs in matches(rules) for won in wins(inputs)]
    assert len(results) >= 8 * FIGHTS
    assert sum(results) >= 0.6 * len(results)
