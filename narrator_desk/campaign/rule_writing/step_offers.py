"""What each field of a step can be changed to."""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.campaign.rule_writing import phrase_offers
from narrator_desk.campaign.rule_writing.moment_offers import grouped_moments
from narrator_desk.campaign.rule_writing.new_steps import kinds_of_step, needs_another
from narrator_desk.campaign.rule_writing.offers import (
    AskText,
    Offers,
    Pick,
    capitalised,
    for_field,
    leading_to,
    picks,
    submenu,
)
from narrator_desk.campaign.rule_writing.place import SIDES, Place
from narrator_desk.grid.area_templates import Shape
from narrator_desk.model.documents import distinct_names
from narrator_desk.model.figures import Operation
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.amount_parts import negated
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.rules.engine.sentences.moment_words import moment_clause
from narrator_desk.rules.engine.sentences.parts import KIND
from narrator_desk.rules.engine.sentences.vocabulary import IT, ME
from narrator_desk.rules.engine.when import HARMFUL

_AMOUNTS = {
    "amount": "How much…",
    "stacks": "How many stacks…",
    "most": "The stacks that it can grow to…",
    "least": "The least that can be chosen…",
    "score": "The score to reach, or 0 for the usual…",
    "tiles": "How far…",
    "size": "Its size in tiles…",
    "count": "How many…",
}
_SWITCHES = {
    "toggle": ("Using it again renews it", "Using it again ends it"),
    "follows": ("It stays where it is laid", "It follows whoever it is laid on"),
    "hidden": ("Players see it", "It is hidden from players"),
}
"""The labels for off and on."""
_NUMBER_IN_TEXT = "{}"


_LISTED = (
    *("figure", "type", "condition", "counter", "feat", "weapon", "statblock"),
    *("shape", "how", "operation", "affects"),
)
FIELDS = {
    KIND,
    "rules",
    "text",
    "to",
    "when",
    "lasts",
    "until",
    "name",
    *_AMOUNTS,
    *_SWITCHES,
    *_LISTED,
}
"""Those that can be changed. Any other is only shown."""


def for_step(place: Place, step: r.Step, field: str) -> Offers:
    if field in (KIND, "rules"):
        return leading_to(lambda new: _in_place_of(place, step, new), kinds_of_step(place, step))
    if field == "text":
        return _reminder(place, step)
    return for_field(step, field, _values(place, step, field))


def further(place: Place, step: r.Step) -> Offers:
    """For the fields that its sentence does not mention until they are set."""

    def under(label: str, field: str) -> Offers:
        return submenu(label, for_step(place, step, field))

    match step:
        case r.Give() | r.End():
            yield from for_step(place, step, "stacks") if _has_stacks(place, step) else ()
            if isinstance(step, r.Give) and _takes_a_type(place, step.condition):
                yield from under("Its damage type", "type")
        case r.Grant():
            yield from (*under("How long", "lasts"), *under("Until", "until"))
            for field in "stacks", "most", "name":
                yield from for_step(place, step, field)
            mine = (place.words.group(step.to) if step.to else place.who) == ME
            if step.toggle or (mine and place.moment is Moment.USED and place.holder.toggles):
                yield from for_step(place, step, "toggle")
        case r.LayZone():
            yield from (*under("Whom it affects", "affects"), *for_step(place, step, "hidden"))
        case r.Choose():
            option = r.Option(f"Option {len(step.options) + 1}")
            yield Pick("Add an option", replace(step, options=(*step.options, option)))


def _has_stacks(place: Place, step: r.Give | r.End) -> bool:
    if not step.condition:
        return place.holder.stacks
    known = place.words.system.conditions.all(place.words.documents)
    return any(each.id == step.condition and each.stacking for each in known)


def _takes_a_type(place: Place, id: str) -> bool:
    """Whether the condition deals damage of no type of its own, or asks for the type it has."""
    known = place.words.system.conditions.all(place.words.documents)
    rules = [rule for each in known if each.id == id for rule in each.rules]
    dealt = (step for step in r.steps_on(rules, *Moment) if isinstance(step, r.DealDamage))
    return any(not step.type for step in dealt) or any("own type" in rule.when for rule in rules)


def _in_place_of(place: Place, old: r.Step, new: r.Step) -> r.Step:
    """As much as can be is kept of what the narrator has chosen."""
    if isinstance(old, r.Modify) and isinstance(new, r.Modify):
        switches = [each.figure in place.language.switches for each in (old, new)]
        if any(switches):
            return old if all(switches) else replace(new, when=old.when)
    if type(old) is not type(new):
        if isinstance(old, r.DealDamage | r.Heal) and isinstance(new, r.DealDamage | r.Heal):
            new = replace(new, amount=old.amount)
        return replace(new, when=old.when)
    if isinstance(old, r.Modify | r.Change) and isinstance(new, r.Modify | r.Change):
        turned = str(old.amount).startswith("-") != str(new.amount).startswith("-")
        if old.operation is new.operation:
            return replace(old, amount=negated(old.amount)) if turned else old
    fields = _VARIANTS.get(type(new), ())
    return replace(old, **{field: getattr(new, field) for field in fields})


