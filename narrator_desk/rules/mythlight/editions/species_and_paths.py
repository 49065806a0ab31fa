"""An edition's species and paths, in figures. Their traits are in its catalogue."""

from collections.abc import Mapping
from functools import cached_property

from msgspec.json import decode

from narrator_desk.model.creatures import Size
from narrator_desk.model.documents import Value
from narrator_desk.resource_paths import resource
from narrator_desk.rules.mythlight.catalogue_entries import Points
from narrator_desk.rules.mythlight.enums import Attribute, EditionKey, Feat

ANY_LANGUAGE = "any"


class Species(Value, frozen=True):
    name: str
    modifiers: tuple[int, int, int, int] = (0, 0, 0, 0)
    """To Body, Skill, Mind and Style."""
    language: str = ""
    size: Size = Size.MEDIUM
    free_points: int = 0
    feat_points: Mapping[Attribute, int] = {}
    """To spend on the feats of an attribute or, if they are negative, to take from them."""
    free_feat_points: int = 0
    movement: int = 5

    def offered_points(self) -> list[Points]:
        """Its feat points, as a player places them."""
        own = [(count, attribute.feats) for attribute, count in self.feat_points.items()]
        every = [*own, (self.free_feat_points, tuple(Feat))]
        return [Points(count, feats, different=True) for count, feats in every if count]


class CharacterPath(Value, frozen=True):
    name: str
    feats: tuple[Feat, ...] = ()


class _Listed(Value, frozen=True):
    species: dict[str, Species]
    paths: Mapping[str, CharacterPath] = {}


_NO_SPECIES, _NO_PATH = Species(""), CharacterPath("")


class Origins:
    """Read from `resources/origins` when first asked for."""

    def __init__(self, edition: EditionKey) -> None:
        self._file = resource("origins", "mythlight", f"{edition.value}.json")

    @cached_property
    def _listed(self) -> _Listed:
        return decode(self._file.read_bytes(), type=_Listed)

    @property
    def species(self) -> Mapping[str, Species]:
        return self._listed.species

    @property
    def paths(self) -> Mapping[str, CharacterPath]:
        """Those of which a new character chooses one. There are none where paths follow traits."""
        return self._listed.paths

    def species_called(self, written: str) -> Species:
        """A sheet holds a species and a path as someone wrote them."""
        return self.species.get(written.strip().casefold(), _NO_SPECIES)

    def path_called(self, written: str) -> CharacterPath:
        name = path_name(written).casefold()
        named = (path for key, path in self.paths.items() if name in (key, path.name.casefold()))
        return next(named, _NO_PATH)


def path_name(written: str) -> str:
    """`Path of the Silver Tongue` is `Silver Tongue`."""
    return " ".join(written.split()).title().removeprefix("Path Of ").removeprefix("The ")
