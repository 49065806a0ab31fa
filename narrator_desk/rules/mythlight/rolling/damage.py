"""An attack's damage: as it is written, as it is summed, and as it is rolled."""

import re
from collections.abc import Iterable, Sequence

from narrator_desk.dice.notation import parse
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage
from narrator_desk.model.figures import Figure, Term, tally
from narrator_desk.rules.mythlight.entries import Part
from narrator_desk.rules.mythlight.words import DAMAGE_SYNONYMS, DAMAGE_TYPES

# A type is a word of its own, which no piece of dice notation is.
_PART = re.compile(
    r"(?P<amount>.*?)(?:(?<![^\W\d])(?P<type>[^\W\d]{3,}(?: [^\W\d]{2,})*)|$)[\s+,;&.]*"
)
_FILLER = re.compile(r"\b(?:damage|dmg|and|plus)\b", re.IGNORECASE)


def damage_type(word: str) -> str:
    """The game's own spelling of a type, or the narrator's for one that the game lacks."""
    known = {name.casefold(): name for name in DAMAGE_TYPES} | DAMAGE_SYNONYMS
    return known.get(word.casefold(), word.title())


def read_parts(text: str) -> tuple[Part, ...]:
    """Read `2 Slash + 1d4 Fire`."""
    text = " ".join(_FILLER.sub("+", text).split()).rstrip("+ ")
    found = (match for match in _PART.finditer(text) if match[0])
    return tuple(
        Part(str(parse(match["amount"].strip() or "1")), damage_type(match["type"] or ""))
        for match in found
    )


def written(parts: Iterable[Part]) -> str:
    return " + ".join(f"{part.amount} {part.type}".strip() for part in parts)


def summed(parts: Sequence[Part], bonuses: Iterable[Term]) -> Figure:
    """All of the damage but its dice."""
    fixed = [Term(_label(part), parse(part.amount).fixed or 0) for part in parts]
    return tally("Damage besides dice" if has_dice(parts) else "Damage", (*fixed, *bonuses))


def has_dice(parts: Sequence[Part]) -> bool:
    return any(parse(part.amount).fixed is None for part in parts)


def rolled(draft: Draft, parts: Sequence[Part], figure: Figure, times: int = 1) -> list[Damage]:
    """Share the figure among the types. Bonuses go to the first, and penalties spill onward."""
    kept = {term.label for term in figure.terms}
    amounts, spare = [], figure.value
    for part in parts:
        expression = parse(part.amount)
        if expression.fixed is None:
            amounts.append(draft.ask.roll(f"{_label(part)} dice", expression).total)
        else:
            amounts.append(max(expression.fixed, 0) if _label(part) in kept else 0)
            spare -= amounts[-1]
    dealt = []
    for part, amount in zip(parts, amounts, strict=True):
        dealt.append(Damage(max(amount + spare, 0) * times, part.type))
        spare = min(amount + spare, 0)
    return [each for each in dealt if each.amount] or dealt[:1]


def _label(part: Part) -> str:
    return part.type or "Base"
