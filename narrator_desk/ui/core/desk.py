"""What every pane shares: the open campaign, the selection, and the way to make an edit."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import cache, partial
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QMainWindow, QMenu

from narrator_desk.campaign.dry_run import DryRun
from narrator_desk.campaign.replay import RecordedStep
from narrator_desk.campaign.session import Change
from narrator_desk.grid.area_templates import Template
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.encounters import Encounter, current_encounter, running_fight
from narrator_desk.model.questions import Answer, ReactionQuestion, RecordedAnswers
from narrator_desk.model.tables.draws import TableDrawn, draws_of
from narrator_desk.refusal import Refusal
from narrator_desk.store import backup_folder_and_lock
from narrator_desk.store.backup_archive import Backup
from narrator_desk.store.store import Store
from narrator_desk.ui.core.player_screen_control import PlayerScreenControl
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.core.suggested_turn import SuggestedTurn
from narrator_desk.ui.kit.deferred_save import DeferredSave
from narrator_desk.ui.kit.unsent_text import UnsentText

BannerButton = tuple[str, Callable[[], object]]


class PendingEdit(Struct, frozen=True):
    """An edit that waits in the Action pane for the narrator's answers."""

    name: str
    edit: Edit
    given: Mapping[str, Answer] = {}
    line: tuple[Id, Id] | None = None
    """Who acts, and on whom."""
    instead_of: RecordedStep | None = None
    """The step of this turn that it makes again."""


class CurrentAim(Struct, frozen=True):
    """Whom the Action pane is aiming at, for the map to draw."""

    actor: Id
    target: Id
    chance: float | None
    area: Template | None = None


class ActionKey(Enum):
    CONFIRM = auto()
    TYPE_DICE = auto()
    NEXT_FOE = auto()
    NEXT_ACTION = auto()
    CANCEL = auto()


class DeskWindow(QMainWindow):
    """What a feature may ask of the window, which the shell provides."""

    menus: dict[str, QMenu]

    def show_pane(self, key: str, focus: bool = False) -> Any:
        """Bring a pane forward, perhaps give it the keyboard, and return it."""
        raise NotImplementedError

    def run(self, key: str, *arguments: object) -> None:
        """Run a command."""
        raise NotImplementedError

    def post(
        self, topic: str, message: str, buttons: Sequence[BannerButton] = (), urgent: bool = False
    ) -> None:
        """Show a banner in the place of any on the same topic. No message only takes that down."""
        raise NotImplementedError

    def prompt(self, message: str, buttons: Sequence[BannerButton] = ()) -> None:
        """The one banner that floats, so that nothing moves under the mouse in mid-play."""
        raise NotImplementedError


