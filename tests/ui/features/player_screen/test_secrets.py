"""Whatever is secret can change, and neither the players' data nor their picture does."""

import io
from functools import partial
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QSize

from narrator_desk.campaign import document_edits, fights, outcome_edits, roster
from narrator_desk.campaign.map import editing, token_edits
from narrator_desk.campaign.orders.order_effects import roll_amount
from narrator_desk.campaign.players import fog_edits
from narrator_desk.campaign.players.update_knowledge import Privacy
from narrator_desk.campaign.players.visible_creatures import shown
from narrator_desk.campaign.session import Session
from narrator_desk.dice.notation import parse
from narrator_desk.dice.rolling import seeded
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.effects import Damage, GiveCondition
from narrator_desk.model.encounters import Side
from narrator_desk.model.map.battle_map import Background, BattleMap, Hazard, Lamp, MapLabel
from narrator_desk.model.map.fog import FogLevel
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.model.places import take_off
from narrator_desk.rules.system import Phase
from narrator_desk.ui.core.player_screen_state import Frame, ScreenState
from narrator_desk.ui.drawing.player_screen.renderer import Renderer
from narrator_desk.ui.features.player_screen.live_screen import game_of, picture_of
from tests.fixtures.crypt import DOOR, SECRET_DOOR, VAULT, Crypt, hide, revise, view
from tests.fixtures.mythlight_fight import MythlightFight, npc
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss, hero, minion

SIZE = QSize(640, 360)
TORCH = Light(0, 0, bright=3, dim=5)
GAMES = pytest.mark.parametrize("rules", ["mythlight", "simple-attack"])
SEEDS = st.integers(0, 2**32)
pytestmark = pytest.mark.usefixtures("qapp")


class World:
    """A random fight in the crypt. Some NPCs are hidden, some out of sight, some under an alias."""

    def __init__(self, rules, seed):
        self.chance = chance = Random(seed)
        party = ["Ann", "Bo", "Cy"][: chance.randint(1, 3)]
        self.fight = fight = (
            MythlightFight(*party) if rules == "mythlight" else SimpleAttackFight(*map(hero, party))
        )
        fight.session.throw = seeded(seed)
        fight.prepare()
        for name in "Ghoul", "Cultist":
            fight.do(
                roster.add_to_roster, fight.encounter.id, self._foe(name), chance.randint(1, 3)
            )
        self.npcs = [member.creature for member in fight.encounter.roster]
        self.hidden = [id for id in self.npcs if chance.random() < 0.3] or self.npcs[:1]
        hide(fight, *self.hidden)
        for id in self.npcs:
            revise(fight, id, alias=chance.choice(["", "", "Stranger"]))
        self.crypt = crypt = Crypt(fight)
        crypt.change(ambient=chance.choice(list(LightLevel)))
        crypt.place(Lamp(x=chance.uniform(0, 9), y=chance.uniform(0, 5)))
        crypt.swing(DOOR, open=chance.random() < 0.6)
        for id, across in [*((name, 6) for name in party), *((id, 14) for id in self.npcs)]:
            crypt.put(id, (chance.randint(0, across), chance.randint(0, 4)))
        fight.do(fights.start, fight.encounter.id)
        fight.next(chance.randrange(8))
        for _ in range(2):
            self.attack(*chance.sample(party + self.npcs, 2))

    def _foe(self, name):
        if isinstance(self.fight, SimpleAttackFight):
            return self.chance.choice([boss, minion])(name)
        delay = self.chance.choice([{"fixed": self.chance.randrange(4)}, {"recursive": 2}])
        return npc(name, health=100, **delay)

    def attack(self, actor, target):
        fight = self.fight
        offered = fight.system.actions.offered(fight.documents, fight[actor].id, fight.ids(target))
        if offered:
            fight.do(offered[0].edit)

    def seen(self):
        return view(self.fight), picture_of(self.fight.session, lambda name: b"", SIZE)

    def unseen(self):
        return [id for id in self.npcs if id not in shown(self.fight.documents)]

    def on_hidden_turn(self):
        slots = self.fight.lineup()
        return all(slot.creature in self.hidden for slot in slots if slot.phase is Phase.ACTIVE)

    def any_tile(self):
        return self.chance.randrange(15), self.chance.randrange(5)


