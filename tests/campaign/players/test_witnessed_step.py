"""Ann is in the hall. The Ghoul is there too, unless a test puts it behind the shut door."""

import pytest

from narrator_desk.campaign import roster
from narrator_desk.campaign.map.moves_and_reminders import make_move
from narrator_desk.campaign.players.unseen_or_playing_dead import PARTY
from narrator_desk.campaign.players.witnessed_step import witnessed_step
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.tiles import Box
from narrator_desk.model.draft import AbilityUsed
from narrator_desk.model.effects import Damage, GiveCondition, Healing
from narrator_desk.model.encounters import running_fight
from narrator_desk.rules.moves import Move, MoveType
from tests.fixtures.crypt import DOOR, HALL, Crypt, hide, revise, tiles, view
from tests.fixtures.game_table import GameTable
from tests.fixtures.mythlight_fight import MythlightFight, condition, npc

THROUGH_THE_DOOR = (7, 0), (6, 0), (5, 0), (5, 1), (5, 2), (4, 2), (3, 3)


class Scene(MythlightFight):
    def __init__(self):
        super().__init__("Ann")
        self.start(npc("Ghoul"))
        self.crypt = Crypt(self)
        self.crypt.put("Ann", (0, 2))
        self.crypt.put("Ghoul", (3, 3))

    def seen(self, act, *given, private=False):
        return watched(self.session, lambda: act(*given), self.crypt.id, private)

    def walk(self, name, path):
        self.do(make_move, Move(self[name].id, MoveType.FREE, tuple(path)))

    def use(self, name, *targets, area=None):
        def edit(draft):
            draft.narrate(self[name], "does something")
            draft.uses.append(AbilityUsed(self[name].id, "Wail", (*self.ids(*targets),), area))

        self.do(edit)


def watched(session, act, map="", private=False):
    changes = []
    session.listeners.append(changes.append)
    act()
    return witnessed_step(session.documents, changes, map, PARTY, private)


@pytest.fixture
def scene():
    return Scene()


def test_a_token_slides_along_the_path_that_it_took(scene):
    path = (0, 2), (0, 1), (1, 0), (2, 0)
    (move,) = scene.seen(scene.walk, "Ann", path).moves
    assert (move.token.creature.name, move.path) == ("Ann", path)


@pytest.mark.parametrize("way", [1, -1], ids=["arriving", "leaving"])
def test_only_the_part_of_a_path_that_is_in_view_is_shown(scene, way):
    scene.crypt.swing(DOOR)
    scene.crypt.put("Ghoul", THROUGH_THE_DOOR[::way][0])
    (move,) = scene.seen(scene.walk, "Ghoul", THROUGH_THE_DOOR[::way]).moves
    assert move.path == ((5, 2), (4, 2), (3, 3))[::way]
    assert set(move.path) <= set(tiles(view(scene)))


def test_a_token_that_is_set_down_in_view_does_not_show_where_it_came_from(scene):
    scene.crypt.swing(DOOR)
    scene.crypt.put("Ghoul", (7, 0))
    assert not scene.seen(scene.crypt.put, "Ghoul", (2, 2))
    assert scene.seen(scene.crypt.put, "Ghoul", (4, 4)).moves[0].path == ((2, 2), (3, 3), (4, 4))


@pytest.mark.parametrize("unseen", ["hidden", "behind the door"])
def test_nothing_is_shown_of_one_who_is_unseen(scene, unseen):
    x, y = (3, 3) if unseen == "hidden" else (7, 3)
    scene.crypt.put("Ghoul", (x, y))
    hide(scene, "Ghoul", hidden=unseen == "hidden")
    assert not scene.seen(scene.walk, "Ghoul", [(x, y), (x + 1, y)])
    assert not scene.seen(lambda: scene.use("Ghoul", "Ann", area=Template(Shape.RADIUS, HALL, 1)))
    assert not scene.seen(scene.apply, "Ghoul", Damage(99))


def test_one_that_moves_and_then_is_unhidden_shows_no_path(scene):
    hide(scene, "Ghoul")

    def step_out():
        scene.walk("Ghoul", [(3, 3), (2, 3)])
        scene.do(roster.set_hidden, scene.encounter.id, scene.ids("Ghoul"), False)

    assert not scene.seen(step_out)


def test_an_area_flashes_only_where_they_see(scene):
    scene.crypt.swing(DOOR)
    area = Template(Shape.RADIUS, Box(4, 1), 4)
    (use,) = scene.seen(lambda: scene.use("Ann", area=area)).uses
    covered = area.tiles(scene.crypt.map.sight_barriers())
    assert use.name == "Wail"
    assert set(use.tiles) == covered & set(tiles(view(scene))) != covered


def test_an_npcs_ability_is_named_only_if_it_is_aimed_and_gives_away_no_true_name(scene):
    assert [use.name for use in scene.seen(scene.use, "Ghoul", "Ann").uses] == ["Wail"]
    assert not scene.seen(scene.use, "Ghoul", "Ghoul")
    assert not scene.seen(scene.use, "Ghoul", "Ann", private=True)
    revise(scene, "Ghoul", alias="A beggar")
    assert not scene.seen(scene.use, "Ghoul", "Ann")


def test_a_hit_on_an_npc_shows_the_blow_and_not_the_health_that_it_had(scene):
    (effect,) = scene.seen(scene.apply, "Ghoul", Damage(99)).effects
    assert (effect.damage, effect.fell, effect.box) == (99, True, Box(3, 3))


def test_what_an_npc_does_to_itself_or_regains_is_not_shown(scene):
    ghoul, apply = scene["Ghoul"].id, scene.system.outcomes.apply
    assert not scene.seen(scene.do, apply, ghoul, Damage(3), ghoul, "Blood price")
    assert not scene.seen(scene.apply, "Ghoul", Healing(2))
    assert not scene.seen(scene.apply, "Ghoul", condition("Haste"), GiveCondition("Traitor"))


def test_a_character_shows_damage_healing_and_new_conditions(scene):
    (effect,) = scene.seen(scene.apply, "Ann", Damage(5), Healing(9), condition("Slow")).effects
    assert (effect.damage, effect.healing, effect.conditions) == (5, 5, ("Slow",))


def test_a_real_spell_shows_its_name_with_no_map(table):
    table.do("give yevna mana lance")
    step = watched(table.session, lambda: table.do("yevna casts mana lance on ghoul"))
    assert [(use.creature.name, use.name) for use in step.uses] == [("Yevna", "Mana Lance")]


def test_a_gang_is_marked_among_those_in_view():
    table = GameTable.of("simple-attack")
    table.do("add 3 toll bandit", "add cave bear", "start the fight")
    fight = running_fight(table.documents).id
    first = [table["Toll Bandit 1"].id]
    table.session.apply("Hide", lambda draft: roster.set_hidden(draft, fight, first, True))
    marked = {turn.creature.name: turn.in_gang for turn in view(table).order.turns}
    assert marked == {"Toll Bandit 1": False, "Toll Bandit 2": True, "Cave Bear": False}
