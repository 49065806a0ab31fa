"""The spell designer: a player's idea as a spell, and the circle that it needs."""

import re
from collections.abc import Sequence

from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Noted
from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.simple_attack.abilities import formulas
from narrator_desk.rules.simple_attack.abilities.formulas import Scale
from narrator_desk.rules.simple_attack.abilities.power_types import Spell, Step
from narrator_desk.rules.simple_attack.constants import AREAS, CIRCLES, DURATIONS, RANGES
from narrator_desk.rules.simple_attack.documents import Magic
from narrator_desk.rules.simple_attack.enums import Aim, School, Verb

_DICE = ("none", *(f"{circle}d6" for circle in CIRCLES))


def circle_needed(aspects: Sequence[int], ritual: bool) -> int | None:
    """A spell has one aspect at its circle and a ritual two. The others must be lower."""
    for circle in CIRCLES:
        at_full = sum(aspect > max(circle - 1, 1) for aspect in aspects)
        if max(aspects) <= circle and at_full <= 1 + ritual:
            return circle
    return None


def aspects_of(spell: Spell, scale: Scale) -> dict[str, int]:
    """Its range, area, duration and dice, each as the circle at which the table gives it."""
    reach = (formulas.fill(each, scale) for each in (spell.range, spell.area))
    far, wide = (int(each) if each.isdecimal() else 1 for each in reach)
    amounts = " ".join(formulas.fill(step.amount, scale) for step in spell.steps)
    return {
        "range": far,
        "area": wide,
        "duration": max((_duration(step, scale) for step in spell.steps), default=1),
        "dice": max(sum(int(count or 1) for count in re.findall(r"(\d*)d6", amounts)), 1),
    }


def advice(spell: Spell, scale: Scale) -> str:
    """Such as `Needs circle 3 as a spell, or circle 2 as a ritual (area 2, dice 2).`"""
    aspects = aspects_of(spell, scale)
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
    single = Aim.ROLL if school in (School.HARM, School.DEBUFF) else Aim.ONE
    spell = Spell(
        name=name,
        school=school,
        ritual=ritual,
        aim=Aim.AREA if wide > 1 else single,
        range=str(far),
        area=str(wide) if wide > 1 else "",
        steps=steps,
    )
    draft.tell(Noted(f"{name}: {advice(spell, Scale(1))}"))
    circle = circle_needed(list(aspects_of(spell, Scale(1)).values()), ritual)
    if not circle:
        draft.flag("No circle allows all of that.")
    return Magic(spell, circle or CIRCLES[-1], element)


def _ask_for_steps(draft: Draft, school: School) -> tuple[Step, ...]:
    """What lasts is left as a tag with its timer."""
    lasts = draft.ask.position("lasts", "Lasts", DURATIONS)
    tag = (Step(Verb.INFLICT, lasts=DURATIONS[lasts]),) if lasts else ()
    does = {School.HARM: Verb.DAMAGE, School.HEAL: Verb.HEAL}.get(school)
    dice = draft.ask.position("amount", does.label, _DICE, 1) if does else 0
    return (Step(does, _DICE[dice]), *tag) if does and dice else tag


def _duration(step: Step, scale: Scale) -> int:
    lasts = formulas.duration(step.lasts, scale)
    if lasts == "1 round":
        return 1
    return next((circle for circle, unit in enumerate(TIME_UNITS, 2) if unit in lasts), 1)
