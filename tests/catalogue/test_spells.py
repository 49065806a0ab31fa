"""What scenes cannot show of the shipped spells: ground, NPC casters, and fights with no map."""

from functools import partial

import pytest
from msgspec.structs import replace

from narrator_desk.campaign.map import editing
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.region import Region
from narrator_desk.grid.walls import WallKind
from narrator_desk.model import places
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.model.questions import RecordedAnswers
from narrator_desk.model.rule_language.rules import DealDamage, Runs, Shift
from narrator_desk.rules.moves import MoveType
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.abilities import ability_text, read_rules, rituals, spells
from narrator_desk.rules.mythlight.catalogue_entries import Spell
from narrator_desk.rules.mythlight.events import Attacked
from tests.catalogue.play import Play, threes
from tests.catalogue.stage import entry_of
from tests.fixtures.mythlight_fight import used


def played(name, *lines, edition="july"):
    play = Play(edition, entry_of(edition, name, "spells"), lines)
    play.run()
    return play


def field_of(play):
    return Battlefield.under(play.documents, play.table["hero"].id)


def cost_of_walk(play, *goal):
    id, field = play.table["hero"].id, field_of(play)
    mover = play.table.session.system.maps.mover(play.documents, field, id, MoveType.WALK)
    return mover.preview([field.creatures[id].box[:2], goal]).cost


def paint(play, ground, *tiles):
    map = play.documents.get(field_of(play).map.id, BattleMap)
    painted = replace(map, ground=map.ground.painted(Region.of(tiles), ground))
    play.table.session.apply("Paint", lambda draft: draft.put(painted))


def shipped_spells(edition):
    return [each for each in catalogue_shipped.entries(edition) if isinstance(each, Spell)]


@pytest.mark.parametrize("edition", ["july", "april"])
def test_each_says_how_much_of_it_runs(edition):
    for spell in shipped_spells(edition):
        assert spell.runs, spell.name
        assert bool(spell.rules) != (spell.runs is Runs.STORY), spell.name
        assert bool(spell.text) != (spell.runs is Runs.ALL), spell.name


@pytest.mark.parametrize("edition", ["july", "april"])
@pytest.mark.parametrize("on_a_map", [True, False])
@pytest.mark.parametrize(
    ("caster", "aimed_at"), [("foe", ["hero"]), ("foe", []), ("hero", ["foe"])]
)
def test_anyone_can_cast_each_at_the_highest_level(edition, on_a_map, caster, aimed_at):
    play = played("Starlance", f"turn of {caster}", edition=edition)
    session, actor = play.table.session, play.table[caster].id
    if not on_a_map:
        session.apply("Lift", lambda d: places.take_off(d, list(places.all_tokens(d))))
    targets = [play.table[name].id for name in aimed_at]
    for spell in filter(read_rules.is_usable, shipped_spells(edition)):
        if targets or not read_rules.strikes_with_a_weapon(spell):
            cast = partial(spells.cast, actor=actor, spell=spell, targets=targets)
            answers = RecordedAnswers(threes, {"mana": 4, "level": 4}, rolling=True)
            draft = session.apply("Cast", cast, answers)
            assert draft.events or draft.flags, spell.name
            assert caster == "hero" or "foe has no Mana." not in draft.flags, spell.name
            session.undo()


def test_an_npc_multicasts():
    lines = "foe with Starlance", "foe at 8 5", "turn of foe"
    play = played(
        "Starlance", *lines, "foe casts starlance on hero and ally at level 3 rolling 4 4 4 4 4 4"
    )
    attacks = [e for draft in play.drafts for e in draft.events if isinstance(e, Attacked)]
    assert len(attacks) == 3
    assert [play.table.show(name)["Health"] for name in ("hero", "ally")] == [38, 36]


def test_two_targets_of_a_cosmic_spell_cost_two_mana():
    lines = "foe at 8 5", "far at 5 1", "hero casts starlance on foe and far"
    played(
        "Starlance", *lines, "expect hero Mana 8", "expect foe Health 38", "expect far Health 38"
    )


def test_a_zone_with_no_target_goes_on_the_chosen_tile():
    play = played("Slip", "go to 3 3", "hero casts slip")
    assert {tile: each.footing for tile, each in field_of(play).laid_ground.items()} == {
        (3, 3): Footing.SLIPPERY
    }


def test_ground_is_rough_only_while_its_zone_lasts():
    play = played("Infernus", "go to 4 5", "hero casts infernus")
    assert cost_of_walk(play, 4, 5) == 2
    play.order("end the fight")
    assert cost_of_walk(play, 4, 5) == 1


@pytest.mark.parametrize(("ground", "cost"), [(Ground.RUBBLE, 1), (Ground.UNDERGROWTH, 2)])
def test_treading_the_earth_ignores_only_earth_and_stone(ground, cost):
    play = played("Tread the Earth")
    paint(play, ground, (4, 5))
    assert cost_of_walk(play, 4, 5) == cost


def test_standing_in_water_is_being_wet():
    play = played("july-elemental-spark", "foe at 8 5")
    paint(play, Ground.WATER, (8, 5))
    play.order("hero casts spark on foe")
    assert play.table.show("foe")["Health"] == 38


def test_a_surge_weighs_each_creature_on_its_own():
    play = played("Conductive Surge")
    paint(play, Ground.WATER, (6, 5))
    play.order("hero casts conductive surge")
    assert [play.table.show(name)["Health"] for name in ("foe", "ally")] == [36, 37]


def test_a_delayed_blast_catches_everyone_and_is_gone():
    lines = "foe at 10 6", "hero casts cataclysm seed on foe", "next scene"
    play = played("Cataclysm Seed", *lines, "expect foe Health 32", "expect far Health 32")
    assert not field_of(play).zones


