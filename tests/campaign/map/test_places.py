"""A map is one place: the party, the fight that runs, and the groups that wait in its rooms."""

import random
from contextlib import suppress
from functools import partial

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, outcome_edits, roster, validation
from narrator_desk.campaign.map import (
    areas_of_effect,
    encounter_setup,
    moves_and_reminders,
    token_edits,
)
from narrator_desk.campaign.orders.targets import TargetFinder
from narrator_desk.exchange import packs
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.tiles import Box
from narrator_desk.model import places, reminders
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import Encounter, Side, Stage, Zone
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.refusal import Refusal
from narrator_desk.rules.moves import MoveType
from tests.fixtures.crypt import Crypt, on_map, order, view
from tests.fixtures.mythlight_fight import MythlightFight, npc

TORCH = Light(0, 0, 3, 6)


class Dungeon:
    """Ann in the crypt's hall, with a cellar below."""

    def __init__(self):
        self.game = game = MythlightFight("Ann", "Bo")
        self.do, self.documents = game.do, game.documents
        self.crypt, self.cellar = Crypt(game), Crypt(game, "Cellar")
        self.crypt.put("Ann", (1, 1))
        self.crypt.put("Bo", (1, 2))

    def group(self, name, creature, tile, map=None):
        """Prepare an encounter of one creature, which waits on a tile."""

        def edit(draft):
            draft.put(replace(draft.lookup(made := fights.create(draft, name)), id=name))
            draft.remove(made)
            (id,) = roster.add_to_roster(draft, name, creature)
            put = partial(token_edits.put, map=(map or self.crypt).id, tiles={id: tile})
            encounter_setup.prepare(draft, name, put)

        self.do(edit)
        return name

    def prepare(self, encounter, edit, *given):
        self.do(encounter_setup.prepare, encounter, lambda draft: edit(draft, *given))

    def id(self, name):
        return next(each.id for each in self.documents.all(Creature) if each.name == name)

    def at(self, name):
        token = places.token_of(self.documents, self.id(name))
        return token and (self.documents.lookup(token.map).name, token.x, token.y)

    def put(self, name, tile, map=None):
        self.do(token_edits.put, (map or self.crypt).id, {self.id(name): tile})

    def field(self):
        return Battlefield.of(self.documents, self.crypt.map)

    def here(self):
        return sorted(each.creature.name for each in self.field().creatures.values())

    def villain(self):
        self.do(document_edits.save, villain := replace(npc("Vex"), role=Role.INDIVIDUAL))
        return villain


@pytest.fixture
def dungeon():
    return Dungeon()


def zone_at(dungeon, x, y, *outcomes):
    return Zone("Fumes", dungeon.crypt.id, Template(Shape.RADIUS, Box(x, y), 0), outcomes, True)


def test_the_party_explores_with_no_encounter_and_a_move_rewrites_no_map(dungeon):
    assert not dungeon.documents.all(Encounter)
    assert places.table_map(dungeon.documents) == dungeon.crypt.id
    dungeon.put("Ann", (3, 3))
    assert not any(dungeon.game.session.done[-1].touched(BattleMap))
    assert on_map(view(dungeon.game)) == ["Ann", "Bo"]


def test_a_hazard_met_while_exploring_waits_and_is_resolved(dungeon):
    dungeon.do(places.add_zone, zone_at(dungeon, 2, 1, Damage(2)))
    maps = dungeon.game.system.maps
    mover = maps.mover(dungeon.documents, dungeon.field(), dungeon.id("Ann"), MoveType.WALK)
    dungeon.do(moves_and_reminders.make_move, mover.preview([(1, 1), (2, 1)]))
    (due,) = reminders.waiting(dungeon.documents)
    dungeon.do(fights.resolve_reminder, due)
    assert (dungeon.game["Ann"].wounds, reminders.waiting(dungeon.documents)) == (2, [])


