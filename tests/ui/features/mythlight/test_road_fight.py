"""A rider, a companion, a wagon and a caster, played in the window by clicks and keys."""

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.map import token_edits
from narrator_desk.exchange.bundled_content import starter_entries
from narrator_desk.model.encounters import Side
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Weapon
from narrator_desk.rules.mythlight.followers import vehicles
from narrator_desk.ui.features.map.play.pending_result import PendingResult
from tests.fixtures.mythlight_fight import hero, npc
from tests.ui.features.map.painter import Painter

PLACES = {
    "Ada": (11, 4),
    "Bryn": (2, 9),
    "Cass": (2, 10),
    "Horse": (12, 4),
    "Wagon": (3, 8),
    "Ogre": (13, 4),
    "Scout": (0, 12),
    "Raider 1": (16, 9),
    "Raider 2": (17, 10),
}


def prepare(draft):
    cone = next(each for each in starter_entries("mythlight") if each.name == "Furnace Door")
    for each in hero("Ada", level=4), hero("Bryn"), hero("Cass", level=3, spells=(cone,)):
        document_edits.save(draft, each)
    fights.make_current(draft, fight := fights.create(draft, "The road"))
    wagon = document_edits.save(draft, vehicles.new_vehicle("Wagon"))
    for each in npc("Horse", health=4, movement=8, mount=True), wagon:
        roster.add_to_roster(draft, fight, each, side=Side.PARTY)
    roster.add_to_roster(
        draft,
        fight,
        npc("Ogre", fixed=1, weapons=(Weapon(name="Maul", damage=(DamagePart("5"),)),)),
    )
    roster.add_to_roster(draft, fight, npc("Raider", health=9), 2)
    roster.add_to_roster(draft, fight, npc("Scout", health=1))
    ids = {each.name: each.id for each in draft.changed.values()}
    road = document_edits.save(draft, BattleMap.blank("Road", 24, 16))
    token_edits.put(draft, road.id, {ids[name]: place for name, place in PLACES.items()})


def test_a_mount_breaks_a_companion_obeys_a_wagon_drives_and_a_cone_is_upcast(narrator):
    narrator.desk.do("Prepare", prepare)
    first = {each.id: each for each in narrator.desk.documents}
    steps = len(narrator.desk.session.done)
    narrator.sit_down()
    action, map = narrator.pane("Action"), Painter(narrator)

    def apply(*rolls):
        for faces in rolls:
            map.take("T")
            narrator.type(faces)
        narrator.click("Apply · Enter")

    narrator.order("Craft a companion")
    narrator.choose("Controller", "Bryn", action)
    narrator.fill("Name", "Tick", action)
    apply()
    narrator.press("Space")
    map.click(PLACES["Horse"])
    apply()
    assert "Ada mounts Horse, Morale 4." in narrator.log()

    narrator.press("Space")
    assert "Morale 4" in narrator.row("Horse")
    narrator.select("Ada")
    narrator.choose("Target", "Horse", action)
    apply("55")
    assert "Horse breaks: Ada rolls Reflex 8" in narrator.reads(narrator.pane("Turn order"))
    narrator.click("By hand")
    apply("23")
    assert "Prone" in narrator.row("Ada")
    assert "Horse flees from Ogre." in narrator.log()

    narrator.press("Space")
    map.click((4, 9))
    apply()
    narrator.click("Command Tick")
    apply()
    narrator.press("Space")
    assert (narrator.active(), "Attack" in narrator.row("Tick")) == ("Tick", True)
    map.drag(map.board.field.creatures[narrator.named("Tick").id].box[:2], (0, 11))
    narrator.select("Scout")
    assert "⚠" not in narrator.reads(action)
    apply("54")
    assert "Scout is defeated." in narrator.log()

    narrator.press("Space")
    map.click((5, 10))
    apply()
    while narrator.active() != "Bryn":
        narrator.press("Space")
    map.drag((4, 9), (13, 9))
    assert "Wagon: Fuel 10 → 9." in narrator.log()

    narrator.press("Space", "Space")
    map.take("S", "S", "S")
    map.click(PLACES["Raider 1"])
    assert map.board.tool.area.origin == map.board.field.creatures[narrator.named("Wagon").id].box
    map.take("V")
    narrator.select("Raider 1")
    narrator.click("Spell ▾")
    narrator.pick_from_menu("Furnace Door")
    narrator.fill("Mana", 2, action)
    assert narrator.desk.aim.area.size == 4
    apply("12", "12")
    log = narrator.log()
    assert "Cass upcasts Furnace Door to level 2." in log
    assert all(f"Raider {n} takes 3 Fire: Health 9 → 6." in log for n in (1, 2))

    while len(narrator.desk.session.done) > steps:
        narrator.press("Ctrl+Z")
    assert {each.id: each for each in narrator.desk.documents} == first


def test_a_cone_with_no_target_is_drawn_and_follows_the_mouse(narrator):
    narrator.desk.do("Prepare", prepare)
    narrator.sit_down()
    map = Painter(narrator)
    while narrator.active() != "Cass":
        narrator.press("Space")
    narrator.click("Spell ▾")
    narrator.pick_from_menu("Furnace Door")
    pending = map.board.part(PendingResult)
    for aimed_at, behind in ((2, 12), (2, 8)), ((2, 8), (2, 12)):
        map.hover(aimed_at)
        covered = pending.area().tiles(map.map.sight_barriers())
        assert (aimed_at in covered, behind in covered) == (True, False)
