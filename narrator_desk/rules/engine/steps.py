"""Playing a rule's steps on those whom they befall."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.effects import Damage, Healing, Outcome, damage_label
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.events import RuleNoted, ref
from narrator_desk.model.figures import Operation, Term, sum_terms
from narrator_desk.model.rule_language import formulas, moments, phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import ONE_CREATURE
from narrator_desk.rules import uses
from narrator_desk.rules.engine import modifiers, shifts, status_steps, summons, when, zones
from narrator_desk.rules.engine.company import distance
from narrator_desk.rules.engine.scope import CHOSEN, Scope
from narrator_desk.rules.registry import system_of

MORE_RESULTS, PICKS_RESULTS = "more results", "picks results"
"""The figures that bend a choice that is made by a die."""
_MOST_REPEATS = 20


def play(scope: Scope, steps: Iterable[r.Step]) -> None:
    own = scope.language.steps
    for step in steps:
        here = aimed(scope, step.to)
        there = (id for id in here.recipients if scope.documents.lookup(id))
        ids = tuple([id for id in there if not step.when or when.holds(on(here, id), step.when)])
        on_the_ground = isinstance(step, r.LayZone) and scope.use and scope.use.area
        is_due = ids or (on_the_ground and when.holds(here, step.when))
        if is_due and (handler := own.get(type(step), HANDLERS.get(type(step)))):
            handler(replace(here, recipients=ids), step)


def aimed(scope: Scope, to: str) -> Scope:
    """With the recipients that a phrase means. Each of a group is the `target` in its turn."""
    if not to:
        return scope
    ids = scope.members(to)
    several = phrases.group(to).who not in ONE_CREATURE
    return scope.at(*ids) if several else replace(scope, recipients=ids)


def on(scope: Scope, id: Id) -> Scope:
    """The scope for one of its recipients."""
    return scope.at(id) if id in scope.targets else replace(scope, recipients=(id,))


def amounts(scope: Scope, amount: Amount) -> Iterator[tuple[Id, int]]:
    """Each recipient's. Dice are rolled once for all, unless the amount depends on the target."""
    each_its_own = depends_on_target(amount)
    shared = 0 if each_its_own else scope.value(amount)
    for id in scope.recipients:
        yield id, on(scope, id).value(amount) if each_its_own else shared


def depends_on_target(amount: Amount) -> bool:
    return any(
        name.startswith(("target.", "recipient.", "distance")) for name in formulas.names(amount)
    )


def apply(scope: Scope, id: Id, outcome: Outcome) -> None:
    system_of(scope.documents).outcomes.apply(scope.draft, id, outcome, *doer_and_cause(scope, id))


def doer_and_cause(scope: Scope, id: Id) -> tuple[Id | None, str]:
    """What a status does is its giver's doing. The log names the rule, unless it was just used."""
    status = scope.source.status
    doer = status.source if status and id == scope.owner else scope.owner
    return doer, "" if scope.moment is Moment.USED else scope.source.name


def note(scope: Scope, what: str) -> None:
    scope.draft.tell(RuleNoted(ref(scope.draft.get(scope.owner, Creature)), scope.name, what))


def in_brief(scope: Scope, steps: Iterable[r.Step]) -> str:
    """A few words for a button, such as `−2`."""
    words = []
    for step in r.walk(steps):
        if isinstance(step, r.ChooseAmount):
            ends = (formulas.likely(end, scope.number) for end in (step.least, step.most))
            scope = _with_chosen(scope, _proposed(step, *ends))
        elif brief := _step_in_brief(scope, step):
            words.append(brief)
    return ", ".join(words[:2])


def _step_in_brief(scope: Scope, step: r.Step) -> str:
    brief = ""
    match step:
        case r.Change():
            brief = _change_in_brief(scope, step)
        case r.DealDamage():
            brief = f"{scope.shown(step.amount)} {damage_label(step.type) or 'damage'}"
        case r.Heal():
            brief = f"heals {scope.shown(step.amount)}"
        case r.Give():
            brief = status_steps.condition_name(scope, step)
        case r.Shift():
            brief = f"{step.how.value} {scope.shown(step.tiles)}"
        case r.Cancel():
            brief = "plain hit" if scope.moment is Moment.WOULD_TAKE_CRITICAL else "stops it"
        case r.Reroll(turns=True):
            brief = "a die ±1"
        case r.Attack() | r.Reroll() | r.Redirect():
            brief = str(step.__struct_config__.tag)
    return brief


def _change_in_brief(scope: Scope, step: r.Change) -> str:
    if step.operation is Operation.ADD:
        shown = scope.shown(step.amount)
        return shown if shown.startswith("−") else f"+{shown}"
    if step.operation is Operation.HALVE:
        return "halved"
    return Term("rule", "", formulas.likely(step.amount, scope.number), step.operation).shown()