def test_players_see_nothing_of_a_waiting_group_its_torch_or_its_zone(dungeon):
    dungeon.crypt.change(ambient=LightLevel.DIM)
    before = view(dungeon.game)
    dungeon.group("Guards", npc("Guard"), (3, 3))
    dungeon.prepare("Guards", token_edits.give_light, [dungeon.id("Guard")], TORCH)
    dungeon.prepare("Guards", places.add_zone, zone_at(dungeon, 2, 2))
    assert (dungeon.here(), len(dungeon.field().zones)) == (["Ann", "Bo", "Guard"], 1)
    assert view(dungeon.game) == before
    dungeon.do(fights.make_current, "Guards")
    seen = view(dungeon.game)
    assert (on_map(seen), bool(seen.map.zones)) == (["Ann", "Bo", "Guard"], True)


def test_a_waiting_creature_can_be_named_hidden_attacked_and_caught(dungeon):
    dungeon.group("Guards", npc("Guard"), (2, 1))
    dungeon.do(fights.start, dungeon.group("Rats", npc("Rat"), (4, 4)))
    guard = dungeon.id("Guard")
    assert TargetFinder(dungeon.documents, ()).candidates("guard")[0][0].id == guard
    assert roster.by_encounter(dungeon.documents, [guard]) == {"Guards": [guard]}
    area = Template(Shape.RADIUS, Box(3, 1), 1)
    assert areas_of_effect.creatures_in(dungeon.field(), area, area.tiles()) == [guard]
    dungeon.do(outcome_edits.apply, [guard], Damage(1))
    assert dungeon.documents.lookup(guard).wounds == 1
    assert "Guard" not in repr(view(dungeon.game))


def test_a_second_fight_leaves_the_first_ones_enemies_standing(dungeon):
    dungeon.group("Guards", npc("Guard"), (3, 3))
    dungeon.group("Rats", npc("Rat"), (4, 4))
    dungeon.do(fights.start, "Guards")
    dungeon.put("Ann", (2, 3))
    dungeon.do(fights.start, "Rats")
    seen = view(dungeon.game)
    assert on_map(seen) == dungeon.here() == ["Ann", "Bo", "Guard", "Rat"]
    assert not any("Guard" in name for name in order(seen))
    assert dungeon.at("Ann") == ("Crypt", 2, 3)
    assert dungeon.field().creatures[dungeon.id("Guard")].member.side is Side.ENEMY


def test_one_who_was_hidden_in_a_paused_fight_stays_so(dungeon):
    dungeon.do(fights.start, dungeon.group("Guards", npc("Guard"), (3, 3)))
    dungeon.do(roster.set_hidden, "Guards", [dungeon.id("Guard")], True)
    dungeon.do(fights.make_current, None)
    assert on_map(view(dungeon.game)) == ["Ann", "Bo"]


def test_preparing_moves_nobody_in_the_fight_that_is_running(dungeon):
    vex = dungeon.villain()
    dungeon.do(fights.start, dungeon.group("Now", vex, (3, 3)))
    running, seen = dungeon.documents.lookup("Now"), view(dungeon.game)
    dungeon.group("Later", vex, (8, 2), dungeon.cellar)
    dungeon.prepare("Later", token_edits.put, dungeon.cellar.id, {dungeon.id("Ann"): (6, 1)})
    assert (dungeon.at("Vex"), dungeon.at("Ann")) == (("Crypt", 3, 3), ("Crypt", 1, 1))
    assert (dungeon.documents.lookup("Now"), view(dungeon.game)) == (running, seen)
    dungeon.do(fights.start, "Later")
    assert (dungeon.at("Vex"), dungeon.at("Ann")) == (("Cellar", 8, 2), ("Cellar", 6, 1))
    assert token_edits.unplaced(dungeon.documents) == [dungeon.id("Bo")]
    dungeon.do(fights.start, "Now")
    assert (dungeon.at("Vex"), dungeon.at("Ann")) == (("Crypt", 3, 3), ("Crypt", 1, 1))


def test_an_enemy_of_the_running_fight_is_not_moved_by_preparing_another(dungeon):
    dungeon.do(fights.start, dungeon.group("Now", npc("Guard"), (3, 3)))
    dungeon.group("Later", npc("Rat"), (8, 2))
    with pytest.raises(Refusal, match="Guard is in the fight that is running"):
        dungeon.prepare("Later", moves_and_reminders.shift, [dungeon.id("Guard")], 1, 0)


