"""The rule language on a map, played by the plain rules of Duel.

The crypt's hall is tiles 0 to 4 each way. Its door, at x = 5 in row 2, is shut.
"""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, outcome_edits, roster
from narrator_desk.campaign.downtime import time_skip
from narrator_desk.campaign.dry_run import DryRun
from narrator_desk.campaign.map import editing, moves_and_reminders, token_edits
from narrator_desk.campaign.players.screen_filter import player_view
from narrator_desk.campaign.session import Session
from narrator_desk.dice.rolling import seeded
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.model import places, reminders
from narrator_desk.model.clock import Activity
from narrator_desk.model.creatures import Creature, Role, Size
from narrator_desk.model.documents import Campaign
from narrator_desk.model.effects import Damage, GiveCondition
from narrator_desk.model.encounters import Side, current_encounter
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.questions import RecordedAnswers
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import triggers
from narrator_desk.rules.engine.auras import auras_of
from narrator_desk.rules.engine.interface import RuleSource, Use
from narrator_desk.rules.moves import MoveType
from narrator_desk.rules.plain.creatures import figure
from tests.fixtures.crypt import DOOR, dig, on_map, tiles
from tests.fixtures.duel import DUEL, Duellist

pytestmark = pytest.mark.usefixtures("duel")
PUSH, PULL, SLIDE, DASH, TELEPORT, SWAP, *_ = r.Motion
STING = r.on(Moment.ENTERS_ZONE, r.DealDamage(2))
GLOOM = r.always(r.Modify("skill", -2))


class Hall:
    """Ann is the party. Anyone else who is named is an enemy in the fight."""

    def __init__(self, fighting=True, **spots):
        self.session = Session([Campaign(name="", rules="duel")], throw=seeded(1))
        self.documents = self.session.documents
        self.map = self.do(dig).all(BattleMap)[0].id
        for name in spots:
            role = Role.CHARACTER if name == "Ann" else Role.INDIVIDUAL
            self.do(document_edits.save, Duellist(id=name, name=name, role=role))
        if fighting:
            self.do(lambda draft: fights.make_current(draft, fights.create(draft, "Fight")))
            for name in (name for name in spots if name != "Ann"):
                self.do(roster.add_to_roster, self.fight.id, self[name])
        self.do(token_edits.put, self.map, spots)
        if fighting:
            self.do(fights.start, self.fight.id)

    def __getitem__(self, id):
        return self.documents.lookup(id)

    @property
    def fight(self):
        return current_encounter(self.documents)

    @property
    def field(self):
        return Battlefield.of(self.documents, self[self.map])

    def do(self, edit, *given, answers=None):
        asking = RecordedAnswers(self.session.throw, answers or {}, rolling=True)
        return self.session.apply("Test", lambda draft: edit(draft, *given), asking)

    def edit(self, owner, step, *targets):
        source = RuleSource("it", "Trick", (r.on(Moment.USED, step),))
        return lambda draft: triggers.use(draft, owner, source, Use(targets or (owner,)))

    def use(self, owner, step, *targets, answers=None):
        return self.do(self.edit(owner, step, *targets), answers=answers)

    def grant(self, id, *rules):
        self.do(outcome_edits.apply, [id], GiveCondition("Gift", rules=rules))

    def walk(self, id, *stops):
        mover = DUEL.maps.mover(self.documents, self.field, id, MoveType.WALK)
        self.do(moves_and_reminders.make_move, mover.preview([self.at(id), *stops]))

    def at(self, id):
        return (token := places.token_of(self.documents, id)) and (token.x, token.y)

    def skill(self, id):
        return figure(self.documents, id, "skill").value

    def view(self):
        return player_view(self.documents, self.session.log)

    def said(self):
        return [event.line() for event in self.session.log[-1].events]

    def end_round(self):
        round = self.fight.round
        while self.fight.round == round:
            self.do(fights.next_turn)

    def open_door(self):
        door = self[self.map].walls.nearest(DOOR, 0.1)
        self.do(lambda draft: editing.set_door(draft, self.map, door, door.kind, open=True))


