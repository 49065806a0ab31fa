"""What tactics would do with the turn of an NPC, for the narrator to take up or ignore."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import running_fight
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.kit.timers import single_shot

if TYPE_CHECKING:
    from narrator_desk.tactics.plans import Plan

PLAY_KEY, BY_HAND_KEY = "Shift+A", "Shift+T"
_SETTING = "suggest_turns"
_AFTER_THE_FRAME_MS = 80


class SuggestedTurn(QObject):
    changed = Signal()

    def __init__(self, owner: QObject, documents: Documents, settings: Settings) -> None:
        super().__init__(owner)
        self._documents, self._settings = documents, settings
        self._selection: Collection[Id] = ()
        self._timer = single_shot(self, self._work_out)
        self.plan: Plan | None = None
        """On show. There is none for a moment after each change, and none with no steps."""

    @property
    def is_on(self) -> bool:
        return self._settings.text(_SETTING) != "no"

    def toggle(self) -> None:
        self._settings.put(_SETTING, "no" if self.is_on else "yes")
        self.follow(self._selection)

    def follow(self, selection: Collection[Id]) -> None:
        """After any change. A narrator who has picked a target has a plan of their own."""
        self._selection, npc = selection, self.npc()
        self._show(None)
        if npc and set(selection) <= {npc.id} and self.is_on:
            self._timer.start(_AFTER_THE_FRAME_MS)
        else:
            self._timer.stop()

    def npc(self) -> Creature | None:
        """The one whose turn it is."""
        fight = running_fight(self._documents)
        active = self._documents.find(fight.active, Creature) if fight else None
        return active if active and active.role is not Role.CHARACTER else None

    def now(self) -> "Plan | None":
        """Whether or not it is on show."""
        from narrator_desk.tactics.suggestions import suggest  # Keeps numpy out of loading.

        npc = self.npc()
        plan = self.plan or (suggest(self._documents, npc.id) if npc else None)
        return plan if plan and plan.steps else None

    def _work_out(self) -> None:
        self._show(self.now())

    def _show(self, plan: "Plan | None") -> None:
        if plan is not self.plan:
            self.plan = plan
            self.changed.emit()