def statblocks(world):
    fight = world.fight
    for creature in (fight[id] for id in world.npcs):
        if isinstance(fight, SimpleAttackFight):
            secrets = {"stated_hp": creature.stated_hp * 2, "miss_chance": 2, "undead": True}
        else:
            secrets = {"health": creature.health * 2, "armor": 12, "weaknesses": ("fire",)}
        wounds = creature.wounds * (1 if getattr(creature, "minion", False) else 2)
        revise(fight, creature.id, notes="The traitor", weapons=(), wounds=wounds, **secrets)


def true_names(world):
    """A minion keeps its name, which settles its gang and so its public place in the order."""
    for id in (id for id in world.npcs if not getattr(world.fight[id], "minion", False)):
        if world.fight[id].alias or id in world.unseen():
            revise(world.fight, id, name=f"Vampire {world.chance.randrange(99)}", portrait="v.png")


def sides_and_tags(world):
    fight = world.fight
    fight.do(roster.set_side, fight.encounter.id, world.npcs, world.chance.choice(list(Side)))
    fight.do(outcome_edits.apply, [*world.npcs, fight["Ann"].id], GiveCondition("Possessed"))


def hidden_doings(world):
    fight = world.fight
    fight.do(token_edits.give_light, world.hidden, TORCH)
    for id in world.hidden:
        world.crypt.put(id, world.any_tile())
        fight.do(fight.system.actions.check([id]).edit)


def private_rolls(world):
    fight = world.fight
    fight.do(roll_amount, parse("3d6"))
    fight.do(fight.system.actions.check(world.npcs).edit)
    fight.session.privacy = Privacy.PRIVATE
    fight.do(fight.system.actions.check(fight.ids("Ann")).edit)


def pins_and_traps(world):
    x, y = world.any_tile()
    world.crypt.place(MapLabel(x=x, y=y, text="Under the flagstone"))
    world.crypt.place(Hazard(name="Pit").covering(frozenset({world.any_tile()})))


def secret_doors(world):
    crypt = world.crypt
    crypt.swing(SECRET_DOOR, open=False, kind=WallKind.WALL)
    world.fight.do(editing.build_walls, crypt.id, [(0, 1), (0, 2)], WallKind.SECRET)
    crypt.swing(DOOR, open=crypt.map.walls.nearest(DOOR, 0.1).open, kind=WallKind.LOCKED)


def unexplored_places(world):
    fight, crypt = world.fight, world.crypt
    fight.do(editing.paint, crypt.id, Region.filling(VAULT), Ground.CHASM)
    fight.do(editing.build_walls, crypt.id, [(10, 1), (13, 1), (14, 4)])
    crypt.place(Lamp(x=10.5, y=2.5, shine=replace(TORCH, colour="#ff0000")))
    crypt.place(Prop(x=10, y=3, name="Chest", grade=CoverGrade.FULL))
    crypt.place(MapLabel(x=10.1, y=2, text="Hoard", secret=False))


def titles(world):
    fight = world.fight
    fight.do(lambda draft: draft.put(replace(fight.encounter, name="Ambush", notes="They lie")))
    world.crypt.change(name="Lair of the lich")


SECRETS = (
    *(statblocks, true_names, sides_and_tags, hidden_doings, private_rolls),
    *(pins_and_traps, secret_doors, unexplored_places, titles),
)


@GAMES
@settings(max_examples=10)
@given(seed=SEEDS, secrets=st.permutations(SECRETS))
def test_changing_any_secret_changes_nothing_for_the_players(rules, seed, secrets):
    world = World(rules, seed)
    before = world.seen()
    for change in secrets:
        change(world)
        assert world.seen() == before, change.__name__