_VARIANTS: dict[type, tuple[str, ...]] = {
    r.Modify: ("operation", "amount"),
    r.Change: ("operation", "amount"),
    r.Shift: ("how", "to"),
    r.End: ("condition", "stacks"),
    r.Special: ("effect", "lasts"),
}
"""For the kinds that are offered more than once: the fields in which the offers differ."""


def _reminder(place: Place, step: r.Step) -> Offers:
    assert isinstance(step, r.Remind)
    counts = _NUMBER_IN_TEXT in step.text
    hint = f"{_NUMBER_IN_TEXT} is where the number goes" if counts else ""
    yield from for_field(step, "text", [AskText("Its words…", step.text, hint)])
    numbered = step if counts else replace(step, text=f"{step.text} {_NUMBER_IN_TEXT}")
    label = "The number in it…" if counts else "Add a number that is worked out…"
    yield from for_field(numbered, "amount", [place.ask_amount(label, step.amount or 1)])


def _values(place: Place, step: r.Step, field: str) -> Offers:
    now = getattr(step, field)
    if field in _AMOUNTS:
        signed = isinstance(step, r.Adjust) or getattr(step, "operation", None) is Operation.ADD
        label = (
            "The most that can be chosen…"
            if field == "most" and isinstance(step, r.ChooseAmount)
            else _AMOUNTS[field]
        )
        yield place.ask_amount(label, now, signed and place.moment is not Moment.WOULD_DROP)
    elif field in _SWITCHES:
        yield Pick(_SWITCHES[field][not now], not now)
    elif field == "to":
        yield from _recipients(place, step)
    elif field == "lasts":
        whom = place.words.group(step.to) if step.to else place.who
        yield from phrase_offers.durations(replace(place, who=whom), now)
    elif field == "until":
        yield from _until(place, now)
    elif field == "name":
        yield AskText("What it is called…", now, "With none, it has the name of the entry.", True)
    else:
        yield from picks(dict(_listed(place, step, field)))


def _recipients(place: Place, step: r.Step) -> Offers:
    """Damage cannot be sent where it is going already, and nobody attacks themselves."""
    words, only_one = place.words, isinstance(step, r.Redirect)
    barred = words.one(Who.TARGET) if only_one else ME if needs_another(step) else None
    for offer in phrase_offers.recipients(place, step.to or place.inherited, only_one):
        who = words.group(offer.value) if isinstance(offer, Pick) else IT
        if who != barred:
            inherits = isinstance(offer, Pick) and who == place.who
            yield replace(offer, value="") if inherits else offer


def _until(place: Place, now: tuple[Moment, ...]) -> Offers:
    def label(moment: Moment) -> str:
        return moment_clause(place.words, moment, IT)

    for moment in now:
        yield Pick(f"Not when {label(moment)}", tuple(each for each in now if each is not moment))
    left = [each for each in place.moments() if each not in (*now, Moment.ALWAYS, Moment.USED)]
    yield from leading_to(lambda moment: (*now, moment), grouped_moments(left, label))


def _listed(place: Place, step: r.Step, field: str) -> Iterator[tuple[str, object]]:
    language, words = place.language, place.words
    if field == "type" and not isinstance(step, r.Resist):
        yield "Of its own type" if isinstance(step, r.Change) else "Untyped", ""
    if field == "condition" and isinstance(step, r.End):
        yield "Any one harmful condition", HARMFUL
    if field == "weapon" and isinstance(step, r.Attack) and step.damage:
        yield "With this", ""
    sides = (who.value for who in SIDES)
    lists: dict[str, dict[str, object]] = {
        "figure": {**place.figures(getattr(step, "figure", "") in language.switches)},
        "type": {**place.damage_types()},
        "condition": {**place.conditions()},
        "counter": {each.label: each.value for each in words.system.counters},
        "feat": {label: str.__str__(key) for key, label in language.feats.items()},
        "weapon": {f"With {label}": str.__str__(key) for key, label in language.weapons.items()},
        "statblock": {**distinct_names(place.statblocks())},
        "shape": {each.value.capitalize(): each for each in Shape},
        "how": {f"{each.label.capitalize()} to": each for each in r.Resistance},
        "operation": {each.label: each for each in Operation},
        "affects": {capitalised(words.group(each).as_object): each for each in sides},
    }
    yield from lists.get(field, {}).items()
