"""What the narrator's map shows and says of a token."""

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Size
from narrator_desk.model.encounters import Member, Standing
from narrator_desk.model.faces import status_face
from narrator_desk.model.map.battlefield import PlacedCreature
from narrator_desk.rules.creature_chips import Chip
from narrator_desk.rules.system import Vitals
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.avatar import Avatar
from narrator_desk.ui.drawing.tokens import BLEED, INSET, RIDER_INSET, TokenPicture
from narrator_desk.ui.features.map.board_and_tool_base import Board

_INSETS = {Size.TINY: 0.24, Size.SMALL: 0.13}


class TokenStyle(Struct, frozen=True):
    creature: Creature
    member: Member
    vitals: Vitals
    conditions: tuple[Chip, ...]
    picture: TokenPicture
    waits_in: str = ""
    """The name of its encounter, if that has yet to come to the table."""

    @classmethod
    def of(cls, board: Board, placed: PlacedCreature) -> "TokenStyle":
        desk, creature, member = board.desk, placed.creature, placed.member
        chips = tuple(
            desk.system.chip(desk.documents, status) for status in creature.shown_statuses
        )
        group = places.encounter_of(board.documents, placed.id) if placed.waiting else None
        waits_in = (group.name or "an encounter") if group else ""
        vitals, inset = desk.vitals(placed.id), _INSETS.get(creature.size, INSET)
        picture = TokenPicture(
            avatar=Avatar.of(desk.documents, creature, member.side),
            inset=max(inset, RIDER_INSET) if board.field.is_riding(placed) else inset,
            conditions=tuple(map(status_face, creature.shown_statuses)),
            vitals=vitals,
            down=vitals.down,
            active=placed.id == board.active,
            selected=placed.id in desk.selection,
            faint=member.standing is not Standing.FIGHTING,
            hidden=member.hidden,
            waiting=bool(waits_in),
        )
        return cls(creature, member, vitals, chips, picture, waits_in)

    def description(self) -> str:
        member, vitals = self.member, self.vitals
        words = [self.creature.name, f"{vitals.health}/{vitals.maximum}"]
        words.append(f"waits in {self.waits_in}, unseen" if self.waits_in else "")
        words.append("hidden" if member.hidden else "")
        words.append("" if member.standing is Standing.FIGHTING else member.standing.label)
        words += (chip.text for chip in self.conditions)
        return " · ".join(filter(None, words))

    def paint(self, desk: Desk, tile: float, painter: QPainter) -> None:
        """At `tile` pixels to a tile, with `BLEED` all round."""
        across, down = self.creature.footprint
        footprint = QRectF(BLEED * tile, BLEED * tile, across * tile, down * tile)
        self.picture.paint(painter, footprint, tile, desk.store.asset)
