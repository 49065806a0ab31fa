"""The suggested turn in words, with the buttons that take it up."""

from functools import partial

from PySide6.QtWidgets import QFrame

from narrator_desk.model.wording import short_lines
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.suggested_turn import BY_HAND_KEY, PLAY_KEY
from narrator_desk.ui.features.fight.encounter_commands import play_suggestion
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import Label, caption
from narrator_desk.ui.kit.layout import column, row

_LINES = 5


class SuggestionBox(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setObjectName("box")
        self._desk, self._has_room, self.words = desk, True, Label(wrap=True)
        play = partial(play_suggestion, desk)
        rolled = Button(f"Play it · {PLAY_KEY}", play, "primary", "The desk rolls the dice")
        by_hand = Button("Real dice", partial(play, real_dice=True), hint=BY_HAND_KEY)
        buttons = row((rolled, 1), by_hand)
        self.setLayout(column(caption("Suggested turn"), self.words, buttons, gap=4, margin=8))
        self.hide()
        desk.suggestion.changed.connect(self._show)

    def allow(self, has_room: bool) -> None:
        self._has_room = has_room
        self._show()

    def _show(self) -> None:
        plan = self._desk.suggestion.plan if self._has_room else None
        if plan:
            self.words.setText(short_lines(plan.lines(self._desk.documents), _LINES))
        self.setVisible(bool(plan))
