"""The turn order and the rolls, large enough for the far side of a table."""

import textwrap
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from narrator_desk.campaign.players.public_types import (
    PublicTurn,
    PublicTurnOrder,
    RollLine,
    TurnCue,
)
from narrator_desk.campaign.players.screen_filter import ROLLS
from narrator_desk.model.numbered_copies import name_and_number
from narrator_desk.model.wording import short_list
from narrator_desk.ui.drawing.player_screen.gang_rows import with_gangs_folded
from narrator_desk.ui.drawing.player_screen.text_and_face_painter import ScreenPainter
from narrator_desk.ui.kit.painting import CENTRE, RIGHT
from narrator_desk.ui.kit.theme import DARK

_HEADING, _FOOT = 92, 44
_TALLEST_ROW, _SHORTEST_ROW = 104, 78
_MOST_DICE, _NARROWEST_ROLL = 5, 360
_LONGEST_VERDICT, _PROSE_SIZE = 18, 34


def draw_order(screen: ScreenPainter, area: QRectF, order: PublicTurnOrder) -> None:
    screen.painter.fillRect(area, QColor(DARK.window))
    screen.painter.fillRect(QRectF(area.right() - 2, 0, 2, area.height()), QColor(DARK.raised))
    heading = QRectF(28, 8, area.width() - 56, _HEADING - 8)
    screen.write(heading, order.heading, 42, DARK.accent, bold=True)
    room = area.height() - _HEADING - 12
    turns = rows = with_gangs_folded(order.turns, int(room // _SHORTEST_ROW))
    if len(turns) * _SHORTEST_ROW > room:
        room -= _FOOT
        turns = _from_the_marker(turns, int(room // _SHORTEST_ROW))
        foot = QRectF(28, _HEADING + room, area.width() - 56, _FOOT)
        screen.write(foot, f"and {len(rows) - len(turns)} more", 26, DARK.dim)
    height = min(room // max(len(turns), 1), _TALLEST_ROW)
    for number, turn in enumerate(turns):
        _draw_turn(screen, QRectF(12, _HEADING + number * height, area.width() - 26, height), turn)


def draw_spotlight(screen: ScreenPainter, area: QRectF, order: PublicTurnOrder) -> None:
    """With no map, the middle of the screen goes to whoever is up."""
    up = [turn for turn in order.turns if turn.cue is TurnCue.UP]
    coming = [turn for turn in order.turns if turn.cue is TurnCue.NEXT]
    if not up:
        return
    top = area.center().y() - 300
    screen.face(QRectF(area.center().x() - 150, top, 300, 300), up[0].creature, ringed=True)
    line = QRectF(area.x() + 40, top + 340, area.width() - 80, 130)
    screen.write(line, _named(up), 104, side=CENTRE, bold=True)
    screen.write(line.translated(0, 95), _state(up[0]), 40, DARK.dim, CENTRE)
    if coming:
        screen.write(line.translated(0, 185), f"Next: {_named(coming)}", 52, DARK.accent, CENTRE)


def draw_rolls(screen: ScreenPainter, area: QRectF, rolls: Sequence[RollLine]) -> None:
    """The newest is on the left, and stands out."""
    fitting = max(min(ROLLS, int(area.width() // _NARROWEST_ROLL)), 1)
    fitting = 1 if rolls and _is_prose(rolls[0]) else fitting
    width = (area.width() - 16) / fitting
    for number, roll in enumerate(rolls[:fitting]):
        card = QRectF(area.x() + 16 + number * width, area.y() + 6, width - 16, area.height() - 22)
        screen.plate(card, 16, DARK.pane, DARK.line if number else DARK.accent)
        screen.painter.setOpacity(0.6 if number else 1)
        _draw_roll(screen, card.adjusted(20, 10, -20, -16), roll)
        screen.painter.setOpacity(1)


def _from_the_marker(turns: Sequence[PublicTurn], count: int) -> list[PublicTurn]:
    """Those who are up, who are next, and as many of the following as there is room for.

    The fallen are left out first, and then those who are one of many, so that a boss stays.
    """
    start = next((n for n, turn in enumerate(turns) if turn.cue is TurnCue.UP), 0)
    onward = [*turns[start:], *turns[:start]]
    up = [turn for turn in onward if turn.cue is TurnCue.UP][: count - 1]
    waiting = [turn for turn in onward if turn.cue is not TurnCue.UP]

    def rank(number: int) -> tuple[bool, ...]:
        turn = waiting[number]
        one_of_many = turn.in_gang or name_and_number(turn.creature.name)[1] > 0
        return turn.cue is not TurnCue.NEXT, turn.creature.down, one_of_many

    kept = sorted(range(len(waiting)), key=rank)[: count - len(up)]
    return up + [waiting[n] for n in sorted(kept, key=lambda n: (rank(n)[0], n))]


def _draw_turn(screen: ScreenPainter, row: QRectF, turn: PublicTurn) -> None:
    up, middle = turn.cue is TurnCue.UP, row.center().y()
    if turn.cue is not TurnCue.WAITING:
        fill, rim = (DARK.active, DARK.accent) if up else (DARK.raised, "")
        screen.plate(row.adjusted(0, 3, 0, -3), 14, fill, rim, 3)
    side = min(row.height() - 22, 68)
    screen.face(QRectF(row.x() + 14, middle - side / 2, side, side), turn.creature)
    name = QRectF(row.x() + side + 30, middle - 35, row.width() - side - 44, 40)
    under = QRectF(name.x(), middle + 3, name.width(), 30)
    if turn.cue is not TurnCue.WAITING:
        word, ink = ("NOW", DARK.accent) if up else ("NEXT", DARK.text)
        name.setWidth(name.width() - screen.write(name, word, 22, ink, RIGHT, bold=True) - 10)
    colour = DARK.dim if turn.creature.down else DARK.text
    screen.write(name, turn.creature.name, 34, colour, bold=up)
    if turn.health is not None and not turn.conditions:
        _draw_health(screen, QRectF(under.x() + 112, middle + 13, under.width() - 112, 10), turn)
        under.setWidth(104)
    used = screen.write(under, turn.state, 25, DARK.dim)
    screen.write(under.adjusted(used + 14, 0, 0, 0), ", ".join(turn.conditions), 25, DARK.accent)


def _draw_health(screen: ScreenPainter, bar: QRectF, turn: PublicTurn) -> None:
    screen.plate(bar, 5, DARK.line)
    if share := min(turn.health or 0, 1):
        bar.setWidth(max(bar.width() * share, 10))
        fill = DARK.good if share > 0.5 else DARK.accent if share > 0.25 else DARK.bad
        screen.plate(bar, 5, fill)


def _is_prose(roll: RollLine) -> bool:
    """A table's result is a sentence or two, where a check's is a word."""
    return not roll.faces and len(roll.outcome) > _LONGEST_VERDICT


def _draw_prose(screen: ScreenPainter, card: QRectF, text: str) -> None:
    # A letter is a little over half as wide as it is tall.
    letters = max(int(card.width() / (_PROSE_SIZE * 0.55)), _LONGEST_VERDICT)
    lines = textwrap.wrap(text, letters, max_lines=3, placeholder="…")
    height = card.height() / max(len(lines), 1)
    for number, line in enumerate(lines):
        box = QRectF(card.x(), card.y() + number * height, card.width(), height)
        screen.write(box, line, _PROSE_SIZE)


def _draw_roll(screen: ScreenPainter, card: QRectF, roll: RollLine) -> None:
    if _is_prose(roll):
        _draw_prose(screen, card, roll.outcome)
        return
    screen.write(QRectF(card.x(), card.y(), card.width(), 44), roll.headline, 30)
    line = QRectF(card.x(), card.bottom() - 68, card.width(), 68)
    ink = DARK.text if roll.success is None else DARK.good if roll.success else DARK.bad
    line.setWidth(line.width() - screen.write(line, roll.outcome, 46, ink, RIGHT, bold=True) - 12)
    if len(roll.faces) > _MOST_DICE:
        screen.write(line, " ".join(map(str, roll.faces)), 34)
        return
    step = min(line.width() / max(len(roll.faces), 1), 78)
    for number, face in enumerate(roll.faces):
        side = step * 0.87
        die = QRectF(line.x() + number * step, line.center().y() - side / 2, side, side)
        screen.plate(die, side * 0.18, DARK.die)
        screen.write(die, str(face), side * 0.66, DARK.ink, CENTRE, bold=True)


def _named(turns: Sequence[PublicTurn]) -> str:
    return short_list([turn.creature.name for turn in turns], 1)


def _state(turn: PublicTurn) -> str:
    return " · ".join((turn.state, *turn.conditions))
