"""Entries that change what is carried, which a scene cannot see."""

from functools import partial

from msgspec.structs import replace

from narrator_desk.model.belongings import Coins, Item
from narrator_desk.rules.mythlight import catalogue_copies, figures
from narrator_desk.rules.mythlight.enums import Stat
from narrator_desk.rules.mythlight.items import materials
from narrator_desk.rules.mythlight.items.lookup import Lookup
from tests.catalogue.play import Play
from tests.catalogue.stage import entry_of


def _holding(trait, name, *set_up, edition="april", **state):
    play = Play(edition, entry_of(edition, trait), list(set_up))
    craft = replace(Lookup(play.documents).find(name), **state)
    play.table.add(catalogue_copies.with_added(replace(play.table["hero"], weapons=()), craft))
    return play


def _held(hero):
    return {each.name for each in (*hero.powers(), *hero.weapons)}


def _run(play, *lines):
    play.lines = lines
    play.run()
    return play.table["hero"]


def test_a_gearwright_mends_a_simple_craft_and_is_warned_off_a_finer_one():
    play = _holding("Gearwright", "Ironjaw Dagger", "outside a fight", durability=1)
    assert _run(play, "hero uses gearwright", "expect no warning").weapons[0].durability == 5
    play = _holding("Gearwright", "Steel Shortsword", "outside a fight", durability=1)
    _run(play, "hero uses gearwright", "expect warning")


def test_the_price_of_mending_buys_a_point_of_durability_for_four_mana():
    play = _holding("Price Of Mending", "Ironjaw Dagger", edition="july", durability=1)
    hero = _run(play, "choose mana", "spend 2", "hero uses price of mending", "expect hero Mana 2")
    assert hero.weapons[0].durability == 3


def test_a_field_mechanic_rolls_against_the_craft_and_cannot_try_again_before_a_rest():
    play = _holding("Field Mechanic", "Steel Shortsword", "level 9", durability=0)
    assert _run(play, "hero uses field mechanic rolling 4 5").weapons[0].durability == 0
    _run(play, "hero uses field mechanic rolling 1 2", "expect warning")
    _run(play, "end the fight", "rest 1 hour")
    hero = _run(play, "hero uses field mechanic rolling 5 5", "expect no warning")
    assert hero.weapons[0].durability == 8


def test_salvage_gives_one_component_or_two_from_ones_own_work():
    for answer, count in ("say no", 1), ("say yes", 2):
        play = _holding("Scrap Salvager", "Ironjaw Dagger")
        assert _run(play, "hero uses scrap salvager rolling 2 3").weapons
        hero = _run(play, answer, "hero uses scrap salvager rolling 5 5 1")
        assert [each.name for each in hero.inventory] == ["Metal - Plate", "Wood - Core"][:count]
        assert not hero.weapons


def test_a_rigged_weapon_hits_harder_for_a_scene_and_is_then_as_it_was():
    play = _holding("Jury-Rig", "Ironjaw Dagger", durability=0)
    (broken,) = play.table["hero"].weapons
    _run(play, "hero uses jury-rig", "hero attacks foe rolling 5 5", "expect no warning")
    assert play.table["foe"].wounds == int(broken.damage[0].amount) + 2
    assert _run(play, "next scene").weapons == (broken,)


def test_what_is_conjured_is_gone_after_a_rest():
    for choice, left in ("component", 8), ("trivial", 6):
        set_up = ["with Even Deeper Pockets", "outside a fight", f"choose {choice}"]
        play = Play("april", entry_of("april", "Deep Pockets"), set_up)
        before = _held(play.table["hero"])
        hero = _run(play, "hero uses deep pockets", f"expect hero Mana {left}")
        assert len(_held(hero) - before) == 1
        assert _held(_run(play, "rest 1 hour")) == before


def test_a_jeweler_makes_one_of_a_pile_worth_more():
    play = Play("april", entry_of("april", "Jeweler"), ["level 6", "outside a fight"])
    rings = Item("Ring", quantity=2, worth=Coins(silver=4))
    play.table.add(replace(play.table["hero"], inventory=(rings,)))
    worths = [(e.quantity, e.worth) for e in _run(play, "hero uses jeweler").inventory]
    assert worths == [(1, Coins(silver=4)), (1, Coins(silver=4, gold=5))]


def test_aprils_craftsman_begins_with_trivial_crafts_and_knows_half_a_level_of_recipes():
    for scholarship, tier in (0, 0), (1, 0), (3, 2), (7, 4):
        set_up = ["level 5", f"hero Scholarship {scholarship}"]
        play = Play("april", entry_of("april", "Craftsman"), set_up)
        figure = partial(figures.changed, play.documents, play.table["hero"], base=0, during=None)
        assert (figure(Stat.CRAFTING_TIER), figure(Stat.KNOWN_CRAFTS)) == (tier, 3)


def test_a_pocket_workshop_is_a_brewing_setup_that_improves_when_upcast():
    play = Play("july", entry_of("july", "Pocket Workshop"), ["outside a fight"])

    def brew():
        _run(play, "hero uses brew rolling 3 3")
        return [flag for flag in play.drafts[0].flags if "brewing kit" in flag]

    assert brew()
    _run(play, "hero casts pocket workshop at level 3")
    assert not brew()
    _run(play, "expect bonus 4")


def test_reinforced_construction_reaches_a_built_companion():
    set_up = ["outside a fight", "with Create Friend"]
    play = Play("july", entry_of("july", "Reinforced Construction"), set_up)
    _run(play, "hero uses create friend")
    assert play.table.show("Mechanical Assistant")["Health"] == 5


def test_a_catalyst_of_aeons_restores_a_held_craft_by_the_point_and_is_warned_off_flesh():
    play = _holding("Catalyst Of Aeons", "Steel Shortsword", "choose mana", "spend 2", durability=1)
    hero = _run(play, "hero uses catalyst of aeons on hero", "expect hero Mana 2")
    assert hero.weapons[0].durability == 3
    mend_ally = "choose health", "ally takes 5", "hero uses catalyst of aeons on ally"
    _run(play, *mend_ally, "expect warning")


def test_a_fence_takes_a_wire_and_no_other_component():
    play = Play("july", entry_of("july", "Conductive Wiring"), [])
    gifts = "give stone - cut to hero", "give metal - wire to hero"
    hero = _run(play, *gifts, "hero uses conductive wiring", "hero uses conductive wiring")
    assert [each.name for each in materials.carried(play.documents, hero)] == ["Stone - Cut"]
