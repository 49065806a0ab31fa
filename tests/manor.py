"""A campaign with one of everything that can be printed, and a secret wherever one can be kept."""

import io
from functools import cache

from msgspec.structs import replace
from PIL import Image

from narrator_desk.campaign.session import Session
from narrator_desk.exchange import starters
from narrator_desk.grid.region import Region
from narrator_desk.grid.shapes import outline
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Role, with_role
from narrator_desk.model.documents import Shelf
from narrator_desk.model.draft import asset_name
from narrator_desk.model.encounters import on_table
from narrator_desk.model.events import Noted
from narrator_desk.model.ground import Ground
from narrator_desk.model.journal import Note, Person, Plan, link
from narrator_desk.model.maps import Background, BattleMap, Hazard, Lamp
from narrator_desk.model.maps import Note as Pin
from narrator_desk.model.shops import Shop, Ware
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store.contents import Contents

HALL, VAULT = Box(1, 1, 10, 6), Box(11, 2, 3, 3)


def png(width, height, colour):
    file = io.BytesIO()
    Image.new("RGB", (width, height), colour).save(file, "PNG")
    return file.getvalue()


SKETCH, PAINTING = png(900, 300, "#88aa88"), png(160, 80, "#ff00ff")
IMAGES = {asset_name(each, "png"): each for each in (SKETCH, PAINTING)}


def hall(secrets=True):
    """A hall of ten tiles by six. With its secrets, there is a vault behind its east wall."""
    map = BattleMap.blank("Lair of the mayor" if secrets else "Hall", 16, 8)
    rooms = [Region.filling(box) for box in (HALL, VAULT)[: 1 + secrets]]
    ground, walls = map.ground, Walls()
    for room in rooms:
        ground = ground.painted(room, Ground.STONE)
        pieces = (
            w.part(n / w.length, (n + 1) / w.length)
            for w in outline(room)
            for n in range(int(w.length))
        )
        walls = walls.changed(pieces)
    walls = walls.changed(
        [Wall.between((3, 1), (4, 1), WallKind.LOCKED if secrets else WallKind.DOOR)]
    )
    label = Pin(x=5, y=4, text="Great hall", secret=False)
    map = replace(map, id="hall", ground=ground, walls=walls, notes=(label,))
    if not secrets:
        return map
    return replace(
        map,
        walls=walls.changed([Wall.between((11, 3), (11, 4), WallKind.SECRET)]),
        notes=(label, Pin(x=2.5, y=2.5, text="The key is under the mat")),
        hazards=(Hazard(name="Pit trap", x=7, y=2, shape=((0, 0),)),),
        lamps=(Lamp(x=12.5, y=3.5),),
    )


def painted_hall():
    background = Background(asset_name(PAINTING, "png"), (160, 80), (10, 10))
    blank = BattleMap.blank("", 16, 8).ground
    return replace(hall(), id="painted", name="Painted hall", ground=blank, background=background)


@cache
def manor(rules="mythlight"):
    """The game's sample, with a plan that links to its fight and to all the rest."""
    shelf = Shelf(starters.sample(SYSTEMS[rules]))
    gems = Table(id="gems", name="Gems", rows=(Row("Garnet", weight=3), Row("Opal")))
    rows = Row("[[2d6]] rats", 2, 6), Row("[[1d4 x Old name|gems]]", 7, 12)
    loot = Table(id="loot", name="Cellar <i>finds</i>", dice="2d6", rows=rows)
    rope = Ware(
        Item("Rope & hook", 2, "Cursed", 3, Coins(gold=40)), Coins(gold=17), 3, Coins(gold=23)
    )
    lamp = Ware(Item("Lamp", 0.5, quantity=12, worth=Coins(silver=6)))
    shop = Shop(id="shop", name="Chandler", keeper="Þórr", notes="A smuggler", stock=(rope, lamp))
    far = Note(id="far", name="Ancient history", text="Long ago.")
    statblock = next(iter(with_role(shelf, Role.STATBLOCK)), None)
    mayor = Person(
        id="mayor",
        name="Mayor <b>Orc</b> & co",
        goal="To be left alone",
        statblock=statblock and statblock.id,
        text=f"He has read {link(far)}.",
    )
    maps = hall(), painted_hall()
    links = "\n".join(f"- {link(each)}" for each in (on_table(shelf), mayor, loot, shop, maps[0]))
    picture = f"![](asset:{asset_name(SKETCH, 'png')})"
    text = f"## Opening\n\n> The bell rings *once*.\n\n{picture}\n\n## Scenes\n\n{links}"
    session = Session([*shelf, gems, loot, shop, far, mayor, *maps])
    session.apply("Plan", lambda draft: draft.put(Plan(id="plan", name="Tonight", text=text)))
    session.apply("Note", lambda draft: draft.tell(Noted("It begins.")))
    return Contents(tuple(session.documents), tuple(session.log))
