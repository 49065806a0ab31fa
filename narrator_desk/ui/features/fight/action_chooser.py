"""Who acts on whom, and the buttons that choose what they do."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign import remaining_enemies
from narrator_desk.campaign.perform_action import perform
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Id
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.wording import shortened
from narrator_desk.rules.system import AbilityText, Action
from narrator_desk.ui.core.desk import Desk, PendingEdit
from narrator_desk.ui.core.widgets.action_menu import pop_up_actions
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.labels import ElidedLabel, Label, hint, tooltip
from narrator_desk.ui.kit.layout import Flow, column, framed
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.theme import TextStyle
from narrator_desk.ui.kit.widget_pool import WidgetPool

T = TypeVar("T")
_LETTERS = 160


class ActionChooser(QWidget):
    """Whoever's turn it is acts on the selection, until the narrator says otherwise."""

    chosen = Signal()
    clicked = Signal()
    """After `chosen`, unless the narrator is only stepping through the actions by key."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._actor: Id | None = None
        self._action: Action | None = None
        self._shown: Action | None = None
        self._turn: object = None
        self._groups: list[list[Action]] = []
        self.who = MenuButton("", self._actors, "flat", "Choose who acts")
        self.who.setFont(theme.font(TextStyle.TITLE))
        self.who.set_checked(True)
        self.whom = ElidedLabel("", TextStyle.TITLE)
        self.buttons = WidgetPool(Flow(gap=4), lambda n: Button("", lambda: self._press(n), "snug"))
        self.whom.setFixedHeight(self.who.sizeHint().height())
        self.terms, self.description = Label("", TextStyle.SMALL, "accent", wrap=True), hint()
        about = column(self.terms, self.description, gap=0)
        self.heading = framed(Flow(self.who, self.whom, gap=0))
        """Who acts on whom, for the pane to keep in view while the rest scrolls."""
        self.setLayout(column(self.buttons.layout, about, gap=4))

    def propose(self) -> PendingEdit | None:
        """Show the actions on offer, and return the one that is chosen or likeliest."""
        desk, actor = self._desk, self._current_actor()
        if not actor:
            return None
        # Selecting the actor aims at it only with a harmless action from a menu, such as a cure.
        in_group = len(desk.selection) > 1 and actor.id == self._whose_turn()
        on_self = in_group or self._is_harmless()
        targets = [id for id in desk.selection if id != actor.id or on_self]
        targets = [] if self._is_marching() else targets
        offered = desk.system.actions.offered(desk.documents, actor.id, targets)
        key = self._action.key if self._action else None
        action = next((each for each in offered if each.key == key), offered[0])
        self._show(actor, targets, offered, action)
        line = (actor.id, targets[-1]) if targets else None
        edit = partial(perform, action=action)
        return PendingEdit(f"{actor.name}: {action.name}", edit, line=line)

    def aim_at_next(self) -> None:
        """Select the nearest foe, or the one after that which is selected."""
        desk, actor = self._desk, self._current_actor()
        if others := remaining_enemies.nearest_first(desk.documents, actor.id) if actor else []:
            desk.select([_after(next(reversed(desk.selection), ""), others)])
        else:
            desk.say("There is no foe to aim at.")

    def choose_next(self) -> None:
        if self._shown and self.isVisible():
            actions = [action for group in self._groups for action in group]
            self._choose(_after(self._shown, actions))

    def forget(self) -> None:
        self._actor = self._action = None

    def _is_marching(self) -> bool:
        """Three or more characters are selected to move together, and not to strike each other."""
        chosen, party = self._desk.selection, self._desk.documents.campaign.party_order
        exploring = not (self._action or self._whose_turn())
        return exploring and len(chosen) > 2 and all(id in party for id in chosen)

    def _is_harmless(self) -> bool:
        return bool(self._action and self._action.group and not self._action.harms)

    def _whose_turn(self) -> Id | None:
        fight = running_fight(self._desk.documents)
        return fight.active if fight else None

    def _current_actor(self) -> Creature | None:
        documents, turn = self._desk.documents, self._whose_turn()
        if turn != self._turn:
            self._turn = turn
            self.forget()
        first = next(iter(self._desk.selection), None)
        return documents.find(self._actor, Creature) or documents.find(turn or first, Creature)

    def _show(
        self, actor: Creature, targets: Sequence[Id], offered: Sequence[Action], chosen: Action
    ) -> None:
        names = [self._desk.documents.get(id, Creature).name for id in targets]
        self.who.set_text(f"{actor.name} ▾", "Choose who acts")
        self.who.set_checked(True)
        self.whom.set_or_hide(f"→ {', '.join(reversed(names))}" if names else "")
        groups: dict[str, list[Action]] = {}
        for action in sorted(offered, key=lambda action: action.group == "More"):
            groups.setdefault(action.group or f"action {action.key}", []).append(action)
        self._groups, self._shown = list(groups.values()), chosen
        for button, group in zip(self.buttons.take(len(groups)), self._groups, strict=True):
            first, on = group[0], chosen in group
            label = f"{chosen.name if on else first.group} ▾" if first.group else first.label
            button.set_text(label, "" if first.group else str(first.text()))
            button.set_checked(on)
        self._describe(chosen.text() if chosen.group else AbilityText())

    def _describe(self, text: AbilityText) -> None:
        """Briefly, so that the dice stay in view."""
        self.terms.set_or_hide(text.terms)
        self.description.set_or_hide(shortened(" ".join(text.description.split()), _LETTERS))
        self.description.setToolTip(tooltip(text.description))

    def _press(self, number: int) -> None:
        group, button = self._groups[number], self.buttons.shown[number]
        if group[0].group:
            button.toggle()
            pop_up_actions(
                button,
                [
                    (each.name if each.about else each.label, each, partial(self._click, each))
                    for each in group
                ],
            )
        else:
            self._click(group[0])

    def _click(self, action: Action) -> None:
        self._choose(action)
        self.clicked.emit()

    def _choose(self, action: Action) -> None:
        self._action = action
        self.chosen.emit()

    def _actors(self) -> list[MenuItem]:
        self.who.set_checked(True)
        documents, fight = self._desk.documents, running_fight(self._desk.documents)
        ids = fight.fighting() if fight else [each.id for each in party(documents)]
        return [(documents.get(id, Creature).name, partial(self._act_as, id)) for id in ids]

    def _act_as(self, id: Id) -> None:
        self._actor, self._action = id, None
        self.chosen.emit()


def _after(one: T, ring: list[T]) -> T:
    return ring[(ring.index(one) + 1) % len(ring) if one in ring else 0]
