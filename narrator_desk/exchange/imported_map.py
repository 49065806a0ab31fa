"""What every reader of maps gives back."""

from dataclasses import dataclass

from msgspec.structs import replace

from narrator_desk.grid.walls import WallKind
from narrator_desk.model.documents import new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.wording import pluralised


@dataclass(frozen=True)
class ImportedMap:
    map: BattleMap
    image: bytes | None = None
    """The picture as it came, which the map's background names."""
    notices: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.map.name

    def preview(self) -> list[str]:
        map = self.map
        walls = sum(wall.kind is WallKind.WALL for wall in map.walls)
        counts = {
            "wall": walls,
            "door": len(map.walls) - walls,
            "light": len(map.lamps),
            "note": len(map.notes),
        }
        size = f"A map of {map.box.width}×{map.box.height} tiles"
        if map.background:
            size += ", with a picture of {}×{} pixels".format(*map.background.pixels)
        held = " · ".join(pluralised(number, name) for name, number in counts.items() if number)
        return [size, held] if held else [size]

    def edit(self, draft: Draft) -> BattleMap:
        if self.image and self.map.background:
            # The background has the name already, and a large picture is slow to hash again.
            draft.assets[self.map.background.asset] = self.image
        return draft.put(replace(self.map, id=new_id()))

    def summary(self) -> dict[str, object]:
        map = self.map
        doors = [wall for wall in map.walls if wall.kind is not WallKind.WALL]
        return {
            "kind": "map",
            "notices": list(self.notices),
            "width": map.box.width,
            "height": map.box.height,
            "image": list(map.background.pixels) if map.background else None,
            "floor_tiles": int((map.ground.array() > 0).sum()),
            "walls": [[w.x1, w.y1, w.x2, w.y2] for w in map.walls if w.kind is WallKind.WALL],
            "doors": [{"ends": [d.x1, d.y1, d.x2, d.y2], "kind": d.kind.value} for d in doors],
            "lights": [{"x": li.x, "y": li.y, "radius": li.radius} for li in map.lights()],
            "notes": [{"text": note.text} for note in map.notes],
        }
