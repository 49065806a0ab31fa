"""The species, and what sets some of them apart in a fight."""

from msgspec import Struct

from narrator_desk.model.creatures import Size
from narrator_desk.rules.mythlight.conditions import POISON
from narrator_desk.rules.mythlight.documents import Character, Combatant


class Species(Struct, frozen=True):
    name: str
    size: Size = Size.MEDIUM
    fatigue_penalty: int = 2
    shrugs_off: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()
    bare_armor: int = 0
    endures: bool = False
    """Stays at 1 Health the first time it would drop in a fight."""


_PLAIN = ("Human", "Ashten", "Khraa", "Eladri", "Elf", "Demonkin", "Seraphkin", "Construct")
_SMALL = ("Dinqui", "Rokana", "Gnome", "Goblin", "Fae")
SPECIES = {
    species.name.casefold(): species
    for species in (
        *(Species(name) for name in _PLAIN),
        *(Species(name, Size.SMALL) for name in _SMALL),
        Species("Dwarf", fatigue_penalty=1, shrugs_off=(POISON,)),
        Species("Lizardfolk", resists=("Acid",), bare_armor=1),
        Species("Orc", endures=True),
    )
}
_OTHER = Species("")


def species_of(creature: Combatant) -> Species:
    name = creature.species if isinstance(creature, Character) else ""
    return SPECIES.get(name.strip().casefold(), _OTHER)
