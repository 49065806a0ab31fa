"""The parts of a rule that would do nothing where they stand, as after a change of moment."""

from collections.abc import Iterator

from narrator_desk.campaign.rule_writing import pointless
from narrator_desk.campaign.rule_writing.place import Place
from narrator_desk.model.effects import Status
from narrator_desk.model.rule_language import names, phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine.sentences.lines import Line
from narrator_desk.rules.engine.sentences.parts import KIND, Part
from narrator_desk.rules.engine.summons import find_statblock


def faults(place: Place, line: Line) -> dict[Part, str]:
    """Why, for each such part of one line."""
    found = {}
    for part in line.parts:
        try:
            reason = next(_reasons(place, line.of, part), "") if part.field else ""
        except Refusal as refusal:
            reason = str(refusal)
        if reason:
            found[part] = reason
    return found


def _reasons(place: Place, of: r.Rule | r.Step, part: Part) -> Iterator[str]:
    if part.field == KIND:
        yield from _of_kind(place, of, part)
    elif part.field == "on" and isinstance(of, r.Rule):
        if not place.comes(of.on):
            yield "This moment never comes for this kind of entry. Pick another."
        elif not of.do:
            yield "Nothing happens yet. Add what it does."
    elif part.field == "when":
        yield from _of_test(place, of.when[part.index], part)
    elif part.field == "to":
        yield from _of_recipients(place, of.to or place.inherited)
    elif part.field == "lasts":
        yield from _of_duration(place, getattr(of, part.field), part)
    elif part.field in names.AMOUNT_FIELDS:
        yield from _of_amount(place, getattr(of, part.field))
    elif part.field in ("figure", "condition", "statblock") and _is_gone(place, of, part.field):
        yield f"There is no such {part.field} in this campaign. Pick another."


def _of_kind(place: Place, step: r.Rule | r.Step, part: Part) -> Iterator[str]:
    if isinstance(step, r.RegainUse) and not place.holder.limited:
        yield "There is no use to regain, since this has no limit on its uses."
    elif type(step) not in place.steps() or _is_pointless(place, step):
        if place.moment is Moment.ALWAYS:
            yield f"“{part.text}” needs a moment to happen at. Pick one, or change this."
        else:
            yield f"“{part.text}” does nothing at this moment. Change it, or remove it."


def _is_pointless(place: Place, step: r.Rule | r.Step) -> bool:
    """A change to a roll that is settled may still tell in its margin."""
    return not isinstance(step, r.Rule | r.Change) and pointless.is_pointless_step(place, step)


def _of_test(place: Place, text: str, part: Part) -> Iterator[str]:
    for clause in phrases.clauses(text):
        unknown = clause.test not in place.tests() or not place.means_someone(clause.who)
        if unknown or (pointless.is_never_so(place, clause.test) and not clause.negated):
            yield f"“{part.text}” is never so at this moment. Change it, or remove it."
    for amount in names.amounts_in(r.Rule(when=(text,))):
        yield from _of_amount(place, amount)


def _of_recipients(place: Place, text: str) -> Iterator[str]:
    group, lasting = phrases.group(text or Who.SELF.value), place.moment is Moment.ALWAYS
    for who in group.who, group.around:
        if (who is Who.GIVER and not place.holder.borne) or (
            lasting and who in (Who.TARGET, Who.SOURCE)
        ):
            yield f"“{place.words.one(who).words}” is nobody here. Pick someone else."
    if lasting and group.count:
        yield "Nobody is chosen for a rule that always holds. Pick who it is for."
    yield from _of_amount(place, group.within or 0)


def _of_duration(place: Place, text: str, part: Part) -> Iterator[str]:
    if (lasts := phrases.duration(text)) and pointless.is_pointless_duration(place, lasts):
        yield f"“{part.text}” is over as soon as it begins. Pick a longer time."


def _of_amount(place: Place, amount: Amount) -> Iterator[str]:
    for name in place.unknown_names(amount):
        yield f"“{place.words.name(name)}” counts as 0 here. Change the amount."


def _is_gone(place: Place, step: r.Rule | r.Step, field: str) -> bool:
    """An End may name granted rules, which are on no list."""
    system, documents, key = place.words.system, place.words.documents, getattr(step, field)
    if field == "figure":
        return key not in system.figures.values()
    if field == "statblock":
        return not find_statblock(documents, key)
    return not (isinstance(step, r.End) or system.conditions.find(documents, Status("", key)))
