"""Whatever the desk is given to read, the only outcomes are a result or a clear message."""

import json
import os
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import fights, roster, validation
from narrator_desk.exchange import campaign_zip, import_formats
from narrator_desk.grid.light_types import Light
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.walls import Wall, Walls
from narrator_desk.model.documents import Campaign
from narrator_desk.model.effects import Condition
from narrator_desk.model.encounters import Member
from narrator_desk.model.map.battle_map import Background, Lamp
from narrator_desk.model.projects import Project
from narrator_desk.model.rule_language.rules import DealDamage, Rule
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store.contents import Contents
from tests import spoiled
from tests.fixtures.manor import hall
from tests.fixtures.mythlight_fight import MythlightFight as Game
from tests.fixtures.mythlight_fight import npc

EFFORT = int(os.environ.get("FUZZ", 1))
"""How many times longer than usual to go on."""
TRIALS = {
    "dice": (spoiled.try_dice, 500),
    "orders": (spoiled.try_order, 200),
    **{kind: (partial(spoiled.try_file, kind), 40) for kind in spoiled.KINDS},
}
FIGHT = SYSTEMS["mythlight"].turns.new_encounter("Brawl")


@pytest.mark.parametrize("kind", spoiled.KINDS)
def test_the_files_are_sound_before_they_are_spoiled(kind):
    assert all(spoiled.bring_in(data).done for data in spoiled.sound_files()[kind])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", TRIALS)
def test_spoiled_input_gives_a_result_or_a_short_message(kind):
    trial, times = TRIALS[kind]
    messages = []
    for seed in range(times * EFFORT):
        try:
            trial(Random(seed))
        except Refusal as refusal:
            messages.append(str(refusal))
    assert 0 < len(messages) < times * EFFORT
    assert [each for each in messages if not 10 < len(each) < 600] == []


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (replace(hall(), walls=Walls().changed([Wall(0, 0, 1e6, 0)])), "a wall reaches far"),
        (replace(hall(), lamps=(Lamp(x=1, y=1, shine=Light(0, 0, 1, 1e30)),)), "a light reaches"),
        (replace(hall(), zones=Layer.blank(1, 1)), "tiles cannot be read"),
        (replace(hall(), ground=Layer(16, 8, (b"\xff" * 1024,))), "tiles cannot be read"),
        (replace(hall(), background=Background("a.png", (9, 9), (0, 0))), "no true size"),
        (replace(hall(), ground=Layer.blank(501, 1)), "500 tiles a side"),
        (replace(hall(), lamps=(Lamp(x=1, y=1),) * 2001), "2,000 lights"),
        (replace(FIGHT, roster=(Member("gone"),)), "one of its creatures is missing"),
        (replace(FIGHT, roster=(Member("gone"),) * 501), "500 creatures"),
        (replace(FIGHT, round=10**30), "too large"),
        (Condition(name="Odd", rules=(Rule(to="1000d1000!"),)), "rules cannot be read"),
        (
            Condition(name="Odd", rules=(Rule(do=(DealDamage(amount="2 +"),)),)),
            "rules cannot be read",
        ),
        (Project(name="Boat", owner="", stages=0), "no stages"),
        (Table(name="Long", rows=(Row(),) * 100_001), "100,000 rows"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_pack_that_no_desk_could_have_made_is_refused(document, message):
    contents = Contents((Campaign(name="Pack", rules="mythlight"), document))
    with pytest.raises(Refusal, match=message):
        import_formats.read(
            campaign_zip.write_zip(campaign_zip.ZipKind.PACK, contents, {}.get), "Pack"
        )


def test_a_full_encounter_is_still_sound_once_the_party_has_joined_it():
    game = Game("Ann")
    game.prepare()
    game.do(roster.add_to_roster, game.encounter.id, npc("Rat"), 500)
    game.do(fights.start, game.encounter.id)
    validation.check(game.documents)
    assert len(game.encounter.roster) == 501


def test_a_foundry_weight_that_is_no_number_is_refused():
    table = {"formula": "1d2", "results": [{"text": "Rats", "weight": "nan"}]}
    with pytest.raises(Refusal, match="Foundry table is damaged"):
        import_formats.read(json.dumps(table).encode(), "Table")