@pytest.mark.parametrize(
    ("how", "far", "start", "end"),
    [
        (PUSH, 2, (1, 2), (3, 2)),
        (PUSH, 9, (1, 2), (4, 2)),  # The door is shut.
        (PUSH, 1, (1, 3), (2, 4)),
        (PULL, 2, (4, 2), (2, 2)),
        (PULL, 9, (4, 2), (1, 2)),
    ],
)
def test_a_push_or_pull_goes_in_a_line_until_it_meets_something(how, far, start, end):
    hall = Hall(Ann=(0, 2), Orc=start)
    hall.use("Ann", r.Shift(how, far), "Orc")
    assert hall.at("Orc") == end
    hall.session.undo()
    assert hall.at("Orc") == start


def test_those_who_stand_stop_a_push_but_not_if_they_are_pushed_too():
    hall = Hall(Ann=(0, 2), Orc=(1, 2), Imp=(3, 2))
    hall.use("Ann", r.Shift(PUSH, 3), "Orc")
    assert hall.said() == ["Orc is pushed 1 tile, and is stopped."]
    hall.use("Ann", r.Shift(PUSH, 1), "Orc", "Imp")
    assert (hall.at("Orc"), hall.at("Imp")) == ((3, 2), (4, 2))


def test_a_large_creature_is_not_pushed_through_a_narrow_door():
    hall = Hall(Ann=(1, 2), Ogre=(2, 2))
    hall.open_door()
    hall.do(document_edits.save, replace(hall["Ogre"], size=Size.LARGE))
    hall.do(token_edits.put, hall.map, {"Ogre": (3, 2)})
    hall.use("Ann", r.Shift(PUSH, 1), "Ogre")
    assert hall.at("Ogre") == (3, 2)


def test_with_no_map_the_log_says_how_far():
    hall = Hall(Ann=(0, 2), Orc=(1, 2))
    hall.do(document_edits.delete, hall.map)
    hall.use("Ann", r.Shift(PUSH, 3), "Orc")
    assert hall.said() == ["Orc is pushed 3 tiles."]


@pytest.mark.parametrize("how", [DASH, TELEPORT])
def test_the_narrator_picks_among_the_free_spots_on_this_side_of_the_walls(how):
    hall = Hall(Ann=(4, 2), Orc=(3, 2))
    (spot,) = DryRun(hall.session, hall.edit("Ann", r.Shift(how, 2)), {}).spots()
    assert set(spot.tiles) == {(x, y) for x in (2, 3, 4) for y in range(5)} - {(3, 2)}
    hall.use("Ann", r.Shift(how, 2), answers={spot.key: spot.options["2 north, 1 west"]})
    assert hall.at("Ann") == (3, 0)


def test_a_dash_is_proposed_up_to_its_target_and_an_escape_away_from_the_attacker():
    hall = Hall(Ann=(0, 2), Orc=(4, 2))
    hall.use("Ann", r.Shift(DASH, 9, to="self"), "Orc")
    assert hall.at("Ann") == (3, 2)
    hall.grant("Ann", r.on(Moment.TAKES_DAMAGE, r.Shift(TELEPORT, 3)))
    hall.do(DUEL.outcomes.apply, "Ann", Damage(1), "Orc")
    assert hall.at("Ann") == (0, 2)


def test_moving_is_a_moment_and_being_pushed_is_not():
    hall = Hall(Ann=(0, 2), Orc=(1, 2))
    hall.grant("Orc", r.on(Moment.MOVES, r.DealDamage("amount")))
    hall.use("Ann", r.Shift(PUSH, 1), "Orc")
    assert hall["Orc"].wounds == 0
    hall.walk("Orc", (4, 2))
    assert hall["Orc"].wounds == 2


def test_a_zone_holds_for_those_inside_acts_on_entry_and_runs_out():
    hall = Hall(Ann=(0, 0), Orc=(2, 2), Imp=(4, 4))
    hall.use("Ann", r.LayZone((STING, GLOOM), size=0, lasts="2 rounds"), "Orc")
    assert (hall.skill("Orc"), hall["Orc"].wounds, hall.view().map.zones) == (-2, 0, ((2, 2),))
    hall.walk("Orc", (3, 1))
    assert (hall.skill("Orc"), hall["Orc"].wounds) == (0, 0)
    hall.walk("Imp", (2, 2), (0, 4))
    assert (hall.skill("Imp"), hall["Imp"].wounds) == (0, 2)
    hall.walk("Orc", (2, 2))
    hall.end_round()
    assert (hall.skill("Orc"), hall["Orc"].wounds) == (-2, 2)
    hall.end_round()
    assert (hall.field.zones, hall["Orc"].statuses, hall["Ann"].statuses) == ((), (), ())


