"""The tool that is active during play: select, move, and open doors."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.map import token_edits
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.map.battlefield import PlacedCreature
from narrator_desk.model.map.prop_kinds import level_of
from narrator_desk.model.map.props import Prop
from narrator_desk.rules.moves import MoveType
from narrator_desk.ui.drawing.map import drawing_primitives, palette
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.features.map import door_commands
from narrator_desk.ui.features.map.board_and_tool_base import (
    ARROWS,
    Board,
    Keys,
    Mode,
    Pointer,
    Tool,
)
from narrator_desk.ui.features.map.play import (
    floor_context_menu,
    place_tokens_tool,
)
from narrator_desk.ui.features.map.play.pending_result import PendingResult
from narrator_desk.ui.features.map.play.token_drag import TokenDrag
from narrator_desk.ui.features.map.play.token_layer import TokenLayer
from narrator_desk.ui.features.map.play.token_tray import TokenTray
from narrator_desk.ui.features.map.props import link_menu
from narrator_desk.ui.features.map.props.selection import PropSelection
from narrator_desk.ui.features.map.props.tools import PropTool
from narrator_desk.ui.features.map.tool_list import MOVE_KEYS
from narrator_desk.ui.features.map.tools import room_key
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.theme import faded

_MOVE_HINTS = {
    MoveType.WALK: "Drag a token, or use the arrow keys and Enter. Space sets a waypoint.",
    MoveType.JUMP: "The next move is a jump (Z)",
    MoveType.FORCED: "The next move is a push or a pull, which costs nothing (Shift+Z)",
    MoveType.FREE: "The next move is outside the rules (Shift+Y). So is any drag with Shift held.",
}


class SelectTool(Tool):
    modes = (Mode.SELECT,)
    hint = "Click or box creatures, drag them or props to move, and click a door (Shift+J)."
    cursor, key_grid = Qt.CursorShape.ArrowCursor, None

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._tokens, self._tray = board.part(TokenLayer), board.part(TokenTray)
        self._props = board.part(PropSelection)
        self.drag: TokenDrag | None = None
        self._turn = board.active
        self._move_type = MoveType.WALK
        self._buttons: dict[MoveType, Button] = {}
        self._pressed: Pointer | None = None
        self._held: PlacedCreature | Creature | None = None
        """A token, or a creature from the tray."""
        self._hovered: PlacedCreature | Creature | None = None

    def options(self) -> list[QWidget]:
        self._buttons = {
            each: Button(each, partial(self.set_move_type, each), "segment", _MOVE_HINTS[each])
            for each in self.desk.system.maps.move_types
        }
        self.board.own(*self._buttons.values())
        self.set_move_type(self._move_type)
        return list(self._buttons.values()) if len(self._buttons) > 1 else []

    def set_move_type(self, move_type: MoveType) -> None:
        """It holds for one move, so that a forgotten button cannot spoil the next turn."""
        self._move_type = MoveType.WALK if move_type is self._move_type else move_type
        for each, button in self._buttons.items():
            button.set_checked(each is self._move_type)
        if self.drag:
            self.drag.go(self.drag.offset, self._move_type)
        self.board.update()

    def refresh(self) -> None:
        """A drag begun before the campaign changed no longer holds."""
        self.cancel()
        if self.desk.selection or self._turn != self.board.active:
            self._props.select(None)
        self._turn = self.board.active

    def cancel(self) -> bool:
        busy = bool(self.drag or self._pressed)
        self.drag = self._pressed = self._held = self._hovered = None
        self._tokens.lifted = frozenset()
        self._props.let_go()
        return busy

    def press(self, at: Pointer) -> None:
        self.cancel()
        if self._tray.button().contains(self.board.camera.pixel(at.point)):
            place_tokens_tool.place_missing(self.board)
        else:
            self._pressed, self._held = at, self._under(at)
            if not (self._held or self._door(at, at)):
                prop = self._loose_prop(at)
                at_once = prop and level_of(prop) != "floor" and not self._is_explored()
                self._props.grip(at, prop if at_once else None)

    def double_click(self, at: Pointer) -> None:
        prop = None if self._under(at) or self._door(at, at) else self._props.under(at.point)
        if prop:
            self._select_prop(prop)
        else:
            self.press(at)

    def move(self, at: Pointer) -> None:
        pressed, held, before = self._pressed, self._held, self._hovered
        self._hovered = None if pressed else self._under(at)
        if pressed and isinstance(held, PlacedCreature) and (self.drag or at.tile != pressed.tile):
            free = at.shift or at.alt
            offset = at.tile[0] - pressed.tile[0], at.tile[1] - pressed.tile[1]
            together = free or self._move_type is MoveType.FORCED or not self.board.active
            drag = self.drag or self._begin_drag(held, together)
            drag.go(offset, MoveType.FREE if free else self._move_type)
        self._props.drag(at)
        if pressed or before is not self._hovered:
            self.board.update()

    def release(self, at: Pointer) -> None:
        self.move(at)
        pressed, held = self._pressed, self._held
        if self.drag:
            self._drop()
        elif self._props.drop(at):
            prop = self._props.prop
            self.cancel()
            self._select_prop(prop)
        elif pressed and self.cancel() and not self._picks_a_spot(at, pressed):
            self._props.select(None)
            if isinstance(held, Creature) and self._under(at) is not held:
                put = partial(token_edits.put, map=self.board.map.id, tiles={held.id: at.tile})
                self.desk.do(f"Place {held.name}", self.board.on_tokens(put))
            elif held:
                self._choose([held.id], at)
            elif door := self._door(at, pressed):
                door_commands.toggle(self.board, door)
            elif at.tile == pressed.tile and (pin := room_key.pin_at(self.board, at.point)):
                room_key.open_key(self.board, pin)
            elif at.tile != pressed.tile:
                box, everyone = Box.between(pressed.tile, at.tile), self.board.field.creatures
                self._choose([id for id, placed in everyone.items() if placed.box.meets(box)], at)
            else:
                self._choose([], at)
                self._props.select(None if self.desk.selection else self._loose_prop(at))
        self.board.update()

    def right_click(self, at: Pointer) -> None:
        if self.drag:
            self.drag.add_waypoint()
        elif under := self._under(at):
            if under.id not in self.desk.selection:
                self.desk.select([under.id])
            self.desk.menu_wanted.emit(at.screen)
        elif door := self._door(at, at):
            self.board.menu_wanted.emit(at.point, door_commands.door_menu_items(self.board, door))
        else:
            items = list(floor_context_menu.menu_items(self.board, at.tile))
            if prop := self._props.under(at.point):
                links = link_menu.menu_items(self.board, prop, PropTool)
                items = [*links, *items, None, *self._props.menu_items(prop)]
            self.board.menu_wanted.emit(at.point, items)

    def keys(self) -> Keys:
        move_types = MOVE_KEYS.keys() & self.desk.system.maps.move_types
        keys = {MOVE_KEYS[each]: partial(self.set_move_type, each) for each in move_types}
        steps = {key: partial(self._step, way) for key, way in ARROWS.items()}
        if not self.drag:
            paste = {"Ctrl+V": self.board.part(PropTool).paste} if self._props.copied else {}
            return {**keys, **(steps if self._movers() else {}), **paste, **self._props.keys()}
        return {
            **keys,
            **({} if self._pressed else steps),
            "Space": partial(self._waypoint, add=True),
            "Backspace": partial(self._waypoint, add=False),
            "Return": self._drop,
            "Ctrl+Z": self.board.cancel,
        }

    def paint(self, painter: QPainter) -> None:
        camera, at, pressed = self.board.camera, self.board.pointer, self._pressed
        self._props.paint(painter)
        if self.drag:
            self.drag.paint(painter)
        elif at and isinstance(held := self._held, Creature):
            self._tray.draw(painter, held, camera.rect(Box(*at.tile, *held.footprint)))
        elif at and pressed and not (self._held or self._props.is_gripped):
            painter.setPen(pen(palette.CHALK, 1))
            painter.setBrush(faded(palette.CHALK, 0.12))
            painter.drawRect(QRectF(camera.pixel(pressed.point), camera.pixel(at.point)))
        elif at and isinstance(placed := self._hovered, PlacedCreature):
            words = self._tokens.style(placed).description()
            drawing_primitives.caption(painter, camera.rect(placed.box), words, below=True)
        elif at and isinstance(waiting := self._hovered, Creature):
            for slot in (slot for each, slot in self._tray.slots() if each is waiting):
                drawing_primitives.caption(painter, slot, f"Drag {waiting.name} onto the map")

    def _loose_prop(self, at: Pointer) -> Prop | None:
        """In a fight it takes a double click, lest the arrow keys move a pew and not its hero."""
        return (
            None if self.board.active in self.board.field.creatures else self._props.under(at.point)
        )

    def _is_explored(self) -> bool:
        """Then a drag is for a box round the party, though it may well begin on a prop."""
        party, here = self.desk.documents.campaign.party_order, self.board.field.creatures
        return not self.desk.in_preparation and any(id in here for id in party)

    def _select_prop(self, prop: Prop | None) -> None:
        self.desk.select(())
        self._props.select(prop)

    def _picks_a_spot(self, at: Pointer, pressed: Pointer) -> bool:
        plain = at.tile == pressed.tile and not isinstance(self._under(at), Creature)
        on_a_door = self._door(at, pressed, 0.1)
        return plain and not on_a_door and self.board.part(PendingResult).pick(at.tile)

    def _under(self, at: Pointer) -> PlacedCreature | Creature | None:
        waiting = self._tray.at(self.board.camera.pixel(at.point))
        # Half of a door lies in the tile of whoever is standing at it.
        return waiting or (None if self._door(at, at, 0.1) else self.board.field.at(at.point))

    def _door(
        self, at: Pointer, pressed: Pointer, grip: float = door_commands.REACH
    ) -> Wall | None:
        near = self.board.map.walls.near(Box(*at.tile).grown(1))
        gripped = (
            wall
            for wall in near
            if wall.kind is not WallKind.WALL
            and max(wall.distance_to(at.point), wall.distance_to(pressed.point)) <= grip
        )
        return min(gripped, key=lambda wall: wall.distance_to(at.point), default=None)

    def _choose(self, ids: list[Id], at: Pointer) -> None:
        """With Ctrl or Shift, those chosen join the selection, or leave it."""
        kept = self.desk.selection if at.ctrl or at.shift else ()
        self.desk.select(id for id in (*kept, *ids) if (id in kept) != (id in ids))

    def _movers(self) -> list[PlacedCreature]:
        """In a fight the selection is the target, so it is whoever's turn it is that steps."""
        active, own_move = self.board.active, self._move_type in (MoveType.WALK, MoveType.JUMP)
        return self.board.placed([active] if active and own_move else self.desk.subjects())

    def _begin_drag(self, placed: PlacedCreature, together: bool) -> TokenDrag:
        others = self.desk.selection if together and placed.id in self.desk.selection else ()
        self.drag = TokenDrag(self.board, [placed, *self.board.placed(others)], self._move_type)
        self._tokens.lifted = frozenset(part.id for part in self.drag.parts)
        return self.drag

    def _step(self, way: Tile) -> None:
        """In a fight, or at a wall, the steps add up to one move, which Enter makes."""
        fighting = self.board.active
        drag = self.drag or self._begin_drag(self._movers()[0], together=not fighting)
        drag.by_steps = True
        drag.go((drag.offset[0] + way[0], drag.offset[1] + way[1]), self._move_type)
        self.board.bring_into_view(Box(*drag.goal))
        one_step = len(drag.move.path) == 2 if drag.move else drag.offset in ARROWS.values()
        plain = one_step and not drag.is_blocked
        if plain and not fighting and self._move_type is not MoveType.JUMP:
            self._drop(run=("steps", drag.lead.id))
        self.board.update()

    def _waypoint(self, add: bool) -> None:
        if self.drag:
            (self.drag.add_waypoint if add else self.drag.remove_waypoint)()
            self.board.update()

    def _drop(self, run: object = None) -> None:
        if drag := self.drag:
            self.cancel()
            self.set_move_type(MoveType.WALK)
            drag.drop(run)
