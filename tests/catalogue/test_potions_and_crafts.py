"""What a scene cannot show of potions, crafts and shared traits."""

from msgspec.structs import replace

from narrator_desk.model import places
from narrator_desk.model.creatures import Presence
from narrator_desk.model.documents import TagsAndFlags
from narrator_desk.model.encounters import Standing, running_fight
from tests.catalogue.play import Play
from tests.catalogue.stage import entry_of


def staged(name, *lines):
    play = Play("july", entry_of("july", name), lines)
    play.run()
    return play


def change(play, name, **fields):
    play.table.session.apply("Edit", lambda d: d.put(replace(play.table[name], **fields)))


def test_a_time_bomb_goes_off_with_no_map():
    play = staged("Time Bomb")
    everyone = list(places.all_tokens(play.documents))
    play.table.session.apply("Off", lambda draft: places.take_off(draft, everyone))
    play.do("hero uses time bomb on foe")
    play.do("next scene")
    play.expect("foe Health 37")
    play.expect("far Health 40")


def test_one_who_last_slept_on_no_map_teleports_out_of_the_fight():
    play = staged("Warpavenevrum", "hero uses warpavenevrum")
    hero = play.table["hero"].id
    assert places.token_of(play.documents, hero) is None
    assert running_fight(play.documents).member(hero).standing is Standing.FLED


def test_a_change_of_size_is_undone_with_the_place_that_it_took():
    play = staged("Bulkatum", "hero uses bulkatum", "expect hero is large")
    play.table.session.undo()
    play.expect("hero is medium")
    play.expect("hero at 5 5")


def test_a_shared_trait_goes_when_its_owner_is_away_or_loses_it():
    lines = "outside a fight", "with Traveler's Endurance", "expect ally Movement 6"
    for gone in {"presence": Presence.AWAY}, {"traits": ()}:
        play = staged("Worldwalker Breakpoint 2", *lines)
        change(play, "hero", **gone)
        play.expect("ally Movement 5")


def test_no_potion_puts_the_alert_to_sleep():
    play = staged("Nestivazi (Knockout Black)", "ally gains alert", "hero uses nestivazi on ally")
    play.expect("ally lacks Sleep")


def test_a_weapon_is_a_combat_craft_by_its_property_and_not_by_a_tag():
    play = Play("april", entry_of("april", "Net"), ["foe at 9 5", "choose flare gun"])
    gun = replace(entry_of("april", "Flare Gun"), id="own gun", filing=TagsAndFlags())
    play.table.session.apply("Untag", lambda draft: draft.put(gun))
    play.do("hero uses make a combat craft on foe rolling 5 5")
    play.expect("foe has Burn")
