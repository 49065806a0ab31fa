"""The command bar's lines for an order: its readings, what they would do, and ways to go on."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from narrator_desk.campaign import orders
from narrator_desk.campaign.downtime.time_skip import TimeSkip
from narrator_desk.campaign.dry_run import DryRun
from narrator_desk.campaign.orders import completion
from narrator_desk.campaign.orders.name_matching import words
from narrator_desk.campaign.orders.time_phrases import parse_skip
from narrator_desk.exchange.tables.bundled import bundled_for_orders
from narrator_desk.model.clock import clock_of
from narrator_desk.model.events import DiceRolled
from narrator_desk.model.questions import DiceQuestion
from narrator_desk.model.wording import percent, shortened
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk

Preview = tuple[str, Sequence[str]]
"""What would happen, and the warnings."""
_LINES, _WARNINGS, _LETTERS = 4, 3, 240


@dataclass(frozen=True)
class SearchResult:
    text: str
    aside: str
    run: Callable[[], object] | None
    """Nothing for a line that only says what is wrong, or only `fills` the bar."""
    fills: str = ""
    """What Tab puts in the bar."""
    preview: Callable[[], Preview] = lambda: ("", ())


def readings(desk: Desk, text: str) -> list[SearchResult]:
    """Where a name comes next, the names that could. Or else what is wrong."""
    bundled, latest = bundled_for_orders(desk.system), desk.session.recorded
    try:
        read, wrong = orders.read(text, desk.documents, desk.selection, bundled, latest), []
    except Refusal as refusal:
        read, wrong = [], [SearchResult(str(refusal), "", None)]
    found = [_result(desk, each) for each in read]
    if skip := parse_skip(text, clock_of(desk.documents)):
        # A rest is taken at once. A longer stretch has projects and events to look at first.
        ahead = SearchResult(f"Look ahead to {skip}", "Enter", partial(_propose, desk, skip))
        found.insert(len(found) if skip.activity.is_restful else 0, ahead)
    if wrong or (text.endswith(" ") and not found):
        onward = completion.completions(text, desk.documents, bundled)
        found = [_onward(desk, each) for each in onward if each != text]
    return found or wrong


def completed(desk: Desk, text: str, chosen: SearchResult | None) -> str:
    """The text with its last name finished: as the chosen line has it, if it does."""
    if chosen and chosen.fills:
        return chosen.fills
    found = completion.completions(text, desk.documents, bundled_for_orders(desk.system))
    shown = {*words(text), *words(chosen.text if chosen else "")}
    return min(found, key=lambda each: not shown.issuperset(words(each)), default="")


def examples(desk: Desk) -> list[SearchResult]:
    found = completion.examples(desk.documents, bundled_for_orders(desk.system))
    return [SearchResult(text, purpose, None, text) for text, purpose in found]


def _result(desk: Desk, order: orders.Order) -> SearchResult:
    run, preview = partial(_run, desk, order), partial(_preview, desk, order)
    return SearchResult(order.reading, "Enter", run, preview=preview)


def _onward(desk: Desk, text: str) -> SearchResult:
    def preview() -> Preview:
        with suppress(Refusal):
            for order in orders.read(text, desk.documents, (), bundled_for_orders(desk.system)):
                return _about(order), ()
        return "", ()

    return SearchResult(text.strip(), "Tab", None, text, preview)


def _about(order: orders.Order) -> str:
    return shortened(" ".join(str(order.about()).split()), _LETTERS)


def _preview(desk: Desk, order: orders.Order) -> Preview:
    """As far as the first die that is left to the desk."""
    if order.slow:
        return "", ()
    session = desk.session.before(order.instead_of) if order.instead_of else desk.session
    trial = DryRun(session, order.carry_out, order.answers(session.throw, rolling=False))
    if trial.refusal:
        return _about(order), [trial.refusal]
    lines = ["" if order.stated.faces else _about(order), trial.lines(_LINES)]
    dice = trial.answers.asked[-1] if trial.needs_dice else None
    if isinstance(dice, DiceQuestion) and dice.roll_target:
        chance = percent(sum(bar.success for bar in dice.roll_target.bars()))
        lines.append(f"{dice.label}: {dice.count}d{dice.sides}, {chance} to succeed.")
    offers = [each.label for each in trial.answers.reactions() if not each.answer]
    lines += [f"On offer: {' · '.join(offers[:_LINES])}"] if offers else []
    return "\n".join(filter(None, lines)), trial.draft.flags[:_WARNINGS]


def _run(desk: Desk, order: orders.Order) -> None:
    answers = order.answers(desk.session.throw)
    draft = desk.apply(order.name, order.carry_out, answers, instead_of=order.instead_of)
    if draft and draft.events and isinstance(draft.events[0], DiceRolled):
        desk.say(" ".join(event.line() for event in draft.events[:3]))


def _propose(desk: Desk, skip: TimeSkip) -> None:
    desk.show_pane("clock")
    desk.skip_wanted.emit(skip)