@GAMES
@settings(max_examples=20)
@given(seed=SEEDS)
def test_a_fight_looks_turn_by_turn_as_it_does_without_its_hidden_creatures(rules, seed):
    world = World(rules, seed)
    fight = world.fight
    while world.on_hidden_turn():
        fight.next()
    other = Session(fight.documents, fight.session.log)
    other.apply(
        "Without", lambda draft: roster.remove_from_roster(draft, fight.encounter.id, world.hidden)
    )
    hidden_doings(world)
    fight.do(outcome_edits.apply, world.hidden, Damage(1))
    for _ in range(10):
        assert game_of(fight.session, ScreenState()) == game_of(other, ScreenState())
        fight.next()
        if not world.on_hidden_turn():
            other.apply("Next", fights.next_turn)
    pictures = (picture_of(each, lambda name: b"", SIZE) for each in (fight.session, other))
    assert next(pictures) == next(pictures)


def test_the_copy_of_a_hidden_creature_is_not_shown_in_a_fight_without_tokens():
    fight = MythlightFight("Ann")
    fight.start(npc("Assassin"))
    hide(fight, "Assassin")
    before = view(fight)
    fight.do(document_edits.duplicate, fight["Assassin"])
    assert view(fight) == before


def test_one_who_waits_off_the_map_is_not_shown_before_the_party_is_put_on_it():
    fight = MythlightFight("Ann")
    fight.start(npc("Ghoul"), npc("Lich"))
    Crypt(fight).put("Ghoul", (7, 2))
    assert [turn.creature.name for turn in view(fight).order.turns] == ["Ann"]


@pytest.mark.parametrize("deleting", [True, False])
def test_a_fight_that_loses_its_tokens_shows_nobody_new(deleting):
    fight = MythlightFight("Ann")
    fight.start(npc("Ghoul"), npc("Lich"))
    crypt = Crypt(fight)
    for name, tile in ("Ann", (1, 2)), ("Ghoul", (3, 2)), ("Lich", (12, 2)):
        crypt.put(name, tile)
    if deleting:
        fight.do(document_edits.delete, crypt.id)
    else:
        fight.do(take_off, fight.ids("Ann", "Ghoul", "Lich"))
    listed = {turn.creature.name for turn in view(fight).order.turns}
    assert listed == ({"Ann", "Ghoul"} if deleting else {"Ann"})


@GAMES
def test_the_players_data_holds_no_id(rules):
    fight = World(rules, 1).fight
    data = repr(game_of(fight.session, ScreenState())[0])
    assert [each.id for each in fight.documents if each.id in data] == []


@pytest.mark.parametrize("quarter_turns", range(4))
def test_repainting_only_what_changed_gives_the_picture_that_painting_it_all_does(quarter_turns):
    world, showing = World("mythlight", quarter_turns), ScreenState(quarter_turns=quarter_turns)
    fight, renderer = world.fight, Renderer(SIZE, lambda name: b"")
    everyone = [each.id for each in fight.documents.all(Creature) if each.role != Role.STATBLOCK]
    for _ in range(6):
        move = partial(world.crypt.put, world.chance.choice(everyone), world.any_tile())
        for step in fight.next, move:
            step()
            slide, fresh = game_of(fight.session, showing)[0], Renderer(SIZE, lambda name: b"")
            renderer.show(slide, SIZE)
            fresh.show(slide, SIZE)
            assert greatest_difference(renderer.image, fresh.image) <= 8


def greatest_difference(a, b):
    """Blending rounds a little differently where a repainted part begins."""
    first, second = (np.frombuffer(each.constBits(), np.uint8).astype(int) for each in (a, b))
    return np.abs(first - second).max()


@pytest.mark.parametrize(("wall", "secret_from"), [(5, 5.05), (3.7, 3.75)])
def test_the_picture_under_the_fog_is_not_drawn(wall, secret_from):
    fight = MythlightFight("Ann")
    crypt = Crypt(fight)
    fight.do(editing.build_walls, crypt.id, [(wall, 0), (wall, 5)])
    crypt.change(background=Background("art.png", (1600, 600), (100, 100)))
    crypt.put("Ann", (1, 1))

    def drawn(secret, known="grey"):
        art, out = Image.new("RGB", (1600, 600), known), io.BytesIO()
        art.paste(secret, (round(secret_from * 100), 0, 1600, 600))
        art.save(out, "PNG")
        return picture_of(fight.session, lambda name: out.getvalue(), SIZE)

    assert drawn("red") == drawn("blue") != drawn("blue", known="green")


