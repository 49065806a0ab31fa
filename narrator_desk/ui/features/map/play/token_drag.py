"""A token on its way, by mouse or by arrow keys: its path, its cost and what it would meet."""

from collections.abc import Sequence
from functools import cached_property, partial

from PySide6.QtGui import QColor, QPainter

from narrator_desk.campaign.map import moves_and_reminders
from narrator_desk.campaign.map.formation import Formation, Offsets
from narrator_desk.campaign.players.unseen_or_playing_dead import is_character
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.map.battlefield import PlacedCreature
from narrator_desk.rules.moves import NO_WAY, Move, Mover, MoveType, footprints
from narrator_desk.ui.drawing.map import drawing_primitives, palette
from narrator_desk.ui.features.map.board_and_tool_base import Board
from narrator_desk.ui.features.map.play.token_layer import TokenLayer
from narrator_desk.ui.kit.theme import DARK

_HINT = QColor(DARK.dim)
_SHIFT = moves_and_reminders.SHIFT_HINT, _HINT
_MOST_WARNINGS = 4


class TokenDrag:
    """Only one creature at a time moves by the rules. Several go in formation, at no cost."""

    def __init__(self, board: Board, held: Sequence[PlacedCreature], move_type: MoveType) -> None:
        self._board, self._tokens = board, board.part(TokenLayer)
        self.field = field = board.field
        self.parts = list({p.id: p for each in held for p in field.parts(each.id)}.values())
        alone = self._alone = all(part.linked_to(held[0]) for part in self.parts)
        # The part whose turn it is pays for a colossal creature.
        self.lead = next((p for p in self.parts if alone and p.id == board.active), held[0])
        documents = board.desk.documents
        self._in_play = not board.preparing and moves_and_reminders.is_in_play(documents, self.lead)
        self._watched = not board.preparing
        """Whether the players see what these tokens do."""
        self._order = [self.lead.id, *(part.id for part in self.parts)]
        self._offsets: Offsets | None = None
        """Where each goes, unless a wall stops them."""
        self.by_steps = False
        """Whether the arrow keys move it, which stop even an NPC at walls during set-up."""
        self._movers: dict[MoveType, Mover] = {}
        self.move_type, self.offset = move_type, (0, 0)
        self._stops: list[Tile] = [self.lead.box[:2]]
        self.move: Move | None = None
        self._reach: tuple[object, Sequence[frozenset[Tile]]] = None, ()
        self._update()

    @property
    def goal(self) -> Tile:
        return self.lead.box.shifted(*self.offset)[:2]

    @property
    def is_blocked(self) -> bool:
        return bool(self.move.problems) if self.move else self._offsets is None

    def go(self, offset: Tile, move_type: MoveType) -> None:
        """Aim this far from where it stands, but not off the map."""
        whole, area = self.lead.box, self.field.map.box
        for part in self.parts:
            whole = whole.joined(part.box)
        dx = max(min(offset[0], area.right - whole.right), -whole.x)
        dy = max(min(offset[1], area.bottom - whole.bottom), -whole.y)
        if ((dx, dy), move_type) != (self.offset, self.move_type):
            self.offset, self.move_type = (dx, dy), move_type
            self._update()

    def add_waypoint(self) -> None:
        if self.goal != self._stops[-1]:
            self._stops.append(self.goal)
            self._update()

    def remove_waypoint(self) -> None:
        self._stops = self._stops[:-1] or self._stops
        self._update()

    def drop(self, run: object = None) -> None:
        move, (dx, dy), ids = self.move, self.offset, self._order
        name = f"Move {self.lead.creature.name if self._alone else f'{len(self.parts)} tokens'}"
        if move and len(move.path) > 1:
            edit = partial(moves_and_reminders.make_move, move=move)
        elif self.offset == (0, 0):
            return
        elif self._watched:
            how = self._group_move_type
            edit = partial(
                moves_and_reminders.move_group, creatures=ids, offset=self.offset, move_type=how
            )
        else:
            edit = partial(moves_and_reminders.shift, creatures=ids, dx=dx, dy=dy)
        self._board.desk.do(name, self._board.on_tokens(edit), run=run)

    def lines(self) -> list[drawing_primitives.Line]:
        if not self.move:
            boxes = [Box(*self._stops[0]), Box(*self.goal)]
            far = self._board.desk.system.maps.measure(self._board.desk.documents, boxes)
            how = "Free" if self._alone or self._group_move_type is MoveType.FREE else "Together"
            stopped = (
                [(f"✕ {NO_WAY}", drawing_primitives.PROBLEM), _SHIFT] if self.is_blocked else []
            )
            return [(f"{how} · {far}", palette.CHALK), *stopped]
        warnings = [
            *((f"✕ {problem}", drawing_primitives.PROBLEM) for problem in self.move.problems),
            *([_SHIFT] if NO_WAY in self.move.problems else []),
            *((f"! {each.text}", drawing_primitives.WARNING) for each in self.move.reminders),
        ]
        if (more := len(warnings) - _MOST_WARNINGS) > 1:
            warnings[_MOST_WARNINGS:] = [(f"And {more} more", _HINT)]
        return [(self.move.caption, palette.CHALK), *warnings]

    def paint(self, painter: QPainter) -> None:
        camera, lead = self._board.camera, self.lead.box
        for band, colour in reversed(list(zip(self._reach[1], palette.MOVE_BANDS, strict=False))):
            further = colour is not palette.MOVE_BANDS[0]
            drawing_primitives.shade(
                painter, camera, band, colour, 0.08 if further else 0.22, further
            )
        path = self.move.path if self.move else (self._stops[0], self.goal)
        middle = {p: camera.rect(Box(*p, *lead[2:])).center() for p in (*path, *self._stops)}
        colour = drawing_primitives.PROBLEM if self.is_blocked else palette.CHALK
        dash = 0 if self.move_type is MoveType.WALK else 6
        drawing_primitives.polyline(painter, [middle[place] for place in path], colour, dash)
        for stop in self._stops[1:]:
            drawing_primitives.dot(painter, middle[stop], palette.CHALK)
        ghost = camera.rect(lead.shifted(*self.offset))
        for part in sorted(self.parts, key=lambda part: (-part.area, self.field.is_riding(part))):
            offset = (self._offsets or {}).get(part.id, self.offset)
            self._tokens.draw(painter, part, camera.rect(part.box.shifted(*offset)))
        for at in (each.at for each in self.move.reminders if each.at) if self.move else ():
            # A rider's reminders say where its mount had got to.
            own = self.field.creatures[at.creature].box
            place = at.x - own.x + lead.x, at.y - own.y + lead.y
            spot = ghost.bottomLeft() if place == self.goal else middle[place]
            drawing_primitives.dot(painter, spot, drawing_primitives.WARNING, "!")
        if len(set(path)) > 1:
            drawing_primitives.caption(painter, ghost, *self.lines(), below=self.offset[1] > 0)

    @property
    def _group_move_type(self) -> MoveType:
        """Laying out a fight is free, but for characters whose sight would lift the fog."""
        sighted = any(is_character(part.creature) for part in self.parts)
        walls_count = self._in_play or (self._watched and (sighted or self.by_steps))
        return self.move_type if walls_count else MoveType.FREE

    @cached_property
    def _formation(self) -> Formation:
        return Formation(self.field, self._order)

    def _update(self) -> None:
        self._offsets = {}
        if self.move_type is MoveType.FREE or not (self._alone and self._in_play):
            self.move, self._reach = None, (None, ())
            if self._watched:
                self._offsets = self._formation.moved(self.offset, self._group_move_type)
            return
        desk = self._board.desk
        if self.move_type not in self._movers:
            mover = desk.system.maps.mover(desk.documents, self.field, self.lead.id, self.move_type)
            self._movers[self.move_type] = mover
        mover, key = self._movers[self.move_type], (self.move_type, *self._stops)
        self.move = mover.preview([*self._stops, self.goal])
        if self._reach[0] != key:
            self._reach = key, self._covered(mover.reach(self._stops))

    def _covered(self, bands: Sequence[frozenset[Tile]]) -> list[frozenset[Tile]]:
        """The tiles that any part of it could cover, each in the cheapest band that has it."""
        seen, covered = set[Tile](), []
        boxes = footprints([self.lead, *self.parts], (0, 0))
        body = {tile for box in boxes for tile in box.tiles()}
        for band in bands:
            spots = (*band, self._stops[-1])
            covered.append(frozenset((x + u, y + v) for x, y in spots for u, v in body) - seen)
            seen |= covered[-1]
        return covered
