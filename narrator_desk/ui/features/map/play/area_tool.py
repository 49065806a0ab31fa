"""The Areas tool: aim a template, see who is caught, and resolve against them all."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign import outcome_prompts
from narrator_desk.campaign.map import areas_of_effect
from narrator_desk.grid.area_templates import Shape, Template, facing_towards
from narrator_desk.grid.tiles import Box, Tile, tile_at
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battlefield import PlacedCreature
from narrator_desk.model.wording import short_list
from narrator_desk.ui.core.widgets.action_menu import ActionItem, pop_up_actions
from narrator_desk.ui.drawing.map import drawing_primitives, palette
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.features.map.board_and_tool_base import (
    ARROWS,
    Board,
    Keys,
    Mode,
    Pointer,
    Tool,
)
from narrator_desk.ui.features.map.play.token_layer import TokenLayer
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Number

_LARGEST = 30
_NAMED = 4


class AreaTool(Tool):
    """The template follows the mouse until a click sets it down and selects those in it."""

    modes = (Mode.AREAS,)
    hint = (
        "Click to set an area down. Drag to aim a cone or line from elsewhere. [ and ] resize it."
    )

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._tokens = board.part(TokenLayer)
        self._shape, self._size = Shape.RADIUS, 2
        self.area: Template | None = None
        self.tiles: frozenset[Tile] = frozenset()
        self.caught: list[Id] = []
        self._set_down = False
        self._turn: Id | None = None
        self._aimed_from: Box | None = None
        self._shapes = {each: Button(each.title(), partial(self._reshape, each)) for each in Shape}
        self._number = Number(1, _LARGEST, 56)
        self._number.setAccessibleName("Size in tiles")
        self._number.edited.connect(lambda size: self._reshape(self._shape, size))
        self._cast = Button("Cast ▾", self._choose_cast, hint="At everyone in the area (Enter)")
        self._uses = [
            self._cast,
            Button("Damage", lambda: self._offer("Damage", outcome_prompts.damage)),
            Button("Condition", lambda: self._offer("Condition", outcome_prompts.condition)),
            Button("Keep as zone", self.keep, hint="Leave it on the map (Y)"),
        ]
        board.own(*self._shapes.values(), self._number, *self._uses)

    def options(self) -> list[QWidget]:
        self._reshape(self._shape)
        return [*self._shapes.values(), self._number, *self._uses]

    def refresh(self) -> None:
        """One creature's area is not left lying for the next to cast by mistake."""
        turn, self._turn = self._turn, self.board.active
        if turn != self._turn:
            self.cancel()
        self._show(self.area)

    def cancel(self) -> bool:
        was, self._set_down, self._aimed_from = self._set_down, False, None
        self._show(None)
        return was

    def press(self, at: Pointer) -> None:
        self._set_down = False
        self.move(at)
        under = self.board.field.at(at.point)
        self._aimed_from = under.box if under else Box(*at.tile)

    def move(self, at: Pointer) -> None:
        if not self._set_down and (area := self._template(at)) != self.area:
            self._show(area)

    def release(self, at: Pointer) -> None:
        self._aimed_from = None
        self._set_area_down(self.area)

    def keys(self) -> Keys:
        shapes = list(Shape)
        following = shapes[(shapes.index(self._shape) + 1) % len(shapes)]
        return {
            "[": partial(self._reshape, self._shape, max(self._size - 1, 1)),
            "]": partial(self._reshape, self._shape, min(self._size + 1, _LARGEST)),
            **({"Return": self._cast.click, "Y": self.keep} if self._set_down else {}),
            self.shortcut: partial(self._reshape, following),
            **{key: partial(self._nudge, way) for key, way in ARROWS.items()},
        }

    def paint(self, painter: QPainter) -> None:
        if not self.area or not self.tiles or not (self._set_down or self.board.pointer):
            return
        camera, everyone = self.board.camera, self.board.field.creatures
        drawing_primitives.shade(painter, camera, self.tiles, dashed=not self._set_down)
        painter.setPen(pen(palette.CHALK, 2))
        # A vehicle is drawn again over the shading, and must not hide those aboard.
        again = {part.id: part for id in self.caught for part in self.board.field.parts(id)}
        for placed in sorted(again.values(), key=lambda each: -each.area):
            self._tokens.draw(painter, placed, box := camera.rect(placed.box))
            if placed.id in self.caught and not self._set_down:
                painter.drawRoundedRect(box, 4, 4)
        names = [everyone[id].creature.name for id in self.caught]
        who = short_list(names, _NAMED) or "Nobody"
        xs, ys = zip(*self.tiles, strict=True)
        bounds = Box.between((min(xs), min(ys)), (max(xs), max(ys)))
        drawing_primitives.caption(painter, camera.rect(bounds), self._title(), (who, palette.AREA))

    def _title(self) -> str:
        return f"{self._shape.title()} {self._size}"

    def _caster(self) -> PlacedCreature | None:
        """Whoever's turn it is or, if it is aboard something, that."""
        creatures = self.board.field.creatures
        own = creatures.get(self.board.active or "")
        return own and creatures.get(own.token.link or "", own)

    def _template(self, at: Pointer) -> Template:
        caster, shape, size = self._caster(), self._shape, self._size
        if shape.is_aimed:
            dragged = self._aimed_from and not self._aimed_from.holds(at.point)
            origin = self._aimed_from if dragged else caster and caster.box
            origin = origin or Box(*at.tile)
            return Template.aimed(shape, origin, size, at.point)
        if shape is Shape.SQUARE and size % 2 == 0:
            # Its middle is on the grid's lines, so it goes to the corner nearest the mouse.
            return Template(shape, Box(*tile_at((at.point[0] - 0.5, at.point[1] - 0.5))), size)
        on_caster = caster and caster.box.holds(at.point) and shape is Shape.RADIUS
        return Template(shape, caster.box if caster and on_caster else Box(*at.tile), size)

    def _show(self, area: Template | None) -> None:
        field = self.board.field
        self.area = area = area if area and area.origin.meets(field.map.box) else None
        self.tiles = area.tiles(field.map.sight_barriers()) if area else frozenset()
        self.caught = areas_of_effect.creatures_in(field, area, self.tiles) if area else []
        for button in self._uses:
            button.setEnabled(bool(area) and self._set_down)
        self.board.update()

    def _set_area_down(self, area: Template | None) -> None:
        self._set_down = bool(area)
        self._show(area)
        self.desk.select(self.caught)

    def _nudge(self, way: Tile) -> None:
        """The keys move an area from whoever's turn it is, and turn a cone or a line."""
        caster = self._caster()
        origin = caster.box if caster else Box(*tile_at(self.board.map.box.centre))
        area = self.area or Template(self._shape, origin, self._size, way)
        if area.shape.is_aimed:
            (x, y), (fx, fy) = area.origin.centre, area.facing
            dx, dy = facing_towards(area.origin, (x + fx, y + fy))
            ahead = x + dx + 1.5 * way[0], y + dy + 1.5 * way[1]
            self._set_area_down(replace(area, facing=facing_towards(area.origin, ahead)))
        else:
            self._set_area_down(replace(area, origin=Box(*area.origin.shifted(*way)[:2])))

    def _reshape(self, shape: Shape, size: int | None = None) -> None:
        resized = self.area if self._set_down and shape is self._shape else None
        self._shape, self._size = shape, size or self._size
        self._number.display(self._size)
        for each, button in self._shapes.items():
            button.set_checked(each is shape)
        if resized:
            self._set_area_down(replace(resized, size=self._size))
        else:
            self._set_down, at = False, self.board.pointer
            self._show(self._template(at) if at else None)

    def _choose_cast(self) -> None:
        """Those of whoever's turn it is or, out of a fight, of each of the party."""
        documents, maps, area = self.desk.documents, self.desk.system.maps, self.area
        active = documents.find(self.board.active, Creature)
        items: list[ActionItem] = []
        for caster in [active] if active else party(documents):
            actions = maps.area_actions(documents, caster.id, area, self.caught) if area else ()
            for action in actions:
                offer = partial(self.desk.offer, f"{caster.name}: {action.name}", action.edit)
                items.append((f"{caster.name}: {action.label}", action, offer))
        if items:
            pop_up_actions(self._cast, items)
        else:
            self._cast.pop([("Nothing to cast", lambda: None)])

    def _offer(self, what: str, prompt: Callable[[Draft, Sequence[Id]], None]) -> None:
        if caught := list(self.caught):
            self.desk.offer(f"{what}: {self._title()}", lambda draft: prompt(draft, caught))
        else:
            self.desk.say("Nobody is in the area.")

    def keep(self) -> None:
        if not (self.area and self._set_down):
            self.desk.say("Set an area down first, with the Areas tool.")
        else:
            keep = partial(areas_of_effect.keep_as_zone, map=self.board.map.id, area=self.area)
            self.desk.offer(f"Keep a zone: {self._title()}", self.board.on_tokens(keep))
