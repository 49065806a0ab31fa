"""How a creature's row looks: avatar, name, Health bar and chips."""

from collections.abc import Collection, Iterable
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.encounters import Encounter, Member, Side
from narrator_desk.rules.creature_chips import Chip, Tone
from narrator_desk.rules.system import Phase, TurnRow, Vitals
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.avatar import Avatar
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.labels import elided
from narrator_desk.ui.kit.painting import RIGHT, draw_text, fill_rounded
from narrator_desk.ui.kit.theme import TextStyle, px

_INDENT, _MARGIN, _CHIPS_TOP, _CHIP_LINE = 50, 10, 39, 22


class CreatureRow(Struct, frozen=True):
    slot: TurnRow
    creature: Creature
    side: Side
    vitals: Vitals
    note: str
    chips: tuple[Chip, ...]
    avatar: Avatar
    folded: tuple[Id, ...] = ()
    """Those who share this row. The last of the chips are theirs."""

    @classmethod
    def of(cls, desk: Desk, member: Member | None, slot: TurnRow) -> "CreatureRow":
        """One who is on no roster is of the party, who will join when the fight starts."""
        documents, system = desk.documents, desk.system
        creature = documents.get(slot.creature, Creature)
        vitals = desk.vitals(creature.id)
        notes = "hidden" if member and member.hidden else "", "again" if slot.again else slot.note
        statuses = (system.chip(documents, status) for status in creature.shown_statuses)
        chips = (*slot.chips, *vitals.chips, *statuses)
        shown = chips if not slot.again or slot.phase is Phase.ACTIVE else ()
        note = " · ".join(filter(None, notes))
        side = member.side if member else Side.PARTY
        return cls(slot, creature, side, vitals, note, shown, Avatar.of(documents, creature, side))

    def with_follower(self, follower: "CreatureRow") -> "CreatureRow":
        vitals = follower.vitals
        number = follower.creature.name.split()[-1:] or [""]
        text = f"#{number[0]} · {vitals.health}/{vitals.maximum}" + " •" * bool(follower.chips)
        chip = Chip(text, Tone.BAD if follower.chips else Tone.PLAIN, follower.spoken())
        return replace(self, chips=(*self.chips, chip), folded=(*self.folded, follower.creature.id))

    def follower_at(self, point: QPoint, width: int) -> Id | None:
        rects = zip(reversed(self.folded), reversed(self.chip_rects(width)), strict=False)
        return next((id for id, rect in rects if rect.contains(point)), None)

    def spoken(self) -> str:
        health = f"{self.vitals.health} of {self.vitals.maximum}"
        words = self.creature.name, self.note, health, *(chip.text for chip in self.chips)
        return ", ".join(filter(None, words))

    def height(self, width: int) -> int:
        rects = self.chip_rects(width)
        return rects[-1].bottom() + px(7) if rects else px(44)

    def chip_rects(self, width: int) -> list[QRect]:
        if not self.chips:
            return []
        metrics, rects = QFontMetrics(theme.font(TextStyle.SMALL)), []
        left, right = px(_INDENT), width - px(_MARGIN)
        x, y = left, px(_CHIPS_TOP)
        for chip in self.chips:
            wide = min(metrics.horizontalAdvance(chip.text) + px(14), right - left)
            if x > left and x + wide > right:
                x, y = left, y + px(_CHIP_LINE)
            rects.append(QRect(x, y, wide, px(19)))
            x += wide + px(4)
        return rects

    def paint(self, painter: QPainter, desk: Desk, box: QRect, selected: bool) -> None:
        self._paint_background(painter, box, selected)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.slot.phase in (Phase.DONE, Phase.OUT) and not selected:
            painter.setOpacity(0.6)
        self.avatar.paint_numbered(painter, QRectF(px(11), px(7), px(30), px(30)), desk.store.asset)
        line = QRect(px(_INDENT), px(5), box.width() - px(_INDENT + _MARGIN), px(21))
        self._paint_text(painter, line)
        paint_health(painter, QRectF(line.left(), px(29), line.width(), px(5)), self.vitals)
        for chip, rect in zip(self.chips, self.chip_rects(box.width()), strict=True):
            _paint_chip(painter, rect, chip)

    def _paint_background(self, painter: QPainter, box: QRect, selected: bool) -> None:
        colours = theme.colours
        if self.slot.phase is Phase.ACTIVE:
            painter.fillRect(box, QColor(colours.active))
            painter.fillRect(0, 0, px(3), box.height(), QColor(colours.accent))
        elif selected:
            painter.fillRect(box, QColor(colours.selected))
        if selected:
            painter.setPen(QColor(colours.dim))
            painter.drawRect(box.adjusted(0, 0, -1, -1))

    def _paint_text(self, painter: QPainter, line: QRect) -> None:
        colours, vitals = theme.colours, self.vitals
        if vitals.shield:
            shield = f"+{vitals.shield}"
            line = draw_text(painter, line, shield, TextStyle.BODY, colours.shield, RIGHT)
        health = f"{vitals.health} / {vitals.maximum}"
        line = draw_text(painter, line, health, TextStyle.BODY, colours.text, RIGHT)
        if self.slot.phase is Phase.NEXT:
            line = draw_text(painter, line, "next", TextStyle.SMALL, colours.accent_text, RIGHT)
        type = TextStyle.STRONG if self.slot.phase is Phase.ACTIVE else TextStyle.BODY
        line = draw_text(painter, line, self.creature.name, type, colours.text)
        note = elided(QFontMetrics(theme.font(TextStyle.SMALL)), self.note, line.width())
        draw_text(painter, line, note, TextStyle.SMALL, colours.dim)