def test_a_party_that_has_come_to_the_map_keeps_its_place_and_its_torch(dungeon):
    ann = dungeon.id("Ann")
    dungeon.do(token_edits.give_light, [ann], TORCH)
    for name, x in ("First", 6), ("Second", 11):
        dungeon.group(name, npc(name), (x + 2, 2), dungeon.cellar)
        dungeon.prepare(name, token_edits.put, dungeon.cellar.id, {ann: (x, 1)})
    dungeon.do(fights.start, "First")
    dungeon.do(fights.end)
    dungeon.put("Ann", (9, 4), dungeon.cellar)
    dungeon.do(fights.start, "Second")
    assert dungeon.at("Ann") == ("Cellar", 9, 4)
    assert places.token_of(dungeon.documents, ann).light == TORCH


def test_a_named_npc_called_away_from_its_room_is_back_for_its_own_fight(dungeon):
    vex = dungeon.villain()
    dungeon.group("Finale", vex, (12, 2))
    dungeon.do(fights.start, dungeon.group("Cameo", vex, (3, 3)))
    dungeon.do(fights.end)
    dungeon.do(fights.start, "Finale")
    assert dungeon.at("Vex") == ("Crypt", 12, 2)


def test_a_fight_with_no_map_ignores_where_the_party_was_left(dungeon):
    dungeon.game.start(npc("Wolf"))
    seen = view(dungeon.game)
    assert (seen.map, len(order(seen))) == (None, 3)
    assert not Battlefield.under(dungeon.documents, dungeon.id("Ann"))
    dungeon.do(fights.end)
    assert on_map(view(dungeon.game)) == ["Ann", "Bo"]


@pytest.mark.parametrize(("walks_on", "ann"), [(False, (1, 1)), (True, (4, 0))])
def test_a_reset_puts_back_the_group_and_a_party_that_has_not_walked_on(dungeon, walks_on, ann):
    dungeon.do(fights.start, dungeon.group("Guards", npc("Guard"), (3, 3)))
    dungeon.put("Guard", (2, 2))
    dungeon.put("Ann", (2, 1))
    dungeon.do(places.add_zone, zone_at(dungeon, 2, 2))
    dungeon.do(fights.end)
    if walks_on:
        dungeon.put("Ann", (4, 0))
    dungeon.do(fights.reset, "Guards")
    assert (dungeon.at("Guard"), dungeon.at("Ann")[1:]) == (("Crypt", 3, 3), ann)
    assert not dungeon.field().zones


def test_resetting_or_deleting_another_encounter_leaves_the_running_fight_alone(dungeon):
    vex = dungeon.villain()
    dungeon.do(fights.start, dungeon.group("First", vex, (3, 3)))
    dungeon.do(fights.end)
    dungeon.do(fights.add, vex)
    dungeon.put("Vex", (4, 1))
    dungeon.put("Ann", (3, 1))
    for edit in fights.reset, document_edits.delete:
        dungeon.do(edit, "First")
        assert (dungeon.at("Vex"), dungeon.at("Ann")) == (("Crypt", 4, 1), ("Crypt", 3, 1))


def test_a_copy_stays_off_the_map_until_it_is_wanted(dungeon):
    dungeon.group("Guards", npc("Guard"), (3, 3))
    dungeon.prepare("Guards", places.add_zone, zone_at(dungeon, 2, 2))
    dungeon.do(document_edits.duplicate, dungeon.documents.lookup("Guards"))
    assert (dungeon.here(), len(dungeon.field().zones)) == (["Ann", "Bo", "Guard"], 1)
    dungeon.do(document_edits.delete, "Guards")
    assert (dungeon.here(), dungeon.field().zones) == (["Ann", "Bo"], ())
    dungeon.do(fights.start, dungeon.documents.all(Encounter)[0].id)
    assert (dungeon.at("Guard"), len(dungeon.field().zones)) == (("Crypt", 3, 3), 1)