def test_a_line_can_start_from_a_surface_in_range():
    lines = "foe at 8 5", "go to 8 7", "hero casts earthen manifestation on foe"
    played("Earthen Manifestation", *lines, "expect foe at 8 4", "expect foe Health 38")


def test_quenching_counts_an_empty_zone_of_fire():
    lines = "with Infernus", "hero takes 9", "go to 3 3", "hero casts infernus", "choose hero"
    play = played(
        "Quench the Flame", *lines, "hero casts quench the flame", "expect hero Health 34"
    )
    assert not field_of(play).zones


@pytest.mark.parametrize(
    ("name", "level", "zones"),
    [
        ("Infernus", 1, 1),
        ("Infernus", 2, 2),
        ("Stormbound Expanse", 3, 1),
        ("Stormbound Expanse", 4, 2),
    ],
)
def test_a_zone_that_upcasting_adds_is_laid_only_then(name, level, zones):
    assert len(field_of(played(name, f"hero casts {name} at level {level}")).zones) == zones


@pytest.mark.parametrize(
    ("name", "words"),
    [("Starlance", "cast once for each Mana"), ("Wall of Fire", "area +2 per upcast")],
)
def test_a_card_tells_what_more_mana_does(name, words):
    play = played(name)
    assert words in ability_text.about(play.documents, play.table["hero"], play.entry).description


def build_wall(play, kind, *points):
    id = field_of(play).map.id
    play.table.session.apply("Build", lambda draft: editing.build_walls(draft, id, points, kind))


def test_mana_lock_locks_the_door_within_reach_and_no_other():
    play = played("Mana Lock")
    build_wall(play, WallKind.DOOR, (5, 5), (5, 6))
    build_wall(play, WallKind.DOOR, (2, 5), (2, 6))
    play.do("hero casts mana lock")
    kinds = {each.x1: each.kind for each in field_of(play).map.walls}
    assert kinds == {5: WallKind.LOCKED, 2: WallKind.DOOR}


def test_the_ethereal_walk_through_walls_and_rock():
    play = played("Consecrated Step", "hero is ethereal")
    build_wall(play, WallKind.WALL, (5, 0), (5, 20))
    paint(play, Ground.ROCK, *((3, y) for y in range(20)))
    assert cost_of_walk(play, 1, 5) == 4
    play.lines = ["go to 2 5", "hero casts consecrated step", "expect hero at 2 5"]
    play.run()


@pytest.mark.parametrize(("guard", "left"), [(0, "Health 37"), (9, "Health 40, Guard 6")])
def test_mana_brace_lessens_the_blow_that_came_before_the_push(guard, left):
    play = played(
        "Mana Brace", f"hero gains {guard + 1} guard", "hero loses 1 guard", "turn of foe"
    )
    shove = Spell(name="Shove", range=1, rules=used(DealDamage(4), Shift()))
    foe = play.table["foe"]
    play.table.session.apply("Learn", lambda draft: draft.put(replace(foe, spells=(shove,))))
    play.do("foe casts shove on hero rolling 5 5, hero reacts with mana brace")
    play.expect(f"hero {left}")
    play.expect("hero at 5 5")


def test_a_placed_cone_can_turn_between_the_casts_of_a_multicast():
    play = played("Stellar Pressure", "far at 3 5")
    hero, field = play.table["hero"], field_of(play)
    own, foe = (field.creatures[play.table[name].id].box for name in ("hero", "foe"))
    east = Template.aimed(Shape.CONE, own, 3, foe.centre)

    class Turning(RecordedAnswers):
        def spot(self, label, creature, named, proposal):
            return 3, 5

    def cast(draft):
        spells.cast(draft, hero.id, play.entry, [play.table["foe"].id], east)

    play.table.session.apply("Cast", cast, Turning(threes, {"mana": 2, "turn": True}, True))
    play.expect("foe Health 38")
    play.expect("far Health 38")


def test_a_placed_cone_can_be_followed_by_another_spell_in_a_mixed_multicast():
    play = played("Stellar Pressure", "with Starlance", "with Cosmos Breakpoint 2", "far at 5 1")
    hero, foe, far = (play.table[name].id for name in ("hero", "foe", "far"))
    placed = field_of(play).creatures
    east = Template.aimed(Shape.CONE, placed[hero].box, 3, placed[foe].box.centre)

    def cast(draft):
        spells.cast(draft, hero, play.entry, [foe], east)

    answers = RecordedAnswers(threes, {"mana": 2, "cast": 1, "cast on": far}, True)
    play.table.session.apply("Cast", cast, answers)
    play.expect("foe Health 38")
    play.expect("far Health 38")


def with_no_map(name, *lines):
    play = Play("july", entry_of("july", name), ())
    play.table.session.apply("Clear", lambda d: places.take_off(d, list(places.all_tokens(d))))
    play.lines = lines
    play.run()


def test_with_no_map_the_narrator_says_who_is_in_a_zone_round_its_caster():
    cast = "hero casts hallowed ground"
    with_no_map(
        "Hallowed Ground", "say yes", cast, "expect ally Movement 7", "expect foe Movement 3"
    )
    with_no_map("Hallowed Ground", cast, "expect hero Movement 7", "expect foe Movement 5")


def test_with_no_map_mere_ground_does_not_replace_what_else_an_entry_gives():
    with_no_map("Zelextrov", "hero uses zelextrov", "expect hero Reactions 0")


def test_with_no_map_an_area_of_healing_asks_for_its_targets():
    with_no_map("Litany of Restoration", "hero casts litany of restoration", "expect warning")


def test_in_april_a_pocket_workshop_is_no_ritual():
    play = played("Pocket Workshop", "outside a fight", edition="april")
    assert not rituals.is_offered(play.documents, play.table["hero"], play.entry)
