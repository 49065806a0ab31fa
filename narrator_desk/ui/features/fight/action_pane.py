"""The sum, the chance, the dice and the result of an action, before anything is applied."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractSpinBox

from narrator_desk.campaign.dry_run import DryRun
from narrator_desk.campaign.session import Change
from narrator_desk.model.clock import Clock
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.encounters import current_encounter
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.party_stash import Stash
from narrator_desk.model.projects import Project
from narrator_desk.model.questions import Answer, DiceQuestion, Faces, Question, RecordedAnswers
from narrator_desk.model.shops import Shop
from narrator_desk.ui.core import selection_keys
from narrator_desk.ui.core.desk import ActionKey, CurrentAim, Desk, PendingEdit
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.rule_explanation_popup import explain_review
from narrator_desk.ui.core.widgets.creature_stat_tiles import CreatureSummary
from narrator_desk.ui.core.widgets.dice_control import DiceControl
from narrator_desk.ui.core.widgets.question_controls import QuestionList, TextControl
from narrator_desk.ui.features.fight.action_chooser import ActionChooser
from narrator_desk.ui.features.fight.number_at_die import NumberAtDie
from narrator_desk.ui.features.fight.reaction_buttons import ReactionButtons
from narrator_desk.ui.features.fight.suggestion_box import SuggestionBox
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.labels import Label, Warnings, WrappedText, elided_caption, tooltip
from narrator_desk.ui.kit.layout import STRETCH, column, divider, framed, paused, row, scrolled
from narrator_desk.ui.kit.shortcut_key_filter import is_enter, typed_digit
from narrator_desk.ui.kit.tab_order import focus_first
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.kit.timers import single_shot

_IDLE = "Attacks and checks are rolled here. Start a fight, or select a creature to act."
_LINES = 5
_ALL_THE_ROOM = 1000


class ActionPane(Pane):
    shows = (*Pane.shows, BattleMap, Shop, Stash, Project, Clock)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._offered: PendingEdit | None = None
        """What a command has put here, which comes before any action."""
        self._pending_edit: PendingEdit | None = None
        self._given: dict[str, Answer] = {}
        self._done: str | None = None
        """What was just applied, shown until the narrator points at something again."""
        self._applied_as = 0
        """The length of the history once that was applied. Any other makes it stale."""
        self._in_view = False
        self.trial: DryRun | None = None
        self.chooser, self.title = ActionChooser(desk), Label("", TextStyle.TITLE, wrap=True)
        self.questions, self.note = QuestionList(), Label("", ink="dim", wrap=True)
        self.questions.queried.connect(partial(explain_review, desk))
        self.notes_view, self.empty = WrappedText("The encounter’s notes"), EmptyState(_IDLE)
        self.flags, self.result = Warnings(), Label(wrap=True)
        self.reactions = ReactionButtons(desk, self._answer)
        self.suggestion = SuggestionBox(desk)
        self.confirm = Button("", self._confirm, "primary")
        self.cancel = Button("Cancel", self._cancel)
        self.number = NumberAtDie(desk, self.questions, self._cancel)
        self.subject = elided_caption()
        self.overview = CreatureSummary(desk, most=4)
        self._scroll_timer = single_shot(self, self._scroll_to_dice)
        self._assemble()
        self.chooser.chosen.connect(self._reset)
        self.chooser.clicked.connect(self.questions.focus_first_text)
        self.questions.answered.connect(self._answer)
        desk.action_wanted.connect(self._on_wanted)
        desk.die_typed.connect(self._on_digit)
        desk.spot_picked.connect(self._on_spot)

    def concerns(self, change: Change) -> bool:
        """Any step can bring or end an offer."""
        return super().concerns(change) or self.reactions.is_stale()

    def refresh(self) -> None:
        """The campaign has changed, so dice thrown for what was proposed no longer count."""
        taken = {each.key for each in self.trial.answers.reactions()} if self.trial else set()
        kept = ((k, v) for k, v in self._given.items() if not isinstance(v, Faces))
        self._given = {key: answer for key, answer in kept if key not in taken}
        again = self._offered.instead_of if self._offered else None
        if again and again not in self.desk.session.steps_with_offers():
            self._offered = None
        self.number.remember("")
        before, steps = self._pending_edit, self.desk.session.done
        if len(steps) != self._applied_as:
            self._done = None
        self._show()
        if before and self._pending_edit and before.name != self._pending_edit.name and self._given:
            self._reset()

    def follow_narrator(self) -> None:
        if self._offered:
            self.desk.say(f"Not applied: {self._offered.name}.")
        self._offered = None
        self._reset()

    def follow_view(self, in_view: bool) -> None:
        self.desk.preview(self.trial if in_view else None)
        self._in_view = in_view
        self.desk.awaits_dice = in_view and bool(self._missing_dice())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._confirm()
        elif event.key() == Qt.Key.Key_Escape:
            self._cancel()
        elif typed_digit(event):
            selection_keys.handle(self.desk, event)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_subject()

    def _assemble(self) -> None:
        filling = (self.notes_view, _ALL_THE_ROOM), (self.empty, _ALL_THE_ROOM), STRETCH
        parts = self.chooser, self.title, self.questions, self.note, self.suggestion
        asking = column(*parts, *filling, margin=8)
        self._scroll = scrolled(asking)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The buttons lie below the result, so that they stay under the mouse as it changes.
        self._buttons = framed(row(self.cancel, (self.confirm, 1)))
        outcome = column(
            self.flags, self.result, self.reactions, self.number, self._buttons, margin=8
        )
        self._outcome = framed(column(divider(), outcome, gap=0))
        about = column(self.subject, self.overview, gap=4, margin=8)
        self._foot = framed(column(divider(), about, gap=0))
        self._head = framed(column(self.chooser.heading))
        self._head.setContentsMargins(px(8), px(4), px(8), 0)
        asking.setContentsMargins(px(8), px(4), px(8), px(8))
        self.setLayout(column(self._head, (self._scroll, 1), self._outcome, self._foot, gap=0))

    def _reset(self) -> None:
        self._given, self._done = {}, None
        self.number.remember("")
        if any(control.has_keyboard() for control in self.questions.dice_controls()):
            self.setFocus()  # The next number is for the first die of whatever comes now.
        for control in self.questions.dice_controls():
            control.show_answer(None)
        self._show()

    def _show(self) -> None:
        with paused(self.layout()), paused(self._scroll.widget().layout()):
            self._show_edit()
            self._show_subject()

    def _show_edit(self) -> None:
        edit = self._pending_edit = self._offered or self.chooser.propose()
        for part in self._head, self.chooser:
            part.setVisible(bool(edit) and not self._offered)
        self.title.set_or_hide(self._offered.name if self._offered else "")
        self.cancel.setVisible(bool(self._offered))
        trial = self.trial = self._try() if self._done is None else None
        asked = trial.answers.questions() if trial else []
        # Beside a new result, the offers to the last one would be taken for its own.
        thrown = any(isinstance(each, DiceQuestion) and each.answer for each in asked)
        offers = trial.answers.reactions() if trial else ()
        self.reactions.display(offers, late=not (self._offered or thrown))
        self.desk.take_aim(self._aim(edit, trial))
        self.desk.preview(trial)
        if asked:
            self.questions.display(asked)
            self.number.watch_keys()
        self.questions.setVisible(bool(asked))
        self.desk.awaits_dice = self._in_view and bool(self._missing_dice())
        encounter = None if asked else current_encounter(self.desk.documents)
        notes, idle = encounter.notes if encounter else "", not (edit or self._done)
        purpose = _IDLE if idle and notes else ""
        self.note.set_or_hide(self._done or (trial and trial.refusal) or purpose)
        self.notes_view.set_or_hide(notes)
        self.empty.setVisible(idle and not notes)
        pending = bool(self._offered or (trial and not trial.refusal))
        self._outcome.setVisible(pending or not self.reactions.isHidden())
        self._buttons.setVisible(pending)
        self.suggestion.allow(not pending)
        if trial and pending:
            self._show_outcome(trial)
        else:
            self.flags.hide()
            self.result.hide()

    def _aim(self, edit: PendingEdit | None, trial: DryRun | None) -> CurrentAim | None:
        if not (edit and edit.line):
            return None
        actor, target = edit.line
        if not trial:
            return CurrentAim(actor, target, None)
        return CurrentAim(actor, target, _chance(trial.answers.asked, target), trial.draft.area)

    def _show_outcome(self, trial: DryRun) -> None:
        self.flags.display(trial.draft.flags[:3])
        self.result.set_or_hide(trial.lines(_LINES))
        self.result.setToolTip(tooltip(trial.lines(40)))
        self.confirm.set_text(f"{'Roll' if trial.needs_dice else 'Apply'} · Enter")
        self.confirm.setEnabled(not trial.refusal)

    def _show_subject(self) -> None:
        subjects = self.desk.subjects()
        self._foot.setVisible(bool(subjects))
        if subjects:
            creature = self.desk.documents.get(subjects[-1], Creature)
            others = f" and {len(subjects) - 1} more" if len(subjects) > 1 else ""
            busy = not self.questions.isHidden()
            self.subject.setText(creature.name + others)
            self.overview.facts.setVisible(self.height() > px(740 if busy else 380))
            self.overview.display(creature)
            self._foot.setVisible(self.height() > px(700) or not busy)

    def _try(self, rolling: bool = False) -> DryRun | None:
        if not self._pending_edit:
            return None
        edit, session = self._pending_edit, self.desk.session
        given = {**edit.given, **self._unsent_answers(), **self._given}
        return DryRun(
            session.before(edit.instead_of) if edit.instead_of else session,
            edit.edit,
            given,
            rolling,
        )

    def _unsent_key(self, question: str = "") -> str:
        return f"action/{self._pending_edit and self._pending_edit.name}/{question}"

    def _unsent_answers(self) -> dict[str, str]:
        """Words that were typed for this edit, and neither applied nor cancelled."""
        return self.unsent.under(self._unsent_key())

    def _forget_answers(self) -> None:
        self.chooser.forget()
        for question in self._unsent_answers():
            self.unsent.put(self._unsent_key(question), "")

    def _answer(self, key: str, answer: Answer | None) -> None:
        if answer is None:
            self._given.pop(key, None)
        else:
            self._given[key] = answer
        typed = self.questions.controls.get(key)
        if isinstance(typed, TextControl):
            self.unsent.put(self._unsent_key(key), typed.text())
        self._show()
        finished = isinstance(typed, DiceControl) and typed.is_finished()
        if isinstance(answer, Faces) and finished and (pending := self._missing_dice()):
            pending.begin()
        if isinstance(answer, Faces) or not typed:
            self._scroll_timer.start()

    def _on_spot(self, key: str, option: str) -> None:
        """The map gives the keyboard back, so that Enter applies."""
        self._answer(key, option)
        self.confirm.setFocus()

    def _missing_dice(self) -> DiceControl | None:
        return self.questions.next_dice() if self.trial and self.trial.needs_dice else None

    def _on_digit(self, digit: str) -> None:
        if pending := self._missing_dice():
            self.activateWindow()
            self.number.remember("" if self._offered else digit)
            pending.type(digit)
            self._scroll_timer.start()

    def _confirm(self) -> None:
        """Find a target if one is lacking, or roll whatever dice are missing, or apply."""
        pending = self._missing_dice()
        # Enter after one creature's typed total moves on to the next, and does not roll for it.
        others = (each for each in self.questions.dice_controls() if each is not pending)
        typing = any(each.has_keyboard() for each in others)
        if pending and (typing or pending.is_half_typed()):
            pending.begin()
        elif pending and (rolled := self._try(rolling=True)):
            self._given = rolled.answers.given
            self.number.remember("")
            self._show()
            self._scroll_timer.start()
        elif self._pending_edit and self.trial and not self.trial.refusal:
            self._apply(self._pending_edit, self.trial)
        elif self._pending_edit and not (self._offered or self.desk.selection):
            self.chooser.aim_at_next()

    def _apply(self, edit: PendingEdit, trial: DryRun) -> None:
        self._forget_answers()
        self._offered = None
        self._given, self._done = {}, trial.lines(_LINES * 2)
        self._applied_as = len(self.desk.session.done) + 1
        answers = RecordedAnswers(self.desk.session.throw, trial.answers.given, rolling=True)
        self.desk.apply(edit.name, edit.edit, answers, instead_of=edit.instead_of)
        if self.trial:
            self._show()
        self.desk.finished.emit()

    def _cancel(self) -> None:
        self._forget_answers()
        self._offered = None
        self._reset()
        self.desk.finished.emit()

    def _on_wanted(self, wanted: PendingEdit | ActionKey) -> None:
        if isinstance(wanted, PendingEdit):
            self._offered = wanted
            self._reset()
            self.confirm.setFocus()
            if self.questions.isVisible():
                self._begin_answering()
        elif wanted is ActionKey.CONFIRM:
            self._confirm()
        elif wanted is ActionKey.CANCEL:
            self._cancel()
        elif wanted is ActionKey.NEXT_FOE:
            self.chooser.aim_at_next()
        elif wanted is ActionKey.NEXT_ACTION:
            self.chooser.choose_next()
        elif self.questions.isVisible() and (dice_controls := self.questions.dice_controls()):
            (self._missing_dice() or dice_controls[-1]).begin()
            self._scroll_timer.start()

    def _begin_answering(self) -> None:
        focus_first(self.questions)
        if isinstance(self.focusWidget(), QAbstractSpinBox) and self._missing_dice():
            self.confirm.setFocus()  # A number is for the die, and not for a modifier.
        # A proposal is typed over, but the narrator's own words are there to be finished.
        for key, control in self.questions.controls.items():
            if isinstance(control, TextControl) and key in self._unsent_answers():
                control.end(False)

    def _scroll_to_dice(self) -> None:
        bar = self._scroll.verticalScrollBar()
        pending = self._missing_dice()
        if pending and pending is not self.questions.dice_controls()[-1]:
            self._scroll.ensureWidgetVisible(pending)
        else:
            bar.setValue(bar.maximum())


def _chance(asked: Sequence[Question], target: Id) -> float | None:
    """That the action lands. Dice whose key is the target's id are its own, thrown to resist."""
    for each in asked:
        if isinstance(each, DiceQuestion) and each.roll_target:
            success = sum(bar.success for bar in each.roll_target.bars())
            return 1 - success if each.key == target else success
    return None
