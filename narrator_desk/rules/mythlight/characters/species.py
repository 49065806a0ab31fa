"""The 16 species and the 34 paths, in figures. Their traits come from the author's catalogues."""

from msgspec import Struct

from narrator_desk.model.creatures import Size
from narrator_desk.rules.mythlight.conditions import POISON
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import DamageType, Feat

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


class Path(Struct, frozen=True):
    name: str
    feats: tuple[Feat, ...] = ()


SPECIES = {
    "human": Species("Human", language=ANY_LANGUAGE, free_points=3),
    "ashten": Species("Ashten", (1, 0, 2, 0), "Ashani"),
    "construct": Species("Construct", (2, 2, 0, -2), ANY_LANGUAGE),
    "demonkin": Species("Demonkin", (0, 0, 1, 2), "Infernal"),
    "dinqui": Species("Dinqui", (2, 0, 1, -1), size=Size.SMALL, flies=True),
    "dwarf": Species("Dwarf", (2, 1, -1, 0), "Dwarven", fatigue_penalty=1, shrugs_off=(POISON,)),
    "eladri": Species("Eladri", (0, 1, 2, 0), "Eladren"),
    "elf": Species("Elf", (0, 0, 2, 1), "Elven"),
    "fae": Species("Fae", (0, -1, 2, 1), ANY_LANGUAGE, Size.SMALL, movement=6, flies=True),
    "gnome": Species("Gnome", (-1, 1, 2, 0), ANY_LANGUAGE, Size.SMALL),
    "goblin": Species("Goblin", (-1, 2, 0, 1), "Gobble", Size.SMALL),
    "khraa": Species("Khraa", (2, 1, 0, 0), "Khraa"),
    "lizardfolk": Species("Lizardfolk", (1, 2, 0, -1), resists=(DamageType.ACID,), bare_armor=1),
    "orc": Species("Orc", (2, 0, 0, -1), "Orkish", endures=True),
    "rokana": Species("Rokana", (1, 1, 0, 1), size=Size.SMALL),
    "seraphkin": Species("Seraphkin", (0, 0, 2, 1), "Celestial"),
}
_OTHER = Species("")
LANGUAGES = sorted({each.language for each in SPECIES.values()} - {"", ANY_LANGUAGE})

PATHS = {
    "artisan": Path("Artisan", (Feat.TINKER, Feat.SCHOLARSHIP)),
    "battlesinger": Path("Battlesinger", (Feat.SPEECH, Feat.FINESSE)),
    "beastcaller": Path("Beastcaller", (Feat.INSIGHT, Feat.MIGHT)),
    "bloodmage": Path("Bloodmage", (Feat.FORTITUDE, Feat.SCHOLARSHIP)),
    "chronomancer": Path("Chronomancer", (Feat.ARCANE, Feat.REFLEX)),
    "corsair": Path("Corsair", (Feat.MIGHT, Feat.FINESSE)),
    "duelist": Path("Duelist", (Feat.REFLEX, Feat.FINESSE)),
    "executioner": Path("Executioner", (Feat.SPIRIT, Feat.ARCANE)),
    "flagellant": Path("Flagellant", (Feat.BRAWN, Feat.SPIRIT)),
    "fleshshaper": Path("Fleshshaper", (Feat.FORTITUDE, Feat.SCHOLARSHIP)),
    "frostwarden": Path("Frostwarden", (Feat.FORTITUDE, Feat.INSIGHT)),
    "gravewarden": Path("Gravewarden", (Feat.INSIGHT, Feat.SCHOLARSHIP)),
    "gunslinger": Path("Gunslinger", (Feat.AWARENESS, Feat.REFLEX)),
    "hexweaver": Path("Hexweaver", (Feat.ARCANE, Feat.INSIGHT)),
    "hunter": Path("Hunter", (Feat.FINESSE, Feat.AWARENESS)),
    "ironwarden": Path("Ironwarden", (Feat.FORTITUDE, Feat.BRAWN)),
    "juggernaut": Path("Juggernaut", (Feat.FORTITUDE, Feat.FORTITUDE)),
    "lightbearer": Path("Lightbearer", (Feat.SPEECH, Feat.REFLEX)),
    "miner": Path("Miner", (Feat.MIGHT, Feat.FORTITUDE)),
    "mirror knight": Path("Mirror Knight", (Feat.FORTITUDE, Feat.ARCANE)),
    "occultist": Path("Occultist", (Feat.SCHOLARSHIP, Feat.ARCANE)),
    "pyromancer": Path("Pyromancer", (Feat.SCHOLARSHIP, Feat.REFLEX)),
    "revenant": Path("Revenant", (Feat.FORTITUDE, Feat.SPIRIT)),
    "runebound": Path("Runebound", (Feat.ARCANE, Feat.TINKER)),
    "seer": Path("Seer", (Feat.INSIGHT, Feat.SCHOLARSHIP)),
    "shadowblade": Path("Shadowblade", (Feat.FINESSE, Feat.FINESSE)),
    "shepherd": Path("Shepherd", (Feat.SPEECH, Feat.INSIGHT)),
    "silver tongue": Path("Silver Tongue", (Feat.SPEECH, Feat.SCHOLARSHIP)),
    "skirmisher": Path("Skirmisher", (Feat.REFLEX, Feat.AWARENESS)),
    "stormsinger": Path("Stormsinger", (Feat.SPEECH, Feat.AWARENESS)),
    "veteran": Path("Veteran", (Feat.FORTITUDE, Feat.INSIGHT)),
    "voidwalker": Path("Voidwalker", (Feat.REFLEX, Feat.ARCANE)),
    "wanderer": Path("Wanderer", (Feat.REFLEX, Feat.FORTITUDE)),
    "warlord": Path("Warlord", (Feat.BRAWN, Feat.SPEECH)),
}


# A sheet holds a species and a path as someone wrote them, which may be the key or the name.
_SPECIES_WRITTEN = {each.name.casefold(): each for each in SPECIES.values()} | SPECIES
_PATHS_WRITTEN = {each.name.casefold(): each for each in PATHS.values()} | PATHS


def path_of(character: Character) -> Path:
    return _PATHS_WRITTEN.get(path_name(character.path).casefold(), Path(""))


def species_of(creature: Combatant) -> Species:
    name = creature.species if isinstance(creature, Character) else ""
    return _SPECIES_WRITTEN.get(name.strip().casefold(), _OTHER)


def path_name(written: str) -> str:
    """`Path of the Silver Tongue` is `Silver Tongue`."""
    return " ".join(written.split()).title().removeprefix("Path Of ").removeprefix("The ")
