"""One rule, as sentences whose parts are clicked, and what came of trying it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from narrator_desk.campaign.rule_writing.faults import faults
from narrator_desk.campaign.rule_writing.offers import Offer
from narrator_desk.campaign.rule_writing.place import Place
from narrator_desk.campaign.rule_writing.rule_edits import RuleEdits, can_change
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine.sentences.lines import Branch, Line
from narrator_desk.rules.engine.sentences.parts import Part
from narrator_desk.ui.core.widgets.rule_form import popups
from narrator_desk.ui.core.widgets.rule_form.sentence import Sentence, SentenceRow, Tone, Word
from narrator_desk.ui.core.widgets.rule_form.trial_view import TrialView
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.layout import column, row
from narrator_desk.ui.kit.tab_order import fix_tab_order
from narrator_desk.ui.kit.widget_pool import WidgetPool

Offered = Callable[[], Iterable[Offer]]


class RuleCard(QFrame):
    edited = Signal(object)
    """With the rules that take its place."""
    tried = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("box")
        self.rows = WidgetPool(column(gap=4), lambda _: SentenceRow())
        self.trial = TrialView()
        self._last = SentenceRow()
        """It shares its line with Try."""
        attempt = Button("Try", self.tried.emit, "snug", "Play it on a dummy. Nothing is changed.")
        self._edits: RuleEdits | None = None
        foot = row((self._last, 1), attempt)
        self.setLayout(column(self.rows.layout, foot, self.trial, gap=4, margin=6))

    def display(self, place: Place, rule: r.Rule) -> None:
        before, self._edits = self._edits, RuleEdits(place, rule)
        *sentences, last = self._sentences(self._edits, place, self._edits.line, 0)
        for shown, sentence in (*self.rows.paired(sentences), (self._last, last)):
            shown.display(sentence)
        if not before or before.rule != rule:
            self.trial.hide()
            fix_tab_order(self)

    def _sentences(
        self, edits: RuleEdits, around: Place, line: Line, depth: int
    ) -> Iterator[Sentence]:
        place, is_rule = around.of(line), isinstance(line.of, r.Rule)
        wrong = faults(place, line)
        words = [
            self._word(part, part in wrong, partial(edits.for_part, place, line, part))
            if can_change(line, part)
            else Word(part.text)
            for part in line.parts
            if part.text != ","
        ]
        if is_rule:
            add = "+ while" if place.moment is Moment.ALWAYS else "+ if"
            words.append(
                self._extra(
                    add, partial(edits.new_tests, place, line), "Add something that must be so"
                )
            )
        about = f"More for this {'rule' if is_rule else 'step'}"
        words.append(self._extra("⋯", partial(edits.more, place, line), about))
        yield Sentence(depth, words, list(dict.fromkeys(wrong.values())))
        for branch in line.branches:
            yield from self._branch(edits, place.within(line, branch), line, branch, depth + 1)

    def _branch(
        self, edits: RuleEdits, place: Place, line: Line, branch: Branch, depth: int
    ) -> Iterator[Sentence]:
        """Under a heading, what adds to it is beside that. Otherwise it comes last."""
        additions = partial(edits.additions, place, branch)
        noun = "rule" if place.field == "rules" else "step"
        if branch.heading or isinstance(line.of, r.Choose):
            heading = Word(f"{branch.heading}:")
            if isinstance(line.of, r.Choose | r.LayZone):
                changes = partial(edits.for_heading, place, line, branch)
                heading = Word(branch.heading or "…", self._opens(changes))
            add = self._extra(f"+ {noun}", additions, f"Add a {noun} here")
            yield Sentence(depth, [heading, add])
            for inner in branch.lines:
                yield from self._sentences(edits, place, inner, depth + 1)
            return
        for inner in branch.lines:
            yield from self._sentences(edits, place, inner, depth)
        text = "+ and" if noun == "step" and branch.lines else f"+ {noun}"
        yield Sentence(depth, [self._extra(text, additions, f"Add a {noun}")])

    def _word(self, part: Part, is_wrong: bool, offered: Offered) -> Word:
        tone: Tone = (
            "wrong" if is_wrong else "implied" if part.implied and part.field != "on" else "said"
        )
        return Word(part.text or "…", self._opens(offered), tone)

    def _extra(self, text: str, offered: Offered, hint: str) -> Word:
        return Word(text, self._opens(offered), "implied", hint)

    def _opens(self, offered: Offered) -> Callable[[Button], None]:
        def chosen(made_for: r.Rule, rules: tuple[r.Rule, ...]) -> None:
            if self._edits and self._edits.rule == made_for and rules != (made_for,):
                self.edited.emit(rules)

        def open(button: Button) -> None:
            assert self._edits
            rule = self._edits.rule
            popups.offer(button, offered(), (rule,), partial(chosen, rule))

        return open
