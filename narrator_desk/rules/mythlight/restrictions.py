"""What a rule forbids a creature, such as casting while Silenced. It is flagged, never blocked."""

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.rules import Modify, always
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Power, Spell, Trait
from narrator_desk.rules.mythlight.constants import WORN
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Switch

GIVEN_UP = always(Modify(Switch.NO_SPELLS.value), when=("chosen",))
"""The rule of a status whose type names a spell that its bearer has lost for a time."""


def flag(
    draft: Draft, creature: Creature, *switches: Switch, during: Happening | None = None
) -> None:
    for switch in switches:
        if modifiers.is_on(draft, creature, switch, during):
            why = modifiers.terms(draft, creature, switch, during)[0].label
            draft.flag(f"{creature.name} {switch.label.lower()} ({why}).")


def forbids(
    documents: Documents, creature: Creature, *switches: Switch, during: Happening | None = None
) -> bool:
    return any(modifiers.is_on(documents, creature, each, during) for each in switches)


def of_power(power: Power) -> tuple[Switch, ...]:
    if isinstance(power, Spell):
        return (Switch.NO_SPELLS,) if power.level else (Switch.NO_SPELLS, Switch.NO_CANTRIPS)
    if isinstance(power, Gear) and power.sort not in WORN:
        return (Switch.NO_ITEMS,)
    return (Switch.NO_TRAITS,) if isinstance(power, Trait) else ()


def spells_kept(creature: Combatant) -> list[Spell]:
    """Those that it has not given up."""
    lost = {each.type for each in creature.statuses if GIVEN_UP in each.rules}
    return [each for each in creature.spells if each.name not in lost]