def _damage(scope: Scope, step: r.DealDamage) -> None:
    for id, amount in amounts(scope, step.amount):
        if amount > 0:
            apply(scope, id, Damage(amount, step.type or scope.source.type))


def _heal(scope: Scope, step: r.Heal) -> None:
    for id, amount in amounts(scope, step.amount):
        if amount > 0:
            apply(scope, id, Healing(amount))


def _give(scope: Scope, step: r.Give | r.Grant) -> None:
    given = [(id, n) for id, n in amounts(scope, step.stacks) if n > 0]
    for id, outcome in status_steps.to_give(scope, step, given):
        apply(scope, id, outcome)


def _end(scope: Scope, step: r.End) -> None:
    for id, stacks in amounts(scope, step.stacks):
        status_steps.end(scope, step, id, stacks)


def _regain_use(scope: Scope, step: r.RegainUse) -> None:
    if (count := scope.value(step.amount)) < 0:
        limits = scope.language.limits(scope.draft, scope.draft.get(scope.owner, Creature))
        for limit in [each for each in limits if each.key == scope.source.key] * -count:
            uses.spend(scope.draft, scope.owner, limit)
            note(scope, "a use is spent")
    elif uses.regain(scope.draft, scope.owner, scope.source.key, count):
        note(scope, "a use comes back")


def _change(scope: Scope, step: r.Change) -> None:
    happening = scope.happening
    assert happening
    harms = scope.moment in moments.DAMAGE_ON_ITS_WAY
    before = scope.number("amount") if harms else happening.amount
    term = Term("rule", scope.name, scope.value(step.amount), step.operation)
    rolling = scope.moment in moments.ROLL_ON_ITS_WAY
    after = sum_terms("", (Term("base", "", before), term), None if rolling else 0).value
    if harms:
        happening.damage = _with_total(
            happening.damage, after - before, scope.damage_type(step.type)
        )
    else:
        happening.amount = after
    what = moments.ON_ITS_WAY.get(scope.moment, "damage" if harms else "Health left")
    what = what.removeprefix("the ")
    note(scope, f"{term.shown()} to the roll" if rolling else f"{what} {before} → {after}")


def _with_total(parts: tuple[Damage, ...], more: int, type: str) -> tuple[Damage, ...]:
    """What is added goes to its type, or to the first. What is taken away spills onward."""
    if more > 0 and (not parts or (type and all(part.type != type for part in parts))):
        return (*parts, Damage(more, type))
    changed = []
    for part in parts:
        share = max(more, -part.amount) if more < 0 or type in ("", part.type) else 0
        changed.append(replace(part, amount=part.amount + share))
        more -= share
    return tuple([each for each in changed if each.amount] or changed[:1])


def _redirect(scope: Scope, _: r.Redirect) -> None:
    assert scope.happening
    if (id := scope.recipients[0]) != scope.happening.target:
        scope.happening.target = id
        note(scope, f"it goes to {scope.draft.get(id, Creature).name} instead")


def _cancel(scope: Scope, _: r.Cancel) -> None:
    assert scope.happening
    scope.happening.cancelled, scope.happening.cancelled_by = True, scope.owner
    # Between fights it would be said for every round that passes.
    if scope.moment is not Moment.WOULD_LOSE_CONDITION or running_fight(scope.draft):
        note(scope, moments.WHEN_CANCELLED.get(scope.moment, "it is stopped"))


def _retype(scope: Scope, step: r.Retype) -> None:
    assert scope.happening
    type = scope.damage_type(step.type) or scope.source.type
    change = {"also" if step.also else "type": type}
    scope.happening.damage = tuple(replace(part, **change) for part in scope.happening.damage)
    note(scope, f"the damage is {damage_label(type)}{' too' if step.also else ''}")


def _reroll(scope: Scope, step: r.Reroll) -> None:
    assert scope.happening
    scope.happening.reroll, scope.happening.one_die = True, step.one
    scope.happening.either, scope.happening.turns_a_die = step.either, step.turns
    scope.happening.rerolled_by |= {(scope.owner, scope.source.key)}
    again = "a die is rolled again" if step.one else "the dice are rolled again"
    note(scope, "a die is turned by 1" if step.turns else again)


def _choose(scope: Scope, step: r.Choose) -> None:
    if step.rolled:
        _choose_by_die(scope, step)
    elif step.first:
        _first_that_holds(scope, step)
    elif options := [each for each in step.options if when.holds(scope, each.when)]:
        names = [each.name for each in options]
        place = scope.draft.ask.position("option", scope.name, names) if options[1:] else 0
        play(scope, options[place].do)


