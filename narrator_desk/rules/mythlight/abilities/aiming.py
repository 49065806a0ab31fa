"""Laying a power's area on the map, from the creature that it is aimed at."""

from collections.abc import Sequence

from narrator_desk.grid.templates import Template
from narrator_desk.grid.tiles import Box, tile_at
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battlefield import Battlefield, Piece
from narrator_desk.rules.mythlight.documents import Vehicle
from narrator_desk.rules.mythlight.entries import Power
from narrator_desk.rules.mythlight.followers import hooks as followers


def caught(
    draft: Draft, actor: Id, power: Power, targets: Sequence[Id], placed: Template | None
) -> tuple[Sequence[Id], Template | None]:
    """Whom it affects, and the area if there is one. Several chosen targets stay as chosen."""
    area = power.area
    if placed and area and (placed.shape, placed.size) != (area.shape, area.size):
        draft.flag(f"The area of {power.name} is a {area}.")
    field = Battlefield.under(draft, actor) if placed or (area and len(targets) < 2) else None
    if not field:
        return followers.caught_with(draft, targets) if area else targets, placed
    pieces, own = field.pieces, followers.piece(draft, field, actor)
    template = placed or _laid(power, own, pieces.get(targets[0]) if targets else None)
    if not template:
        return targets, None
    draft.area = template
    aimed_at = () if placed else targets
    if not placed:
        tiles = template.tiles(field.map.sight_barriers())
        targets = [id for id, piece in pieces.items() if not tiles.isdisjoint(piece.box.tiles())]
    spared = _spared(field, actor, own, power, template)
    # A vehicle loses Durability only when it is targeted directly.
    spared += (id for id in targets if draft.find(id, Vehicle) and id not in aimed_at)
    return [id for id in followers.caught_with(draft, targets) if id not in spared], template


def _spared(field: Battlefield, actor: Id, own: Piece, power: Power, area: Template) -> list[Id]:
    """What spreads from its user spares it, what it rides, and all who ride with it."""
    at_home = area.origin in (own.box, field.pieces[actor].box)
    spreads = at_home and (area.shape.is_aimed or not power.range)
    return [each.id for each in field.parts(actor)] if spreads else []


def _laid(power: Power, own: Piece, mark: Piece | None) -> Template | None:
    if not (area := power.area):
        return None
    if area.shape.is_aimed:
        return Template.aimed(area.shape, own.box, area.size, mark.box.centre) if mark else None
    if not power.range:
        return Template(area.shape, own.box, area.size)
    return Template(area.shape, Box(*tile_at(mark.box.centre)), area.size) if mark else None
