"""Laying a power's area on the map, from the creature that it is aimed at."""

from collections.abc import Sequence

from narrator_desk.grid.templates import Shape, Template, facing_towards
from narrator_desk.grid.tiles import Box, tile_at
from narrator_desk.model.battlefield import Battlefield
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.mythlight.entries import Power


def caught(
    draft: Draft, actor: Id, power: Power, targets: Sequence[Id], placed: Template | None
) -> tuple[Sequence[Id], Template | None]:
    """Whom it affects, and the area if there is one. Several chosen targets stay as chosen."""
    area = power.area
    if placed:
        if area and (placed.shape, placed.size) != (area.shape, area.size):
            draft.flag(f"The area of {power.name} is a {area}.")
        return targets, placed
    field = Battlefield.under(draft, actor) if area and len(targets) < 2 else None
    if not (area and field):
        return targets, None
    own = field.pieces[actor]
    mark = field.pieces.get(targets[0]) if targets else None
    if area.shape is Shape.CONE and mark:
        template = Template(
            area.shape, own.box, area.size, facing_towards(own.box, mark.box.centre)
        )
    elif area.shape is not Shape.CONE and not power.range:
        template = Template(area.shape, own.box, area.size)
    elif mark:
        template = Template(area.shape, Box(*tile_at(mark.box.centre)), area.size)
    else:
        return targets, None
    tiles = template.tiles(field.map.sight_barriers())
    spared = actor if template.origin == own.box else None
    inside = (each for each in field.pieces.values() if not tiles.isdisjoint(each.box.tiles()))
    return [each.id for each in inside if each.id != spared], template
