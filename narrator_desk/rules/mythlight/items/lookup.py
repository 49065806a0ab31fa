"""The catalogue's weapon or piece of gear that a name means."""

from collections.abc import Iterator
from functools import cache
from typing import TypeGuard

from msgspec.json import decode

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.resource_paths import resource
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Spell, Thing, Trait, Weapon
from narrator_desk.rules.mythlight.constants import ADDED_TO_ITEMS
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import GearType
from narrator_desk.rules.mythlight.items import prefixes

_NOT_CARRIED = GearType.RECIPE, GearType.MODIFICATION, *ADDED_TO_ITEMS
_MOST_WORDS = 12


def is_carried(entry: object) -> TypeGuard[Thing]:
    return isinstance(entry, Weapon) or (isinstance(entry, Gear) and entry.sort not in _NOT_CARRIED)


def spelled(name: str) -> str:
    """The author's lists write a name with either kind of dash."""
    return catalogue_shipped.match_key(name).replace("–", "-")


class Lookup:
    """The campaign's own come first, then those of the creature's edition, then the starters."""

    def __init__(self, documents: Documents, creature: Creature | None = None) -> None:
        edition = edition_of(documents, creature).key
        self._shipped, self._own = _shipped(edition), dict[str, list[Thing]]()
        own: list[Thing] = [*documents.all(Weapon), *documents.all(Gear)]
        for each in own:
            if each.edition in (None, edition):
                self._own.setdefault(spelled(each.name), []).append(each)

    def find(self, name: str) -> Thing | None:
        """Its prefixes are put on it, as in `Masterwork Flaming Rapier`."""
        words = name.split()
        if (found := next(filter(is_carried, self._named(name)), None)) or words[_MOST_WORDS:]:
            return found
        for cut in range(1, len(words)):
            for prefix in self._named(" ".join(words[:cut])):
                if isinstance(prefix, Gear) and prefix.sort in ADDED_TO_ITEMS:
                    item = self.find(" ".join(words[cut:]))
                    if item and prefixes.fits(prefix, item):
                        return prefixes.put_on(prefix, item)
        return None

    def all(self) -> list[Thing]:
        keys = sorted({*self._own, *self._shipped, *_starters()})
        return list(filter(None, (next(filter(is_carried, self._named(k)), None) for k in keys)))

    def prefixes_for(self, item: Thing) -> list[Gear]:
        named = (each for key in sorted({*self._own, *self._shipped}) for each in self._named(key))
        fitting = (each for each in named if isinstance(each, Gear) and prefixes.fits(each, item))
        return list({each.name: each for each in reversed(list(fitting))}.values())[::-1]

    def _named(self, name: str) -> Iterator[Thing]:
        yield from self._own.get(key := spelled(name), ())
        for each in map(catalogue_shipped.find, self._shipped.get(key, ())):
            assert isinstance(each, Weapon | Gear)
            yield each
        yield from _starters().get(key, ())


@cache
def _shipped(edition: str) -> dict[str, list[str]]:
    ids: dict[str, list[str]] = {}
    for each in catalogue_shipped.as_written(edition).values():
        if isinstance(each, Weapon | Gear):
            ids.setdefault(spelled(each.name), []).append(each.id)
    return ids


@cache
def _starters() -> dict[str, list[Thing]]:
    listed = resource("catalogues", "mythlight.json").read_bytes()
    entries = decode(listed, type=list[Trait | Spell | Weapon | Gear])
    return {spelled(each.name): [each] for each in entries if isinstance(each, Weapon | Gear)}