def test_a_pack_carries_its_groups_into_their_rooms_on_every_floor(dungeon):
    dungeon.group("Guards", npc("Guard"), (3, 3))
    dungeon.do(roster.add_to_roster, "Guards", npc("Dog"))
    dungeon.prepare("Guards", token_edits.put, dungeon.cellar.id, {dungeon.id("Dog"): (2, 2)})
    dungeon.prepare("Guards", places.add_zone, zone_at(dungeon, 2, 2))
    data = packs.write(dungeon.documents, [dungeon.documents.lookup("Guards")], {}.get)
    pack, other = packs.read(data, "Pack", lambda _: None), MythlightFight()
    for _ in range(2):
        other.do(pack.edit)
        tokens = places.all_tokens(other.documents).values()
        assert sorted((t.x, t.y) for t in tokens) == [(2, 2), (3, 3)]
        assert len(places.all_zones(other.documents)) == len(other.documents.all(Encounter)) == 1
    assert len(other.documents.all(BattleMap)) == 2


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_done_each_creature_is_in_one_spot_and_no_waiting_group_shows(seed):
    dungeon, chance = Dungeon(), random.Random(seed)
    documents, vex, session = dungeon.documents, dungeon.villain(), dungeon.game.session
    for number, creature in enumerate((npc("Guard"), npc("Rat"), vex, vex)):
        dungeon.group(f"group {number}", creature, (number, 4))
    first, steps = {each.id: each for each in documents}, len(session.done)

    def pick(kind, which=lambda _: True):
        names = sorted(filter(which, documents.all(kind)), key=lambda each: each.name)
        return chance.choice(names) if names else None

    for _ in range(60):
        fight, map = pick(Encounter), pick(BattleMap)
        if not (fight and map):
            break
        who = pick(Creature, lambda c, f=fight: c.role is Role.CHARACTER or f.member(c.id))
        put = partial(token_edits.put, map=map.id, tiles={who.id: (chance.randrange(9), 3)})
        edits = [
            *[(put,), (encounter_setup.prepare, fight.id, put), (fights.start, fight.id)] * 3,
            *[(fights.end,), (fights.reset, fight.id), (fights.make_current, fight.id)] * 2,
            (fights.make_current, None),
            (fights.add, vex),
            (document_edits.duplicate, fight),
            (roster.remove_from_roster, fight.id, [who.id]),
            (document_edits.delete, chance.choice([fight, fight, fight, map]).id),
        ]
        edit, *given = chance.choice(edits)
        playing = dungeon.game.encounter
        before = playing and [places.token_of(documents, m.creature) for m in playing.roster]
        apart = playing and playing.stage is Stage.RUNNING and given[:1] != [playing.id]
        if edit is encounter_setup.prepare and fight == playing:
            continue
        with suppress(Refusal):
            dungeon.do(edit, *given)
        validation.check(documents)
        tokens = places.all_tokens(documents)
        assert all(documents.lookup(id) and documents.lookup(t.map) for id, t in tokens.items())
        if apart and edit in (encounter_setup.prepare, fights.reset, document_edits.duplicate):
            after = [tokens.get(member.creature) for member in playing.roster]
            assert [t and (t.map, t.x, t.y) for t in after] == [
                t and (t.map, t.x, t.y) for t in before
            ]
        for each in documents.all(BattleMap):
            everyone = Battlefield.of(documents, each).creatures.values()
            assert {p.id for p in everyone} == {id for id, t in tokens.items() if t.map == each.id}
            seen = view(dungeon.game, map=each.id).map
            shown = [token.box for token in seen.tokens] if seen else []
            assert len(shown) <= sum(not placed.is_secret for placed in everyone)
            # No enemy is left behind as a follower of the party.
            npcs = (p for p in everyone if p.creature.role is not Role.CHARACTER)
            assert all(placed.member.side is Side.ENEMY for placed in npcs)
    while len(session.done) > steps:
        session.undo()
    assert {each.id: each for each in documents} == first
