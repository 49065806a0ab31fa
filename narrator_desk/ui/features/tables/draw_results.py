"""The latest draws, each with what can be done about it in one click."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from narrator_desk.campaign.tables import use_rolled_result
from narrator_desk.model.creatures import party
from narrator_desk.model.draft import Draft
from narrator_desk.model.party_stash import STASH, inventory_owner
from narrator_desk.model.tables.draws import Draw
from narrator_desk.model.tables.secret_text import for_narrator
from narrator_desk.ui.core import random_table_actions
from narrator_desk.ui.core.clicked_dice import roll_dice
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.tables.row_chips import dice_to_click
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.labels import Label, Warnings, elided_caption, hint
from narrator_desk.ui.kit.layout import STRETCH, Flow, column, framed, row, scrolled
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.widget_pool import WidgetPool

_MOST_LINES, _MOST_DICE = 30, 3


class DrawPanel(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setObjectName("box")
        self._desk, self._draw = desk, Draw(table="", results=())
        self._source, self.result = elided_caption(), Label(wrap=True)
        self.result.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._notices = Warnings()
        self._fight = Button("Start the fight", self._start, "primary")
        splits = "Split the coins evenly among those present, and put the items in the stash"
        share = partial(self._do, "Share out loot", use_rolled_result.share_loot)
        give = MenuButton("Give to ▾", self._recipients)
        self._loot = (Button("Share out", share, hint=splits), give)
        reveal = partial(self._do, "Show a draw", use_rolled_result.reveal)
        show = Button("Show players", reveal, "flat", "A draw is your secret until you show it")
        # One line, since the pane in Run has room for little more than that under a result.
        # Showing stays at its end, so that it never slides under a second click on Share out.
        for low in self._source, show:
            low.setMinimumHeight(self._fight.sizeHint().height())
        self._dice: list[str] = []
        self._rolls = [Button("", partial(self._roll, n), "flat") for n in range(_MOST_DICE)]
        buttons = Flow(self._fight, *self._loot, *self._rolls, self._source, gap=4)
        foot = row((framed(buttons), 1), show, gap=0)
        foot.setAlignment(show, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self.result, foot, self._notices, gap=2, margin=4))

    def display(self, draw: Draw) -> None:
        if draw == self._draw:
            return
        self._draw, more = draw, len(draw.results) - _MOST_LINES
        rolled = draw.rolls[0] if len(draw.rolls) == 1 else f"{len(draw.rolls):,} draws"
        self._source.setText(f"{draw.table} · {rolled}")
        rest = [f"…and {more:,} more, in the log."] if more > 0 else []
        self.result.setText("\n".join((*map(for_narrator, draw.results[:_MOST_LINES]), *rest)))
        self._notices.display(draw.notices)
        self._fight.setVisible(draw.has_fight)
        for button in self._loot:
            button.setVisible(draw.has_loot)
        self._dice = dice_to_click("\n".join(draw.results[:_MOST_LINES]))[:_MOST_DICE]
        for button, dice in zip_longest(self._rolls, self._dice):
            button.set_text(f"Roll {dice}")
            button.setVisible(bool(dice))

    def _roll(self, number: int) -> None:
        roll_dice(self._desk, self._dice[number])

    def _recipients(self) -> list[MenuItem]:
        recipients = inventory_owner(self._desk.documents, STASH), *party(self._desk.documents)
        return [(each.name, partial(self._give, each.id)) for each in recipients]

    def _give(self, to: str) -> None:
        self._do("Give loot", partial(use_rolled_result.give_loot, to=to))

    def _start(self) -> None:
        bundled = random_table_actions.bundled(self._desk)
        edit = partial(use_rolled_result.start_fight, draw=self._draw, bundled=bundled)
        if self._desk.do("Start the fight", edit):
            self._desk.run("run workspace")

    def _do(self, step: str, edit: Callable[[Draft, Draw], object]) -> None:
        draw = self._draw
        if done := self._desk.do(step, lambda draft: edit(draft, draw)):
            self._desk.say(" ".join(event.line() for event in done.events[:6]))


class DrawResults(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.cards = WidgetPool(column(gap=4), lambda _: DrawPanel(desk))
        self._none = hint("Draws appear here. Only you see them, until you choose to show one.")
        self._page = scrolled(column(self._none, self.cards.layout, STRETCH, gap=0))
        self._page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._newest = ""
        self.setLayout(column(self._page))

    def display(self, draws: Sequence[Draw]) -> None:
        self._none.setVisible(not draws)
        for card, draw in self.cards.paired(draws):
            card.display(draw)
        if draws and draws[0].id != self._newest:
            self._newest = draws[0].id
            self._page.verticalScrollBar().setValue(0)
