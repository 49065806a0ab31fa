"""How many uses an entry has: picked as any amount of a rule is."""

from PySide6.QtCore import Signal

from narrator_desk.campaign.rule_writing.place import Place
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.rules.engine.interface import Holder
from narrator_desk.rules.engine.sentences.vocabulary import Vocabulary
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.rule_form import popups
from narrator_desk.ui.kit.buttons import Button


class UsesField(Button):
    edited = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__("", self._ask)
        self._desk = desk
        self._uses: Amount = 0

    def display(self, uses: Amount) -> None:
        self._uses = uses
        words = Vocabulary(self._desk.documents).amount(uses) if uses else "No limit"
        self.set_text(f"{words} ▾", words)
        self.setAccessibleName("Uses")

    def _ask(self) -> None:
        place = Place(Vocabulary(self._desk.documents), Holder())
        ask = place.ask_number("How many uses, or 0 for no limit", self._uses)
        popups.offer(self, [ask], None, self.edited.emit)
