"""Which waiting groups the party has in sight. It is for the narrator: players learn nothing."""

from collections.abc import Iterator
from dataclasses import replace

from narrator_desk.campaign.players.party_sight import PartySight, party_sights
from narrator_desk.campaign.players.unseen_or_playing_dead import is_concealed
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.documents import Documents, Id, by_name
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.fog import Fog
from narrator_desk.model.map.illumination import illuminate
from narrator_desk.model.map.room_areas import room_at


def groups_in_sight(documents: Documents) -> list[Encounter]:
    ids = {id for sight in party_sights(documents) for id in _seen(documents, sight)}
    return by_name(documents.get(id, Encounter) for id in ids)


def _seen(documents: Documents, sight: PartySight) -> Iterator[Id]:
    """By the group's own torches too, and not by fog that the narrator has lifted or left."""
    map = sight.field.map
    everyone = Battlefield.of(documents, map).creatures
    there = {
        id: placed
        for id, placed in everyone.items()
        if not (placed.member.hidden or is_concealed(documents, placed.creature))
    }
    if waiting := [placed for placed in there.values() if placed.waiting]:
        light, fog = (
            illuminate(Battlefield(map, there)),
            Fog(id="", tiles=Layer.blank(*map.box[2:])),
        )
        clear = replace(sight.visibility, light=light, fog=fog).clear
        for placed in waiting:
            id = placed.token.encounter or placed.creature.owner
            if id and clear[placed.box.slices].any() and not _is_far_off(sight, placed.box):
                yield id


def _is_far_off(sight: PartySight, box: Box) -> bool:
    """All of open country is in sight at once, so there a group is met in its own room."""
    map = sight.field.map
    if map.ambient is LightLevel.DARK or any(each.kind is WallKind.WALL for each in map.walls):
        return False
    pin = room_at(map, (box.x, box.y))
    return bool(pin) and all(room_at(map, (e.x, e.y)) != pin for e in sight.visibility.viewers)
