"""The 16 species and the 34 paths, in figures. Their traits come from the author's catalogues."""

from msgspec.json import decode

from narrator_desk.model.creatures import Size
from narrator_desk.model.documents import Value
from narrator_desk.model.rule_language.rules import Rule
from narrator_desk.resource_paths import resource
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import Feat

ANY_LANGUAGE = "any"


class Species(Value, frozen=True):
    name: str
    modifiers: tuple[int, int, int, int] = (0, 0, 0, 0)
    """To Body, Skill, Mind and Style."""
    language: str = ""
    size: Size = Size.MEDIUM
    free_points: int = 0
    movement: int = 5
    rules: tuple[Rule, ...] = ()


class CharacterPath(Value, frozen=True):
    name: str
    feats: tuple[Feat, ...] = ()


class _Origins(Value, frozen=True):
    species: dict[str, Species]
    paths: dict[str, CharacterPath]


_ORIGINS = decode(resource("origins", "mythlight.json").read_bytes(), type=_Origins)
SPECIES, PATHS = _ORIGINS.species, _ORIGINS.paths
_OTHER = Species("")

LANGUAGES = sorted({each.language for each in SPECIES.values()} - {"", ANY_LANGUAGE})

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
