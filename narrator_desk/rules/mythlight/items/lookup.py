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
from narrator_desk.rules.mythlight.enums import EditionKey
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.rules.mythlight.items import prefixes

_NOT_CARRIED = GearType.RECIPE, GearType.MODIFICATION, *ADDED_TO_ITEMS
_MOST_WORDS = 12


def is_carried(entry: object) -> TypeGuard[Thing]:
    return isinstance(entry, Weapon) or (isinstance(entry, Gear) and entry.sort not in _NOT_CARRIED)


def spelled(name: str) -> str:
    """The author's lists write a name with either kind of dash."""
    return catalogue_shipped.match_key(name).replace("–", "-")


class Lookup:
    """The campaign's own come first, then the edition's, the starters and the other edition's."""

    def __init__(self, documents: Documents, creature: Creature | None = None) -> None:
        edition = edition_of(documents, creature).key
        self._edition, self._others = edition, [each for each in EditionKey if each is not edition]
        self._own: dict[str, list[Thing]] = {}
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
        keys = sorted({*self._own, *_shipped(self._edition), *_starters()})
        return list(filter(None, (next(filter(is_carried, self._named(k)), None) for k in keys)))

    def _named(self, name: str) -> Iterator[Thing]:
        yield from self._own.get(key := spelled(name), ())
        yield from _of_edition(self._edition, key)
        yield from _starters().get(key, ())
        for edition in self._others:
            yield from _of_edition(edition, key)


def _of_edition(edition: EditionKey, key: str) -> Iterator[Thing]:
    found = map(catalogue_shipped.find, _shipped(edition).get(key, ()))
    return (each for each in found if isinstance(each, Weapon | Gear))


@cache
def _shipped(edition: str) -> dict[str, list[str]]:
    ids: dict[str, list[str]] = {}
    for id, name in catalogue_shipped.names(edition).items():
        ids.setdefault(spelled(name), []).append(id)
    return ids


@cache
def _starters() -> dict[str, list[Thing]]:
    listed = resource("catalogues", "mythlight.json").read_bytes()
    entries = decode(listed, type=list[Trait | Spell | Weapon | Gear])
    return {spelled(each.name): [each] for each in entries if isinstance(each, Weapon | Gear)}