def rows_of(
    desk: Desk,
    encounter: Encounter | None,
    slots: Iterable[TurnRow],
    old: Iterable[CreatureRow] = (),
) -> list[CreatureRow]:
    """An `old` row is used again if its creature and its slot are as they were."""
    members = {member.creature: member for member in encounter.roster} if encounter else {}
    kept = {row.slot: row for row in old if row.creature is desk.documents.lookup(row.creature.id)}
    return [kept.get(e) or CreatureRow.of(desk, members.get(e.creature), e) for e in slots]


def fold_groups(rows: Iterable[CreatureRow], selection: Collection[Id]) -> list[CreatureRow]:
    """Make one row of a group, except while one of them is selected."""
    groups: list[list[CreatureRow]] = []
    for row in rows:
        if not (row.slot.folds and groups):
            groups.append([])
        groups[-1].append(row)
    shown = []
    for group in groups:
        chosen = any(row.creature.id in selection for row in group)
        shown += group if chosen else [reduce(CreatureRow.with_follower, group)]
    return shown


def paint_health(painter: QPainter, bar: QRectF, vitals: Vitals) -> None:
    colours = theme.colours
    share = vitals.health / max(vitals.maximum, 1)
    colour = colours.good if share > 0.5 else colours.accent if share > 0.25 else colours.enemy
    whole, radius = max(vitals.maximum, vitals.health + vitals.shield, 1), bar.height() / 2
    layers = (colours.line, whole), (colours.shield, vitals.health + vitals.shield)
    for fill, amount in (*layers[: 1 + bool(vitals.shield)], (colour, vitals.health)):
        filled = QRectF(bar.left(), bar.top(), bar.width() * amount / whole, bar.height())
        fill_rounded(painter, filled, fill, radius)


def _paint_chip(painter: QPainter, rect: QRect, chip: Chip) -> None:
    colours = theme.colours
    colour = {Tone.GOOD: colours.good, Tone.BAD: colours.bad}.get(chip.tone, colours.text)
    tint = theme.faded(colour, 0.1 if chip.tone is Tone.PLAIN else 0.17)
    fill_rounded(painter, rect, tint, rect.height() / 2)
    draw_text(painter, rect.adjusted(px(7), 0, -px(4), 0), chip.text, TextStyle.SMALL, colour)
