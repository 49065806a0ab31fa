"""A campaign in its sixth month, or one that many times as large, made from a seed."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from bench import scenes
from narrator_desk.campaign import fights, roster
from narrator_desk.campaign.session import LogEntry, Session
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.belongings import Item
from narrator_desk.model.documents import Document, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Note, Person, Place, Quest
from narrator_desk.model.map.battle_map import Background, BattleMap, Lamp
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.shops import Shop, StockItem
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store import folder
from narrator_desk.store.contents import Contents

SYSTEM = SYSTEMS["mythlight"]
NPCS, ENCOUNTERS, MAPS, PAGES, TABLES, SHOPS, LOG = 200, 60, 12, 120, 30, 8, 10_000
_ROOM = 8


@contextmanager
def campaign_folder(times: int) -> Iterator[Path]:
    """Among the rest, it has one “Long note”, “Long table” and “Great map” that grow with it."""
    with TemporaryDirectory() as scratch:
        session = Session(
            [*scenes.crowded(SYSTEM, NPCS * times), *_library(times)], throw=seeded(6)
        )
        pictures = session.apply("Prepare", partial(_prepare, times=times)).assets
        contents = Contents(tuple(session.documents), tuple(_log(LOG * times)))
        folder.write_new(path := Path(scratch, "campaign"), contents, pictures.get)
        yield path


def dungeon(name: str, width: int, height: int) -> BattleMap:
    """Dark rooms in rows, each with its own floor, a lamp and two doors."""
    map, chance, walls, lamps = BattleMap.blank(name, width, height), random.Random(width), [], []
    ground, spacing = map.ground, 1 + width * height // 100_000
    for y in range(0, height - _ROOM + 1, _ROOM):
        for x in range(0, width - _ROOM + 1, _ROOM):
            floor = chance.choice((Ground.STONE, Ground.WOOD, Ground.RUBBLE, Ground.WATER))
            ground = ground.painted(Region.filling(Box(x, y, _ROOM, _ROOM)), floor)
            for n in range(_ROOM):
                kind = WallKind.DOOR if n == 3 else WallKind.WALL
                for ends in ((x + n, y), (x + n + 1, y)), ((x, y + n), (x, y + n + 1)):
                    walls.append(replace(Wall.between(*ends), kind=kind))
            lamps.append(Lamp(x=x + 3.5, y=y + 4.5, shine=Light(0, 0, 3, 6)))
    lit = tuple(lamps[::spacing])
    return replace(
        map, ground=ground, walls=Walls().changed(walls), lamps=lit, ambient=LightLevel.DARK
    )


def table(name: str, rows: int) -> Table:
    chance = random.Random(rows)
    return Table(name=name, rows=tuple(Row(scenes.sentence(chance, 8)) for _ in range(rows)))


def note(name: str, paragraphs: int) -> Note:
    return Note(name=name, text=scenes.prose(random.Random(paragraphs), paragraphs))


def _library(times: int) -> Iterator[Document]:
    chance, side = random.Random(6), round(64 * times**0.5)
    yield dungeon("Great map", side, side)
    yield table("Long table", 1000 * times)
    yield note("Long note", 100 * times)
    yield from (table(f"Table {n}", 20 + n % 80) for n in range(TABLES * times))
    for kind in (Note, Person, Place, Quest) * (PAGES * times // 4):
        yield kind(name=scenes.sentence(chance, 3), text=scenes.prose(chance, 5))
    for n in range(SHOPS * times):
        stock = (StockItem(Item(scenes.sentence(chance, 2))) for _ in range(30))
        yield Shop(name=f"Shop {n}", stock=tuple(stock))


def _prepare(draft: Draft, times: int) -> None:
    chance, level, picture = random.Random(6), dungeon("", 40, 40), scenes.picture(2800)
    for n in range(MAPS * times):
        # A byte after its end makes it another picture.
        art = Background(draft.attach(picture + bytes([n]), "jpg"), (2800, 2800), (70, 70))
        draft.put(replace(level, id=new_id(), name=f"Level {n}", background=art))
    for n in range(ENCOUNTERS * times):
        encounter = fights.create(draft, f"Encounter {n}")
        for statblock in chance.sample(bestiary(SYSTEM), 2):
            roster.add_to_roster(draft, encounter, statblock, 3)


def _log(entries: int) -> Iterator[LogEntry]:
    """The turns and attacks of one real fight, over and over."""
    session, parent = Session(scenes.fight_of(SYSTEM, 8), throw=seeded(6)), None
    for _ in range(16):
        session.apply("Next turn", fights.next_turn)
        fight = fights.require_running(session.documents)
        assert fight.active
        target = next(id for id in fight.fighting() if id != fight.active)
        action = next(iter(SYSTEM.actions.offered(session.documents, fight.active, (target,))))
        session.apply("Attack", action.edit)
    for n in range(entries):
        yield (
            entry := LogEntry(new_id(), parent, 30.0 * n, session.log[n % len(session.log)].events)
        )
        parent = entry.id
