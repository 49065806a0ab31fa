"""An attack's damage: as it is written, as it is summed, and as it is rolled."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from narrator_desk.dice.notation import parse
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage
from narrator_desk.model.figures import Figure, Term, sum_terms
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart
from narrator_desk.rules.mythlight.constants import DAMAGE_SYNONYMS
from narrator_desk.rules.mythlight.enums import DamageType

# A type is a word of its own, which no piece of dice notation is.
_PART = re.compile(
    r"(?P<amount>.*?)(?:(?<![^\W\d])(?P<type>[^\W\d]{3,}(?: [^\W\d]{2,})*)|$)[\s+,;&.]*"
)
_FILLER = re.compile(r"\b(?:damage|dmg|and|plus)\b", re.IGNORECASE)


def damage_type(word: str) -> str:
    """The key of a type, or the narrator's word for one that the game lacks."""
    return DamageType.named(word) or DAMAGE_SYNONYMS.get(word.casefold()) or word.title()


def read_parts(text: str) -> tuple[DamagePart, ...]:
    """Read `2 Slash + 1d4 Fire`."""
    text = " ".join(_FILLER.sub("+", text).split()).rstrip("+ ")
    found = (match for match in _PART.finditer(text) if match[0])
    return tuple(
        DamagePart(str(parse(match["amount"].strip() or "1")), damage_type(match["type"] or ""))
        for match in found
    )


def as_text(parts: Iterable[DamagePart]) -> str:
    return " + ".join(f"{part.amount} {DamageType.label_of(part.type)}".strip() for part in parts)


def summed(
    parts: Sequence[DamagePart], bonuses: Iterable[Term], labels: Sequence[str] = ()
) -> Figure:
    """All of the damage but its dice. The last parts may have `labels` of their own."""
    named = (*map(_label, parts[: len(parts) - len(labels)]), *labels)
    fixed = [Term(_key(n, p), named[n], parse(p.amount).fixed or 0) for n, p in enumerate(parts)]
    return sum_terms("Damage besides dice" if has_dice(parts) else "Damage", (*fixed, *bonuses))


def has_dice(parts: Sequence[DamagePart]) -> bool:
    return any(parse(part.amount).fixed is None for part in parts)


def rolled(
    draft: Draft, parts: Sequence[DamagePart], figure: Figure, times: int = 1
) -> list[Damage]:
    """Share the figure among the types. Bonuses go to the first, and penalties spill onward."""
    kept = {term.key for term in figure.terms}
    amounts, spare = [], figure.value
    for place, part in enumerate(parts):
        expression = parse(part.amount)
        if expression.fixed is None:
            thrown = draft.ask.roll(f"dice {place}", f"{_label(part)} dice", expression)
            amounts.append(thrown.total)
        else:
            amounts.append(max(expression.fixed, 0) if _key(place, part) in kept else 0)
            spare -= amounts[-1]
    by_type: Counter[str] = Counter()
    for part, amount in zip(parts, amounts, strict=True):
        by_type[part.type] += max(amount + spare, 0) * times
        spare = min(amount + spare, 0)
    dealt = [Damage(amount, type) for type, amount in by_type.items()]
    return [each for each in dealt if each.amount] or dealt[:1]


def _label(part: DamagePart) -> str:
    return DamageType.label_of(part.type) or "Base"


def _key(place: int, part: DamagePart) -> str:
    return f"part {place}" if place or part.type else "base"
