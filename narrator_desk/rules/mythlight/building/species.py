"""The 16 species and the 34 paths, in figures. Their traits come from the author's catalogues."""

from msgspec import Struct

from narrator_desk.model.creatures import Size
from narrator_desk.rules.mythlight.conditions import POISON
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.words import Feat

ANY_LANGUAGE = "any"


class Species(Struct, frozen=True):
    name: str
    modifiers: tuple[int, int, int, int] = (0, 0, 0, 0)
    """To Body, Skill, Mind and Style."""
    language: str = ""
    size: Size = Size.MEDIUM
    free_points: int = 0
    movement: int = 5
    flies: bool = False
    fatigue_penalty: int = 2
    shrugs_off: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()
    bare_armor: int = 0
    endures: bool = False
    """Stays at 1 Health the first time it would drop in a fight."""


SPECIES = {
    species.name.casefold(): species
    for species in (
        Species("Human", language=ANY_LANGUAGE, free_points=3),
        Species("Ashten", (1, 0, 2, 0), "Ashani"),
        Species("Construct", (2, 2, 0, -2), ANY_LANGUAGE),
        Species("Demonkin", (0, 0, 1, 2), "Infernal"),
        Species("Dinqui", (2, 0, 1, -1), size=Size.SMALL, flies=True),
        Species("Dwarf", (2, 1, -1, 0), "Dwarven", fatigue_penalty=1, shrugs_off=(POISON,)),
        Species("Eladri", (0, 1, 2, 0), "Eladren"),
        Species("Elf", (0, 0, 2, 1), "Elven"),
        Species("Fae", (0, -1, 2, 1), ANY_LANGUAGE, Size.SMALL, movement=6, flies=True),
        Species("Gnome", (-1, 1, 2, 0), ANY_LANGUAGE, Size.SMALL),
        Species("Goblin", (-1, 2, 0, 1), "Gobble", Size.SMALL),
        Species("Khraa", (2, 1, 0, 0), "Khraa"),
        Species("Lizardfolk", (1, 2, 0, -1), resists=("Acid",), bare_armor=1),
        Species("Orc", (2, 0, 0, -1), "Orkish", endures=True),
        Species("Rokana", (1, 1, 0, 1), size=Size.SMALL),
        Species("Seraphkin", (0, 0, 2, 1), "Celestial"),
    )
}
_OTHER = Species("")
LANGUAGES = sorted({each.language for each in SPECIES.values()} - {"", ANY_LANGUAGE})

PATHS = {
    "Artisan": (Feat.TINKER, Feat.SCHOLARSHIP),
    "Battlesinger": (Feat.SPEECH, Feat.FINESSE),
    "Beastcaller": (Feat.INSIGHT, Feat.MIGHT),
    "Bloodmage": (Feat.FORTITUDE, Feat.SCHOLARSHIP),
    "Chronomancer": (Feat.ARCANE, Feat.REFLEX),
    "Corsair": (Feat.MIGHT, Feat.FINESSE),
    "Duelist": (Feat.REFLEX, Feat.FINESSE),
    "Executioner": (Feat.SPIRIT, Feat.ARCANE),
    "Flagellant": (Feat.BRAWN, Feat.SPIRIT),
    "Fleshshaper": (Feat.FORTITUDE, Feat.SCHOLARSHIP),
    "Frostwarden": (Feat.FORTITUDE, Feat.INSIGHT),
    "Gravewarden": (Feat.INSIGHT, Feat.SCHOLARSHIP),
    "Gunslinger": (Feat.AWARENESS, Feat.REFLEX),
    "Hexweaver": (Feat.ARCANE, Feat.INSIGHT),
    "Hunter": (Feat.FINESSE, Feat.AWARENESS),
    "Ironwarden": (Feat.FORTITUDE, Feat.BRAWN),
    "Juggernaut": (Feat.FORTITUDE, Feat.FORTITUDE),
    "Lightbearer": (Feat.SPEECH, Feat.REFLEX),
    "Miner": (Feat.MIGHT, Feat.FORTITUDE),
    "Mirror Knight": (Feat.FORTITUDE, Feat.ARCANE),
    "Occultist": (Feat.SCHOLARSHIP, Feat.ARCANE),
    "Pyromancer": (Feat.SCHOLARSHIP, Feat.REFLEX),
    "Revenant": (Feat.FORTITUDE, Feat.SPIRIT),
    "Runebound": (Feat.ARCANE, Feat.TINKER),
    "Seer": (Feat.INSIGHT, Feat.SCHOLARSHIP),
    "Shadowblade": (Feat.FINESSE, Feat.FINESSE),
    "Shepherd": (Feat.SPEECH, Feat.INSIGHT),
    "Silver Tongue": (Feat.SPEECH, Feat.SCHOLARSHIP),
    "Skirmisher": (Feat.REFLEX, Feat.AWARENESS),
    "Stormsinger": (Feat.SPEECH, Feat.AWARENESS),
    "Veteran": (Feat.FORTITUDE, Feat.INSIGHT),
    "Voidwalker": (Feat.REFLEX, Feat.ARCANE),
    "Wanderer": (Feat.REFLEX, Feat.FORTITUDE),
    "Warlord": (Feat.BRAWN, Feat.SPEECH),
}


def species_of(creature: Combatant) -> Species:
    name = creature.species if isinstance(creature, Character) else ""
    return SPECIES.get(name.strip().casefold(), _OTHER)


def path_name(written: str) -> str:
    """`Path of the Silver Tongue` is `Silver Tongue`."""
    return " ".join(written.split()).title().removeprefix("Path Of ").removeprefix("The ")
