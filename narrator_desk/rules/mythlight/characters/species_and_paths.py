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
    immunities: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()
    bare_armor: int = 0
    endures: bool = False
    """Stays at 1 Health the first time it would drop in a fight."""


class CharacterPath(Struct, frozen=True):
    name: str
    feats: tuple[Feat, ...] = ()


SPECIES = {
    "human": Species("Human", language=ANY_LANGUAGE, free_points=3),
    "ashten": Species("Ashten", (1, 0, 2, 0), "Ashani"),
    "construct": Species("Construct", (2, 2, 0, -2), ANY_LANGUAGE),
    "demonkin": Species("Demonkin", (0, 0, 1, 2), "Infernal"),
    "dinqui": Species("Dinqui", (2, 0, 1, -1), size=Size.SMALL, flies=True),
    "dwarf": Species("Dwarf", (2, 1, -1, 0), "Dwarven", fatigue_penalty=1, immunities=(POISON,)),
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
    "artisan": CharacterPath("Artisan", (Feat.TINKER, Feat.SCHOLARSHIP)),
    "battlesinger": CharacterPath("Battlesinger", (Feat.SPEECH, Feat.FINESSE)),
    "beastcaller": CharacterPath("Beastcaller", (Feat.INSIGHT, Feat.MIGHT)),
    "bloodmage": CharacterPath("Bloodmage", (Feat.FORTITUDE, Feat.SCHOLARSHIP)),
    "chronomancer": CharacterPath("Chronomancer", (Feat.ARCANE, Feat.REFLEX)),
    "corsair": CharacterPath("Corsair", (Feat.MIGHT, Feat.FINESSE)),
    "duelist": CharacterPath("Duelist", (Feat.REFLEX, Feat.FINESSE)),
    "executioner": CharacterPath("Executioner", (Feat.SPIRIT, Feat.ARCANE)),
    "flagellant": CharacterPath("Flagellant", (Feat.BRAWN, Feat.SPIRIT)),
    "fleshshaper": CharacterPath("Fleshshaper", (Feat.FORTITUDE, Feat.SCHOLARSHIP)),
    "frostwarden": CharacterPath("Frostwarden", (Feat.FORTITUDE, Feat.INSIGHT)),
    "gravewarden": CharacterPath("Gravewarden", (Feat.INSIGHT, Feat.SCHOLARSHIP)),
    "gunslinger": CharacterPath("Gunslinger", (Feat.AWARENESS, Feat.REFLEX)),
    "hexweaver": CharacterPath("Hexweaver", (Feat.ARCANE, Feat.INSIGHT)),
    "hunter": CharacterPath("Hunter", (Feat.FINESSE, Feat.AWARENESS)),
    "ironwarden": CharacterPath("Ironwarden", (Feat.FORTITUDE, Feat.BRAWN)),
    "juggernaut": CharacterPath("Juggernaut", (Feat.FORTITUDE, Feat.FORTITUDE)),
    "lightbearer": CharacterPath("Lightbearer", (Feat.SPEECH, Feat.REFLEX)),
    "miner": CharacterPath("Miner", (Feat.MIGHT, Feat.FORTITUDE)),
    "mirror knight": CharacterPath("Mirror Knight", (Feat.FORTITUDE, Feat.ARCANE)),
    "occultist": CharacterPath("Occultist", (Feat.SCHOLARSHIP, Feat.ARCANE)),
    "pyromancer": CharacterPath("Pyromancer", (Feat.SCHOLARSHIP, Feat.REFLEX)),
    "revenant": CharacterPath("Revenant", (Feat.FORTITUDE, Feat.SPIRIT)),
    "runebound": CharacterPath("Runebound", (Feat.ARCANE, Feat.TINKER)),
    "seer": CharacterPath("Seer", (Feat.INSIGHT, Feat.SCHOLARSHIP)),
    "shadowblade": CharacterPath("Shadowblade", (Feat.FINESSE, Feat.FINESSE)),
    "shepherd": CharacterPath("Shepherd", (Feat.SPEECH, Feat.INSIGHT)),
    "silver tongue": CharacterPath("Silver Tongue", (Feat.SPEECH, Feat.SCHOLARSHIP)),
    "skirmisher": CharacterPath("Skirmisher", (Feat.REFLEX, Feat.AWARENESS)),
    "stormsinger": CharacterPath("Stormsinger", (Feat.SPEECH, Feat.AWARENESS)),
    "veteran": CharacterPath("Veteran", (Feat.FORTITUDE, Feat.INSIGHT)),
    "voidwalker": CharacterPath("Voidwalker", (Feat.REFLEX, Feat.ARCANE)),
    "wanderer": CharacterPath("Wanderer", (Feat.REFLEX, Feat.FORTITUDE)),
    "warlord": CharacterPath("Warlord", (Feat.BRAWN, Feat.SPEECH)),
}


# A sheet holds a species and a path as someone wrote them, which may be the key or the name.
_SPECIES_WRITTEN = {each.name.casefold(): each for each in SPECIES.values()} | SPECIES
_PATHS_WRITTEN = {each.name.casefold(): each for each in PATHS.values()} | PATHS


def path_of(character: Character) -> CharacterPath:
    return _PATHS_WRITTEN.get(path_name(character.path).casefold(), CharacterPath(""))


def species_of(creature: Combatant) -> Species:
    name = creature.species if isinstance(creature, Character) else ""
    return _SPECIES_WRITTEN.get(name.strip().casefold(), _OTHER)


def path_name(written: str) -> str:
    """`Path of the Silver Tongue` is `Silver Tongue`."""
    return " ".join(written.split()).title().removeprefix("Path Of ").removeprefix("The ")
