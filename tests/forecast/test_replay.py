"""A forecast's fights, checked step by step against what the table itself would allow."""

import json
from random import Random

import pytest

from narrator_desk.campaign import fights, roster
from narrator_desk.exchange import import_formats
from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.simulated_fight import SimulatedFight, replay
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import by_name
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.rules.moves import MoveType
from narrator_desk.rules.registry import SYSTEMS, system_of
from narrator_desk.tactics.plans import OpenDoor, Use, Walk
from tests.fixtures.game_table import GameTable
from tests.fixtures.games import FURNISHED


def check(inputs, number):
    """Returns the steps that were taken."""
    index, frames = inputs.index(), replay(inputs, 1, number)
    system = system_of(index)
    for frame in frames:
        assert not frame.flags
        if isinstance(step := frame.step, Walk):
            field = Battlefield.under(index, step.creature)
            assert field.creatures[step.creature].box[:2] == step.path[0]
            dragged = system.maps.mover(index, field, step.creature, MoveType.WALK).preview(
                step.path
            )
            assert (dragged.path, dragged.problems) == (step.path, ())
        elif isinstance(step, OpenDoor):
            box = Battlefield.under(index, step.creature).creatures[step.creature].box
            assert step.door.distance_to(box.centre) <= box.width
        elif isinstance(step, Use):
            assert step.creature in system.tactics.actors(index, inputs.encounter)
        index.update(frame.changed)
    again = SimulatedFight(inputs, inputs.index(), 1, number)
    assert [e.line() for frame in frames for e in frame.events] == [e.line() for e in again.events]
    assert places.all_tokens(index) == places.all_tokens(again.draft)
    for each in (each for each in inputs.fighters if index.lookup(each.id)):
        assert index.get(each.id, Creature).wounds == again.draft.get(each.id, Creature).wounds
    return [frame.step for frame in frames if frame.step]


@pytest.mark.parametrize("rules", FURNISHED)
def test_the_samples_fights_are_legal_move_for_move(rules):
    documents, kinds = GameTable.sample(rules).documents, set()
    for encounter in by_name(documents.all(Encounter)):
        for number in range(3):
            kinds |= set(map(type, check(inputs_of(documents, encounter.id), number)))
    assert {Walk, Use} <= kinds


@pytest.mark.parametrize("rules", FURNISHED)
def test_so_are_those_of_every_statblock_on_a_sample_s_map(rules):
    statblocks = [each for each in bestiary(SYSTEMS[rules]) if "vehicle" not in each.kinds]
    for first in range(0, len(statblocks), 4):
        table = GameTable.sample(rules)
        encounter = table.documents.campaign.encounter
        for each in statblocks[first : first + 4]:
            table.session.apply(
                "Add", lambda d, e=each, to=encounter: roster.add_to_roster(d, to, e)
            )
        assert check(inputs_of(table.documents, encounter), first)


def test_so_are_those_of_parties_from_real_sheets(real_files):
    lines = (real_files.parent / "cases" / "sheets" / "july.jsonl").read_bytes().splitlines()
    sheets = [json.dumps(json.loads(line)["sheet"]).encode() for line in Random(1).sample(lines, 8)]
    files = [path.read_bytes() for path in sorted(real_files.glob("sheets/july/*"))]
    foes = [e for e in bestiary(SYSTEMS["mythlight"]) if e.name in ("Ghoul", "Highway Archer")]
    for party in files, sheets[:4], sheets[4:]:
        table = GameTable.of("mythlight", foes=foes, edition="july")
        for sheet in party:
            table.session.apply("Import", import_formats.read(sheet, "sheet").edit)
        table.session.apply("Start", fights.next_turn)
        assert check(inputs_of(table.documents, table.documents.campaign.encounter), 0)
