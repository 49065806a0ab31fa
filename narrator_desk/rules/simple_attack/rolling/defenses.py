"""Which Defense applies to an attack: a guess from its name, until the narrator has said."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.draft import Draft
from narrator_desk.rules.simple_attack.documents import Combatant, Defense

_FILLERS = frozenset(("a", "against", "all", "any", "attack", "of", "the", "user"))
_ALTERNATIVES = re.compile(r",|/|\b(?:and|or)\b")


class AttackKind(Struct, frozen=True):
    """One weapon or power of one sort of creature."""

    key: str
    words: str
    """All that a Defense against it might be called."""


def applies(
    draft: Draft, attacker: Combatant, target: Combatant, kind: AttackKind, of: str
) -> bool:
    """Ask about each Defense. A Strong one that the attacker shares never applies."""
    shared = {each.name.casefold() for each in attacker.defenses if each.strong}
    found = False
    for defense in target.defenses:
        if defense.strong and defense.name.casefold() in shared:
            continue
        likely = defense.rulings.get(kind.key, _named(defense.name, kind.words))
        key, label = (f"defense {target.id}", f" ({target.name})") if of else ("defense", "")
        said = draft.ask.whether(key, f"Defense: {defense.name}{label}", likely)
        if said != likely:
            _remember(draft, target, defense, kind, said)
        found |= said
    return found


def _remember(
    draft: Draft, target: Combatant, defense: Defense, kind: AttackKind, applied: bool
) -> None:
    """What is said of one copy of a statblock holds for them all."""
    family = target.statblock or target.id
    for each in draft.all(Combatant):
        if family in (each.id, each.statblock):
            ruled = (
                replace(own, rulings={**own.rulings, kind.key: applied})
                if own.name == defense.name
                else own
                for own in each.defenses
            )
            draft.put(replace(each, defenses=tuple(ruled)))


@lru_cache(maxsize=4096)
def _named(defense: str, words: str) -> bool:
    """Whether every word of its name fits the attack, as `clawed beasts` does a beast's claws."""
    known = _stems(words)
    return any(stems and stems <= known for stems in map(_stems, _ALTERNATIVES.split(defense)))


def _stems(text: str) -> frozenset[str]:
    words = re.findall(r"[^\W\d]+", text.casefold())
    singular = {re.sub(r"ves$", "f", word).removesuffix("s") for word in words} - _FILLERS
    return frozenset(re.sub(r"(?<=..)ed?$", "", word) for word in singular)