def test_entering_one_zone_does_not_set_off_another_that_one_is_in():
    hall = Hall(Ann=(0, 0), Orc=(2, 2))
    hall.use("Ann", r.LayZone((STING,), size=3), "Orc")
    hall.do(_rename_zones)
    hall.use("Ann", r.LayZone((GLOOM,), size=0))
    hall.do(token_edits.put, hall.map, {"Ann": (4, 4), "Orc": (1, 1)})
    hall.walk("Orc", (0, 0))
    assert (hall.skill("Orc"), hall["Orc"].wounds) == (-2, 0)


def _rename_zones(draft):
    for zone in places.all_zones(draft):
        places.put_zone(draft, replace(zone, status=replace(zone.status, name="Other")))


def test_a_trap_is_hidden_spares_its_own_side_and_is_spent_by_a_push():
    hall = Hall(Ann=(2, 2), Orc=(1, 2))
    snap = r.on(Moment.ENTERS_ZONE, r.DealDamage(3), r.End())
    hall.use("Ann", r.LayZone((snap,), size=0, affects="enemies", hidden=True))
    hall.walk("Ann", (3, 3), (2, 2), (2, 0), (0, 2))
    assert (hall["Ann"].wounds, hall.view().map.zones) == (0, ())
    hall.use("Ann", r.Shift(PUSH, 3), "Orc")
    assert (hall["Orc"].wounds, hall.field.zones, hall["Orc"].statuses) == (3, (), ())


def test_a_zone_that_needs_a_choice_waits_as_a_reminder():
    hall = Hall(Ann=(2, 2), Orc=(4, 2))
    choice = r.Choose((r.Option("Burn", (r.DealDamage(1),)),))
    hall.use("Ann", r.LayZone((r.on(Moment.ENTERS_ZONE, choice),), size=1))
    hall.walk("Orc", (3, 2), (4, 4))
    (due,) = reminders.waiting(hall.documents)
    assert (due.text, hall["Orc"].wounds) == ("Orc enters Trick", 0)
    hall.do(fights.resolve_reminder, due)
    assert (hall["Orc"].wounds, hall.at("Orc"), hall["Orc"].statuses) == (1, (4, 4), ())


def test_a_zone_follows_its_owner_and_is_no_more_seen_than_it():
    hall = Hall(Ann=(0, 0), Orc=(4, 4))
    hall.use("Orc", r.LayZone((GLOOM,), size=1, affects="others", follows=True))
    hall.walk("Orc", (1, 1))
    assert (hall.skill("Ann"), hall.skill("Orc"), len(hall.view().map.zones)) == (-2, 0, 9)
    hall.do(roster.set_hidden, hall.fight.id, ["Orc"], True)
    assert hall.view().map.zones == ()
    hall.use("Orc", r.LayZone((GLOOM,), size=1))
    assert hall.view().map.zones == ()


def test_clearing_a_zone_frees_those_in_it_and_time_ends_one_outside_a_fight():
    hall = Hall(fighting=False, Ann=(2, 2))
    hall.use("Ann", r.LayZone((GLOOM,), lasts="1 hour"))
    hall.do(places.remove_zones, [hall.field.zones[0].id])
    assert hall["Ann"].statuses == ()
    hall.session.undo()
    hall.do(time_skip.pass_time, time_skip.TimeSkip(Activity.ADVENTURE, 3600), None)
    assert (hall.field.zones, hall["Ann"].statuses) == ((), ())