class Desk(QObject):
    changed = Signal(object)
    """A `Change` has been made, undone or redone."""
    fight_began = Signal()
    """Or was resumed."""
    turn_passed = Signal()
    room_entered = Signal()
    """The party has walked into a keyed room, or turns back to it after a fight."""
    room_changed = Signal()
    context_changed = Signal()
    """The selection, the open document or the encounter in preparation is another."""
    selected = Signal()
    """The narrator has clicked on creatures, or on none."""
    said = Signal(str)
    hovered = Signal(str)
    """What lies under the mouse, for the status bar."""
    document_wanted = Signal(object, bool)
    """A document to show in the pane that opens its kind, and whether to begin naming it."""
    entry_wanted = Signal(object)
    """An entry of the log to bring into view."""
    skip_wanted = Signal(object)
    """A `TimeSkip` for the Clock pane to propose."""
    aimed = Signal()
    spot_picked = Signal(str, str)
    """The key of a `SpotQuestion`, and that of the option which was clicked on the map."""
    menu_wanted = Signal(QPoint)
    """The menu of the selected creatures, at a point on the screen."""
    order_begun = Signal(str)
    """The narrator has started to type an order outside the command bar."""
    die_typed = Signal(str)
    """A digit for the empty die, typed while the keyboard was elsewhere."""
    action_wanted = Signal(object)
    """A `PendingEdit`, or an `ActionKey`."""
    reaction_wanted = Signal(int)
    """The place of one of the Action pane's Reactions, from 0."""
    finished = Signal()
    """An order or an action is over, so the keyboard can go back to the turn order."""
    typing_ended = Signal()
    """The narrator turns to something else, so whatever is half typed must be saved now."""
    save_state_changed = Signal()

    def __init__(
        self, window: DeskWindow, store: Store, players: PlayerScreenControl, settings: Settings
    ) -> None:
        super().__init__()
        self.window, self.players, self.settings = window, players, settings
        self.show_pane, self.run, self.post = window.show_pane, window.run, window.post
        self.store = store
        self.session = store.session
        self.documents = store.session.documents
        self.system = store.session.system
        self.vitals = cache(partial(self.system.creatures.vitals, self.documents))
        """A creature's, worked out once for all the panes that show them."""
        self.selection: tuple[Id, ...] = ()
        self.opened: Document | None = None
        """What the Sheet pane shows."""
        self.latest: Document | None = None
        """What was last opened in any pane, as it was then."""
        self.preparing: Id | None = self.documents.campaign.encounter
        self.in_preparation = False
        """Whether the Prepare workspace is showing."""
        self.in_downtime = False
        self.room: tuple[Id, Id] | None = None
        """The map and the pin of the room whose key is at hand."""
        self.sighted: Encounter | None = None
        """The waiting group whose fight is on offer."""
        self.aim: CurrentAim | None = None
        self.pending: DryRun | None = None
        """The result that waits in the Action pane, if it would change what is on a map."""
        self.awaits_dice = False
        """Whether an empty die is on show in the Action pane."""
        self.suggestion = SuggestedTurn(self, self.documents, settings)
        self.suggestion.follow(())
        folder = backup_folder_and_lock.find(store.folder)
        self.unsent = UnsentText(self, folder and folder / "unsent.json")
        self.deferred = DeferredSave(self)
        self.typing_ended.connect(self._finish_typing)
        self._turn, self._fight = self._whose_turn(), self._running()
        self.session.listeners.append(self._on_change)
        players.attach(store, window)
        players.said.connect(self.said)
        self.changed.connect(players.follow_campaign)
        self.document_wanted.connect(players.forget_selection)
        store.on_state = lambda _state: self.save_state_changed.emit()

    def release(self) -> None:
        """Stop listening to the store, which may live on under another desk."""
        self.unsent.flush()
        self.players.said.disconnect(self.said)
        self.session.listeners.remove(self._on_change)
        self.store.on_state = None

    def do(
        self, name: str, edit: Edit, given: Mapping[str, Answer] = {}, run: Hashable = None
    ) -> Draft | None:
        """Make an edit now, rolling any dice not given. Nothing comes back if it is refused."""
        return self.apply(name, edit, RecordedAnswers(self.session.throw, given, rolling=True), run)

    def apply(
        self,
        name: str,
        edit: Edit,
        answers: RecordedAnswers,
        run: Hashable = None,
        instead_of: RecordedStep | None = None,
    ) -> Draft | None:
        self.deferred.flush()
        try:
            draft = self.session.apply(name, edit, answers, run, instead_of)
        except Refusal as refusal:
            self.say(str(refusal))
            return None
        if draft.flags:
            self.say(" · ".join(draft.flags))
        return draft

    def offer(self, name: str, edit: Edit, given: Mapping[str, Answer] = {}) -> None:
        """Make an edit now if it has nothing to ask, and otherwise put it to the narrator."""
        if DryRun(self.session, edit, given).answers.questions():
            self.show_pane("action")
            self.action_wanted.emit(PendingEdit(name, edit, given))
        else:
            self.do(name, edit, given)

    def react(self, step: RecordedStep, offer: ReactionQuestion) -> None:
        """Take a Reaction to a step that has been made, rolling any dice of its own."""
        answers = RecordedAnswers(self.session.throw, {**step.given, offer.key: True}, rolling=True)
        self.apply(offer.reaction.title, step.edit, answers, instead_of=step)

    def press(self, key: ActionKey) -> None:
        if key is not ActionKey.CANCEL:
            self.show_pane("action")
        self.action_wanted.emit(key)

    def undo(self) -> None:
        self.typing_ended.emit()
        change = self.session.undo()
        self.say(f"Undone: {_described(change)}" if change else "There is nothing to undo.")

    def redo(self) -> None:
        change = self.session.redo()
        self.say(f"Redone: {_described(change)}" if change else "There is nothing to redo.")

    def restore(self, backup: Backup) -> None:
        """It may be from before a secret was hidden, so the players wait until it is looked at."""
        self.typing_ended.emit()
        self.store.restore(backup)
        self.players.update(blank=True)

    def say(self, message: str) -> None:
        self.said.emit(message)

    def select(self, creatures: Iterable[Id]) -> None:
        self.typing_ended.emit()
        self.selection = tuple(dict.fromkeys(creatures))
        self.suggestion.follow(self.selection)
        self.selected.emit()
        self.context_changed.emit()

    def preview(self, trial: DryRun | None) -> None:
        shown = trial if trial and trial.concerns_a_map() else None
        if shown is not self.pending:
            self.pending = shown
            self.aimed.emit()

    def take_aim(self, aim: CurrentAim | None) -> None:
        if aim != self.aim:
            self.aim = aim
            self.aimed.emit()

    def open(self, document: Document, naming: bool = False) -> None:
        """Show a document in its pane. It need not be in the campaign until it is edited."""
        self.typing_ended.emit()
        self.latest = document
        self.document_wanted.emit(document, naming)

    def prepare(self, encounter: Id | None) -> None:
        self.typing_ended.emit()
        self.preparing = encounter
        self.context_changed.emit()

    def turn_to_room(self, room: tuple[Id, Id]) -> None:
        self.typing_ended.emit()
        self.room = room
        self.room_changed.emit()

    def subjects(self) -> tuple[Id, ...]:
        """Whom a command is about: the selection, or else whoever's turn it is."""
        fight = current_encounter(self.documents)
        return self.selection or ((fight.active,) if fight and fight.active else ())

    def _finish_typing(self) -> None:
        if isinstance(field := QApplication.focusWidget(), QAbstractSpinBox):
            field.interpretText()
        self.deferred.flush()
        self.unsent.flush()

    def _whose_turn(self) -> tuple[Id, int, Id | None] | None:
        fight = current_encounter(self.documents)
        return (fight.id, fight.round, fight.active) if fight else None

    def _running(self) -> Id | None:
        fight = running_fight(self.documents)
        return fight.id if fight else None

    def _on_change(self, change: Change) -> None:
        self.vitals.cache_clear()
        # Last turn's target must not be mistaken for this turn's.
        turn, self._turn = self._turn, self._whose_turn()
        kept = self.selection if turn == self._turn else ()
        self.selection = tuple(id for id in kept if self.documents.find(id, Creature))
        if self.opened and self.opened.id in change.after:
            self.opened = change.after[self.opened.id]
        self.suggestion.follow(self.selection)
        self.changed.emit(change)
        fight, self._fight = self._fight, self._running()
        if self._fight not in (None, fight):
            self.fight_began.emit()
        if turn != self._turn:
            self.turn_passed.emit()
        if self._has_fight_or_loot(change, ended=None if self._fight else fight):
            self.show_pane("tables")

    def _has_fight_or_loot(self, change: Change, ended: Id | None) -> bool:
        """Whether a draw's fight or loot is the next thing to take up, as after a travel event."""
        if not change.entry or change.entry.id != self.session.head:
            return False
        draws = draws_of(self.documents).latest
        if any(isinstance(event, TableDrawn) for event in change.entry.events):
            return any(draw.has_fight or draw.has_loot for draw in draws[:1])
        return bool(ended) and any(draw.has_loot and draw.fought == ended for draw in draws)


def _described(change: Change) -> str:
    """The step and its first log line, since what it touched may not be on screen."""
    return f"{change.name}. {change.entry.events[0].line()}" if change.entry else change.name
