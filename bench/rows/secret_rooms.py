"""The work of keeping a large map's secrets: a group's move, a stroke of fog, and its whole map."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from bench import scenes
from bench.measure import seconds
from bench.rows.map_window import large_map
from bench.table import FRAME, Row, Within, frame_rows
from narrator_desk.campaign.map import token_edits
from narrator_desk.campaign.map.formation import Formation
from narrator_desk.campaign.players import fog_edits, printable_maps
from narrator_desk.grid.paint_shapes import line
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import scratch
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.fog import FogLevel
from narrator_desk.rules.moves import MoveType
from narrator_desk.rules.registry import SYSTEMS

_START, _STEPS = (120, 120), range(1, 21)


def rows() -> Iterator[Row]:
    map = large_map()
    doors = (replace(wall, kind=WallKind.SECRET) for wall in list(map.walls)[::100])
    map = replace(map, walls=map.walls.changed(doors))
    draft = scratch(DocumentIndex([*scenes.fight_of(SYSTEMS["mythlight"], 8), map]))
    party, (x, y) = draft.campaign.party_order, _START
    places = {id: (x + n % 2, y + n // 2) for n, id in enumerate(party)}
    token_edits.put(draft, map.id, places)
    group = Formation(Battlefield.of(draft, map), party)
    moves = (partial(group.moved, (n, n // 2), MoveType.WALK) for n in _STEPS)
    yield from frame_rows("Planning a group's drag, 250x250", [seconds(each) for each in moves])
    strokes = (line(_START, (x + n, y), 3) for n in _STEPS)
    lifts = (
        partial(fog_edits.paint, scratch(draft), map.id, each, FogLevel.CLEAR) for each in strokes
    )
    yield from frame_rows("Lifting fog by hand, 250x250", [seconds(each) for each in lifts])
    whole = seconds(partial(printable_maps.whole_map, draft, map))
    yield Row("Finding the players' whole map, 250x250", whole, "a frame", FRAME, Within(60))