def test_an_aura_is_drawn_where_it_acts_and_stops_at_walls():
    hall = Hall(Ann=(4, 0), Orc=(5, 0), Imp=(3, 1))
    hall.grant("Ann", r.Rule(to="enemies within 1", do=(r.Modify("skill", -1),)))
    (aura,) = auras_of(hall.documents, hall.field, hall.field.creatures["Ann"])
    assert aura.tiles == {(3, 0), (4, 0), (3, 1), (4, 1)} == set(*hall.view().map.auras)
    assert (hall.skill("Orc"), hall.skill("Imp")) == (0, -1)
    hall.walk("Ann", (0, 0))
    assert (hall.skill("Imp"), hall.view().map.auras) == (0, (((0, 0), (0, 1), (1, 0), (1, 1)),))


def test_players_see_no_aura_of_one_who_is_hidden_or_out_of_sight():
    hall = Hall(Ann=(0, 0), Orc=(6, 4), Imp=(3, 3))
    hall.open_door()
    hall.do(roster.set_hidden, hall.fight.id, ["Imp"], True)
    before = hall.view()
    for id in "Orc", "Imp":
        hall.do(token_edits.put, hall.map, {"Orc": (5, 0)})
        hall.grant(id, r.Rule(to="enemies within 4", do=(r.Modify("skill", -1),)))
    assert hall.view().map == before.map


def test_players_see_no_aura_of_an_enemy_in_plain_sight():
    hall = Hall(Ann=(0, 0), Imp=(1, 1))
    hall.grant("Imp", r.Rule(to="enemies within 4", do=(r.Modify("skill", -1),)))
    assert (len(hall.view().map.tokens), hall.view().map.auras) == (2, ())


def test_summons_join_the_fight_beside_their_summoner_and_vanish_in_time():
    hall = Hall(Ann=(0, 0), Orc=(4, 4))
    hall.do(document_edits.save, Duellist(id="wolf", name="Wolf"))
    hall.use("Ann", r.Summon("wolf", 2, "1 round"))
    wolves = [each for each in hall.field.creatures.values() if each.creature.summoner]
    assert [(each.creature.name, each.member.side) for each in wolves] == [
        ("Wolf 1", Side.PARTY),
        ("Wolf 2", Side.PARTY),
    ]
    assert {each.box[:2] for each in wolves} == {(0, 1), (1, 0)}
    assert len(fights.lineup(hall.documents, hall.fight.id)) == 4
    hall.end_round()
    assert (on_map(hall.view()), hall.fight.fighting()) == (["Ann", "Orc"], ["Ann", "Orc"])
    assert len(hall.documents.all(Creature)) == 3


def test_one_summoned_before_a_fight_follows_into_it_and_leaves_as_it_ends():
    hall = Hall(fighting=False, Ann=(0, 0))
    hall.do(document_edits.save, Duellist(id="wolf", name="Wolf"))
    hall.use("Ann", r.Summon("wolf"))
    assert on_map(hall.view()) == ["Ann", "Wolf"]
    hall.do(fights.add, Duellist(name="Orc"))
    assert [member.side for member in hall.fight.roster] == [Side.PARTY, Side.ENEMY, Side.PARTY]
    hall.do(fights.end)
    assert (on_map(hall.view()), len(hall.fight.roster)) == (["Ann"], 2)


def test_a_hidden_summoner_s_creatures_are_hidden():
    hall = Hall(Ann=(0, 0), Orc=(4, 4))
    hall.do(roster.set_hidden, hall.fight.id, ["Orc"], True)
    before = hall.view()
    hall.use("Orc", r.Summon("Orc"))
    assert (len(hall.field.creatures), hall.view()) == (3, before)


def test_dark_sight_lifts_the_fog_to_its_range_and_no_further():
    hall = Hall(Ann=(0, 2), Orc=(2, 2), Imp=(3, 2))
    hall.do(editing.set_ambient, hall.map, LightLevel.DARK)
    assert on_map(hall.view()) == ["Ann"]
    hall.grant("Orc", r.always(r.Modify("dark sight", 9)))
    assert on_map(hall.view()) == ["Ann"]
    hall.grant("Ann", r.always(r.Modify("dark sight", 2)))
    seen = hall.view()
    assert on_map(seen) == ["Ann", "Orc"]
    assert tiles(seen) == {(x, y) for x in range(3) for y in range(5)} - {(2, 0), (2, 4)}
    assert seen.map.terrain.levels.at((2, 2)) == LightLevel.DIM