def _first_that_holds(scope: Scope, step: r.Choose) -> None:
    sorted_out: dict[r.Option, list[Id]] = {}
    for id in scope.recipients:
        if option := next((e for e in step.options if when.holds(on(scope, id), e.when)), None):
            sorted_out.setdefault(option, []).append(id)
    for option, ids in sorted_out.items():
        theirs = (
            scope.at(*ids) if ids[0] in scope.targets else replace(scope, recipients=tuple(ids))
        )
        play(theirs, option.do)


def _choose_type(scope: Scope, step: r.ChooseType) -> None:
    at_hand = scope.happening.damage if scope.happening else ()
    named = {damage_label(each): each for each in step.types or [part.type for part in at_hand]}
    if named:
        first, *others = named.values()
        type = scope.draft.ask.choose("type", scope.name, named) if others else first
        play(replace(scope, source=replace(scope.source, type=type)), step.then)


def _repeat(scope: Scope, step: r.Repeat) -> None:
    draft = scope.draft
    drawn: set[Id] = set()
    for _ in range(min(scope.value(step.count), _MOST_REPEATS)):
        open_to_all = not step.among or len(drawn) < step.among
        ids = [id for id in scope.recipients if draft.lookup(id) and (open_to_all or id in drawn)]
        if step.random:
            ids = [id for id in ids if not system_of(draft).creatures.vitals(draft, id).down]
            lot = draft.ask.dice("lot", f"{scope.name}: whom", 1, len(ids)) if ids[1:] else None
            drawn.update(ids := [ids[lot.values[0] - 1]] if lot else ids)
            play(scope.at(*ids), step.then)
        else:
            play(scope, step.then)


def _leap(scope: Scope, step: r.Leap) -> None:
    reached, around = list(scope.recipients), f"others within {scope.value(step.tiles)} of target"
    for _ in range(min(scope.value(step.count), _MOST_REPEATS)):
        new = [id for id in scope.at(reached[-1]).members(around) if id not in reached]
        if not new:
            return
        nearest = scope.draft.get(
            min(new, key=lambda id: distance(scope.draft, reached[-1], id) or 0), Creature
        )
        if not scope.draft.ask.whether("leap", f"{scope.name} leaps to {nearest.name}", True):
            return
        reached.append(nearest.id)
        play(scope.at(reached[-1]), step.then)


def _choose_by_die(scope: Scope, step: r.Choose) -> None:
    """Rules may give more results, or the pick of them. One that has come up passes to the next."""
    draft, left = scope.draft, list(step.options)
    figure = partial(modifiers.terms, draft, draft.get(scope.owner, Creature))
    more = sum([term.amount for term in figure(MORE_RESULTS, scope.happening)])
    for _ in range(min(1 + more, len(left))):
        if figure(PICKS_RESULTS, scope.happening):
            option = left[draft.ask.position("option", scope.name, [each.name for each in left])]
        else:
            face = scope.value(f"1d{len(step.options)}") - 1
            option = next(e for e in step.options[face:] + step.options[:face] if e in left)
        left.remove(option)
        note(scope, option.name)
        play(scope, option.do)


def _choose_amount(scope: Scope, step: r.ChooseAmount) -> None:
    least = scope.value(step.least)
    most = least if step.most == step.least else scope.value(step.most)
    if least < most:
        usual = _proposed(step, least, most)
        most = scope.draft.ask.amount("chosen", f"{scope.name}: how much", usual, least, most)
    if most >= least:
        play(_with_chosen(scope, most), step.then)


def _proposed(step: r.ChooseAmount, least: int, most: int) -> int:
    return most if step.usual is None else min(max(step.usual, least), most)


def _with_chosen(scope: Scope, amount: int) -> Scope:
    source = replace(scope.source, numbers={**scope.source.numbers, CHOSEN: amount})
    return replace(scope, source=source)


def _remind(scope: Scope, step: r.Remind) -> None:
    text = step.text.replace("{}", str(scope.value(step.amount)))
    note(scope, text)
    if step.warns:
        scope.draft.flag(f"{scope.name}: {text.removesuffix('.')}.")


HANDLERS: dict[type, Callable[[Scope, Any], object]] = {
    r.DealDamage: _damage,
    r.Heal: _heal,
    r.Give: _give,
    r.Grant: _give,
    r.End: _end,
    r.RegainUse: _regain_use,
    r.Renew: status_steps.renew,
    r.Copy: status_steps.copy,
    r.Transfer: status_steps.transfer,
    r.Change: _change,
    r.Redirect: _redirect,
    r.Cancel: _cancel,
    r.Reroll: _reroll,
    r.Choose: _choose,
    r.ChooseAmount: _choose_amount,
    r.ChooseType: _choose_type,
    r.Repeat: _repeat,
    r.Leap: _leap,
    r.Retype: _retype,
    r.Remind: _remind,
    r.Shift: shifts.shift,
    r.LayZone: zones.lay,
    r.Summon: summons.summon,
}
"""Each is handed the scope, whose `recipients` are those that the step befalls."""
