"""The listed spells and maneuvers, from `resources/powers/`, and what they are called."""

from collections import Counter
from collections.abc import Iterable

import msgspec

from narrator_desk.resource_paths import resource
from narrator_desk.rules.simple_attack.abilities.power_types import ELEMENT, Maneuver, Power, Spell
from narrator_desk.rules.simple_attack.documents import Known, Magic, Training
from narrator_desk.rules.simple_attack.enums import Element


class _File(msgspec.Struct):
    spells: dict[str, Spell]
    maneuvers: dict[str, Maneuver]
    moves: dict[str, Power]
    """Those that anyone can try."""


_LISTED = msgspec.json.decode(resource("powers", "simple-attack.json").read_bytes(), type=_File)
SPELLS, MANEUVERS, MOVES = _LISTED.spells, _LISTED.maneuvers, _LISTED.moves
_NAMESAKES = Counter(each.name for each in MANEUVERS.values())


def spell_of(magic: Magic) -> Spell:
    """What is not on the list is the name of a narrative spell."""
    spell = magic.spell
    return SPELLS.get(spell) or Spell(name=spell) if isinstance(spell, str) else spell


def maneuver_of(training: Training) -> Maneuver:
    named = training.maneuver
    return MANEUVERS.get(named) or Maneuver(name=named) if isinstance(named, str) else named


def power_of(known: Known) -> Power:
    return spell_of(known) if isinstance(known, Magic) else maneuver_of(known)


def title(known: Known) -> str:
    """Such as `Fire Orb 2` or `Parkour: Rooftops`."""
    name = power_of(known).name
    if isinstance(known, Training):
        return f"{name}: {known.choice}" if known.choice else name
    name = name.replace(ELEMENT, Element.label_of(known.element) or "Element")
    return f"{name} {known.circle}" + (" dose" if known.dose else "")


def element_of(known: Known) -> str:
    return (known.element if isinstance(known, Magic) else "") or power_of(known).element


def rounds_of(known: Known) -> int:
    """How many turns it takes. A dose is ready to use."""
    if isinstance(known, Training):
        return maneuver_of(known).rounds
    return known.circle if spell_of(known).ritual and not known.dose else 1


def options(keys: Iterable[str]) -> dict[str, str]:
    """Listed maneuvers, by names that tell them apart."""

    def name(each: Maneuver) -> str:
        return f"{each.name} ({each.discipline})" if _NAMESAKES[each.name] > 1 else each.name

    return {name(MANEUVERS[key]): key for key in keys}
