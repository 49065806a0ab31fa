"""Format 1's maps, whose cover had no look, and its fog.

That remembered one picture by name, and every secret door as a wall.
"""

from contextlib import suppress

import msgspec

from narrator_desk.grid.walls import WallKind
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import Fog
from narrator_desk.model.map.prop_kinds import look_for
from narrator_desk.store.migration.json_rows import Json, Rows, of_kind


def upgrade(rows: Rows) -> None:
    for map in of_kind(rows, "map"):
        _cover_to_props(map, "obstacles")
    for fog in of_kind(rows, "fog"):
        map = rows.get(str(fog.get("id")).removesuffix("-fog"), {})
        if isinstance(memory := fog.get("memory"), dict):
            _cover_to_props(memory, "cover")
            _remember_the_picture(memory, map.get("background"))
            with suppress(msgspec.ValidationError):  # It is reported when the row is decoded.
                _forget_doors_in_rock(fog, msgspec.convert(map, BattleMap))


def _cover_to_props(holder: Json, key: str) -> None:
    """Each keeps its tiles and its rules, and looks like what it is called."""
    if key not in holder:
        return
    props = holder["props"] = holder.pop(key)
    for prop in props if isinstance(props, list) else ():
        if isinstance(prop, dict):
            prop["look"] = look_for(str(prop.get("name")))
            with suppress(TypeError):  # It is reported when the row is decoded.
                prop["turn"] = 90 if prop.get("height", 1) > prop.get("width", 1) else 0


def _remember_the_picture(memory: Json, background: object) -> None:
    """Places that were seen with another picture than the map's showed none, and still do."""
    name = memory.pop("picture", "")
    if isinstance(background, dict) and background.get("asset") == name:
        memory["pictures"] = [background]
    else:
        memory.pop("pictured", None)


def _forget_doors_in_rock(row: Json, map: BattleMap) -> None:
    fog = msgspec.convert(row, Fog)
    doors = [wall for wall in fog.memory.walls if wall.kind is WallKind.SECRET]
    if doors and fog.tiles.box == map.box:
        # Keeps numpy out of loading.
        from narrator_desk.campaign.players.secret_doors import passes_for_rock

        known = fog.tiles.array() > 0
        kept = fog.memory.walls.changed((), (d for d in doors if passes_for_rock(map, d, known)))
        row["memory"]["walls"] = msgspec.json.decode(msgspec.json.encode(kept))
