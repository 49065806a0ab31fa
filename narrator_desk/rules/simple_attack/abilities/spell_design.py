"""The spell designer: a player's idea as a spell, and the circle that it needs."""

import re
from collections.abc import Mapping, Sequence

from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Noted
from narrator_desk.model.rule_language import formulas, phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.simple_attack.abilities import circles
from narrator_desk.rules.simple_attack.abilities.power_types import Spell
from narrator_desk.rules.simple_attack.constants import AREAS, CIRCLES, DURATIONS, RANGES
from narrator_desk.rules.simple_attack.documents import Magic
from narrator_desk.rules.simple_attack.enums import Aim, School

_DICE = ("none", *(f"{circle}d6" for circle in CIRCLES))


def circle_needed(aspects: Sequence[int], ritual: bool) -> int | None:
    """A spell has one aspect at its circle and a ritual two. The others must be lower."""
    for circle in CIRCLES:
        at_full = sum(aspect > max(circle - 1, 1) for aspect in aspects)
        if max(aspects) <= circle and at_full <= 1 + ritual:
            return circle
    return None


def aspects_of(spell: Spell, numbers: Mapping[str, int]) -> dict[str, int]:
    """Its range, area, duration and dice, each as the circle at which the table gives it."""

    def number(name: str) -> int:
        return numbers.get(name, 0)

    rules = circles.rules_at(spell.rules, number("circle"))
    far, wide = (max(formulas.likely(each, number), 1) for each in (spell.range, spell.area))
    steps = r.steps_on(rules, *Moment)
    sized = (s.amount for s in steps if isinstance(s, r.DealDamage | r.Heal))
    amounts = " ".join(formulas.shown(amount, number) for amount in sized)
    return {
        "range": far,
        "area": wide,
        "duration": max((_duration(step, number) for step in steps), default=1),
        "dice": max(sum(int(count or 1) for count in re.findall(r"(\d*)d6", amounts)), 1),
    }


def advice(spell: Spell, numbers: Mapping[str, int]) -> str:
    """Such as `Needs circle 3 as a spell, or circle 2 as a ritual (area 2, dice 2).`"""
    aspects = aspects_of(spell, numbers)
    fast, slow = (circle_needed(list(aspects.values()), ritual) for ritual in (False, True))
    why = ", ".join(f"{name} {circle}" for name, circle in aspects.items() if circle > 1)
    if not slow:
        verdict = "Is beyond circle 5"
    elif fast == slow:
        verdict = f"Needs circle {fast}"
    elif fast:
        verdict = f"Needs circle {fast} as a spell, or circle {slow} as a ritual"
    else:
        verdict = f"Is beyond any spell, and needs circle {slow} as a ritual"
    return f"{verdict} ({why})." if why else f"{verdict}."


def ask_for_idea(draft: Draft) -> Magic:
    """Ask what the player wants, and tell the narrator what that takes."""
    ask = draft.ask
    name = ask.words("name", "Called").strip() or "Unnamed magic"
    school = ask.pick("school", "School", School, School.HARM)
    ritual = ask.whether("ritual", "Ritual")
    far = ask.position("range", "Range", RANGES[: len(CIRCLES)]) + 1
    wide = ask.position("area", "Area", AREAS) + 1
    steps = _ask_for_steps(draft, school)
    options = system_of(draft).damage_type_options(draft, "None")
    element = ask.choose("element", "Element", options) if school is School.HARM else ""
    if wide == 1 and school in (School.HARM, School.DEBUFF):
        damage = tuple(step for step in steps if isinstance(step, r.DealDamage))
        steps = (r.Attack(damage=damage, hit=steps[len(damage) :]),)
    spell = Spell(
        name=name,
        school=school,
        ritual=ritual,
        aim=Aim.AREA if wide > 1 else Aim.ONE,
        range=far,
        area=wide if wide > 1 else 0,
        rules=(r.on(Moment.USED, *steps),) if steps else (),
    )
    draft.tell(Noted(f"{name}: {advice(spell, circles.numbers(1, 1))}"))
    circle = circle_needed(list(aspects_of(spell, circles.numbers(1, 1)).values()), ritual)
    if not circle:
        draft.flag("No circle allows all of that.")
    return Magic(spell, circle or CIRCLES[-1], element)


def _ask_for_steps(draft: Draft, school: School) -> tuple[r.Step, ...]:
    """What lasts is left as a tag with its timer."""
    lasts = draft.ask.position("lasts", "Lasts", DURATIONS)
    tag = (r.Grant(lasts=DURATIONS[lasts]),) if lasts else ()
    if school not in (School.HARM, School.HEAL):
        return tag
    harms = school is School.HARM
    dice = draft.ask.position("amount", "Damage" if harms else "Healing", _DICE, 1)
    return ((r.DealDamage if harms else r.Heal)(_DICE[dice]), *tag) if dice else tag


def _duration(step: r.Step, numbers: formulas.Numbers) -> int:
    lasts = phrases.duration(getattr(step, "lasts", ""))
    if not isinstance(lasts, phrases.Span):
        return 1
    if lasts.unit is phrases.TimeUnit.ROUND and formulas.shown(lasts.count, numbers) == "1":
        return 1
    return list(TIME_UNITS).index(lasts.unit) + 2
