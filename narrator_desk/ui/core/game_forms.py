"""The seam in the window: the forms that a rule system provides."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents
from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.text_card import CardSection


@dataclass(frozen=True)
class GameForms:
    sheets: dict[type[Document], Callable[[Desk], Form]]
    """The whole form of each kind of document that opens in the Sheet pane."""
    card: Callable[[Documents, Creature], Sequence[CardSection]]
    """What there is to read about a creature, beyond its facts."""
    encounter: Callable[[Desk], Form]
    """The encounter's own settings, in the encounter builder."""
    member: Callable[[Desk], Form]
    """The few fields of an NPC that are worth changing from the encounter builder."""
    commands: Callable[[Desk, QWidget], Iterable[Command]]
    """The widget is the window, for any that opens one of its own."""