def test_a_new_picture_shows_in_a_dim_place_only_once_that_is_seen_again():
    fight = MythlightFight("Ann")
    crypt = Crypt(fight)
    crypt.change(background=Background("old.png", (1600, 600), (100, 100)))
    crypt.put("Ann", (7, 2))
    crypt.put("Ann", (1, 1))

    def drawn(**vestries):
        def asset(name):
            art, out = Image.new("RGB", (1600, 600), "grey"), io.BytesIO()
            art.paste(vestries[name.removesuffix(".png")], (650, 0, 900, 600))
            art.save(out, "PNG")
            return out.getvalue()

        return picture_of(fight.session, asset, SIZE)

    before = drawn(old="red")
    assert before != drawn(old="blue")
    crypt.change(background=replace(crypt.map.background, asset="new.png"))
    assert drawn(old="red", new="blue") == before
    crypt.put("Ann", (7, 2))
    crypt.put("Ann", (1, 1))
    assert drawn(new="red") == before != drawn(new="blue")


@pytest.mark.parametrize("middle", [(9, 3), (5, 3), (7, 5), (4, 1), (10, 1), (60, 60)])
def test_moving_the_camera_gives_the_picture_that_starting_there_does(middle):
    game = game_of(World("mythlight", 0).fight.session, ScreenState())[0]
    renderer, fresh = (Renderer(SIZE, lambda name: b"") for _ in range(2))
    renderer.show(replace(game, frame=Frame((7, 3), 16)), SIZE)
    for each in renderer, fresh:
        each.show(replace(game, frame=Frame(middle, 16)), SIZE)
    assert greatest_difference(renderer.image, fresh.image) <= 8


def _make_door(draft, map):
    door = draft.lookup(map).walls.nearest((0, 2.5), 0.1)
    editing.set_door(draft, map, door, WallKind.DOOR, open=False)


_TRIED_OUT = {
    "tiles": lambda draft, map: fog_edits.paint_all(draft, map, FogLevel.REMEMBERED),
    "door": _make_door,
    "ground": lambda draft, map: editing.paint(draft, map, Region.of([(2, 2)]), Ground.WATER),
    "hazard": lambda draft, map: editing.place_feature(
        draft, map, Hazard(name="Pit", revealed=True).covering(frozenset({(2, 2)}))
    ),
    "label": lambda draft, map: editing.place_feature(
        draft, map, MapLabel(x=2.5, y=2.5, text="Trapdoor", secret=False)
    ),
}


@pytest.mark.parametrize("key", ["Ctrl+Z", "Ctrl+Y"])
@pytest.mark.parametrize("kind", _TRIED_OUT)
def test_undo_and_redo_freeze_the_screen_rather_than_show_more_of_the_map(
    narrator, audience, kind, key
):
    desk = narrator.desk
    (map,) = desk.documents.all(BattleMap)
    fog = desk.documents.lookup(f"{map.id}-fog")
    audience.open()
    desk.do("Try", lambda draft: _TRIED_OUT[kind](draft, map.id))
    desk.undo() if key == "Ctrl+Y" else desk.do("Back", lambda d: (d.put(map), d.put(fog)))
    narrator.press("F8")
    before = audience.picture()
    narrator.press(key)
    assert (audience.picture(), audience.remote.status()) == (before, "frozen")
    narrator.press("F9")
    assert audience.picture() != before
    narrator.press("Ctrl+Z" if key == "Ctrl+Y" else "Ctrl+Y")
    audience.picture()
    narrator.press(key)
    assert (audience.picture() != before, audience.remote.status()) == (True, "live")


def test_a_narrator_with_a_map_and_no_tokens_is_told_how_to_show_the_enemies(narrator, live):
    everyone = [narrator.named(name).id for name in ("Ann", "Ghoul")]
    narrator.desk.do("Off", lambda draft: take_off(draft, everyone))
    pane = narrator.pane("Players")
    assert "Enemies show once they are on the map" in narrator.reads(pane)
    assert len(live.game.order.turns) == 1
    narrator.click("Play without tokens", pane)
    assert len(live.game.order.turns) == 2
