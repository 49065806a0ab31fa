"""A button for each Reaction to the pending result, or else to the last step that offered any."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from narrator_desk.campaign.replay import RecordedStep
from narrator_desk.model.questions import ReactionQuestion
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.fight.encounter_commands import REACTION_KEYS
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.labels import caption, elided_caption
from narrator_desk.ui.kit.layout import column, row
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.widget_pool import WidgetPool

_SHOWN = len(REACTION_KEYS)


class ReactionButtons(QWidget):
    def __init__(self, desk: Desk, answer: Callable[[str, bool], object]) -> None:
        """`answer` hears the key of a Reaction to the pending result, and whether it is taken."""
        super().__init__()
        self._desk, self._answer = desk, answer
        self._offers: Sequence[ReactionQuestion] = ()
        self._step: RecordedStep | None = None
        """What they are offered on, if that has been applied."""
        self._latest: RecordedStep | None = None
        self.heading, self.more = elided_caption(), MenuButton("", self._rest, "flat")
        self.rows = WidgetPool(column(gap=3), lambda number: _Row(number, self.take))
        self.setLayout(column(row((self.heading, 1), self.more), self.rows.layout, gap=3))
        self.hide()
        desk.reaction_wanted.connect(self.take)

    def display(self, pending: Sequence[ReactionQuestion], late: bool) -> None:
        self._latest = self._latest_step()
        step = self._step = self._latest if late and not pending else None
        self._offers = step.offers if step else pending
        if self._offers:
            self.heading.setText(f"Reactions to “{step.name}”" if step else "Reactions")
            for line, offer in self.rows.paired(self._offers[:_SHOWN]):
                line.button.set_text(
                    f"✓ {offer.label}" if offer.answer else offer.label, offer.label
                )
                line.button.set_checked(offer.answer)
            self.more.set_text(f"{len(self._offers) - _SHOWN} more ▾")
            self.more.setVisible(len(self._offers) > _SHOWN)
        self.setVisible(bool(self._offers))

    def is_stale(self) -> bool:
        return self._latest is not self._latest_step()

    def take(self, number: int) -> None:
        """Taking one again puts it back, until the result is applied."""
        if number >= len(self._offers):
            self._desk.say("No such Reaction is on offer.")
        elif self._step:
            self._desk.react(self._step, self._offers[number])
        else:
            self._answer(self._offers[number].key, not self._offers[number].answer)

    def _latest_step(self) -> RecordedStep | None:
        return next(iter(self._desk.session.steps_with_offers()), None)

    def _rest(self) -> list[MenuItem]:
        return [
            (f"✓ {offer.label}" if offer.answer else offer.label, partial(self.take, number))
            for number, offer in enumerate(self._offers)
            if number >= _SHOWN
        ]


class _Row(QWidget):
    def __init__(self, number: int, take: Callable[[int], None]) -> None:
        super().__init__()
        self.button = Button("", partial(take, number), "reaction")
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row((self.button, 1), caption(REACTION_KEYS[number]), gap=4))
