"""A keyed dungeon in the real window: walking from room to room, past groups that wait."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from bench.desk import frame, paint, window_on
from bench.table import Row, frame_rows
from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.map import editing, encounter_setup, rooms, token_edits
from narrator_desk.campaign.session import Session
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import Campaign
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.ground import Ground
from narrator_desk.rules.registry import system_of

_MAP, _HERO = "map", "hero"
_ROOMS = [Box(1 + 8 * (n % 6), 1 + 7 * (n // 6), 8, 7) for n in range(30)]
_KEY = "> Dust and bones.\n\n%%Check: Awareness, hard.%%\n\n%%Loot: 2d6 gold, Torch, Ring.%%"


def rows() -> Iterator[Row]:
    session = Session([Campaign(name="Keyed", rules="mythlight")])
    session.apply("Build", _build)
    with window_on(list(session.documents)) as window:

        def walk(box: Box, step: int) -> None:
            tiles = {_HERO: (box.x + step, box.y)}
            window.desk.do("Walk", partial(token_edits.put, map=_MAP, tiles=tiles))

        walk(_ROOMS[-1], 0)
        paint()
        times = [(frame(partial(walk, box, 0)), frame(partial(walk, box, 1))) for box in _ROOMS]
        yield from frame_rows("Walking into one of 30 keyed rooms", [each[0] for each in times])
        yield from frame_rows("A step within it", [each[1] for each in times])


def _build(draft: Draft) -> None:
    system = system_of(draft)
    draft.put(replace(BattleMap.blank("Halls", 50, 37), id=_MAP))
    document_edits.save(draft, replace(system.new_character(draft, "Hero"), id=_HERO))
    token_edits.play_on(draft, _MAP)
    for number, box in enumerate(_ROOMS):
        editing.lay_room(draft, _MAP, Region.filling(box), Ground.STONE)
        rooms.add_room(draft, _MAP, box.centre, "Hall", _KEY)
        if number % 2:
            group = fights.create(draft, f"Group {number}")
            ids = roster.add_to_roster(draft, group, system.creatures.new_npc("Ghoul"), 3)
            tiles = {id: (box.x + 2 + n, box.y + 5) for n, id in enumerate(ids)}
            encounter_setup.prepare(draft, group, partial(token_edits.put, map=_MAP, tiles=tiles))
