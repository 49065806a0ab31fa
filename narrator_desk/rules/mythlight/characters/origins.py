"""The species and paths on offer to a new character, each with what it gives."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.creatures import Size
from narrator_desk.model.documents import Documents, by_name
from narrator_desk.model.wording import signed
from narrator_desk.rules.engine.describe import describe
from narrator_desk.rules.mythlight import catalogue_copies
from narrator_desk.rules.mythlight.catalogue_entries import Origin
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.published import APRIL
from narrator_desk.rules.mythlight.editions.species_and_paths import (
    ANY_LANGUAGE,
    Species,
)
from narrator_desk.rules.mythlight.enums import Attribute

SPECIES, PATHS = APRIL.origins.species, APRIL.origins.paths
_USUAL = Species("")


def species(documents: Documents) -> list[Origin]:
    return [_described(documents, Origin(id=key, name=each.name)) for key, each in SPECIES.items()]


def paths(documents: Documents) -> list[Origin]:
    return [_described(documents, Origin(id=k, name=p.name, path=True)) for k, p in PATHS.items()]


def bonuses_text(origin: Origin) -> str:
    """Its figures, on one line."""
    if origin.path:
        feats = Counter(PATHS[origin.id].feats)
        return ", ".join(f"{feat} {signed(n)}" for feat, n in feats.items())
    own = SPECIES[origin.id]
    scores = zip(Attribute, own.modifiers, strict=True)
    modifiers = ", ".join(f"{attribute} {signed(n)}" for attribute, n in scores if n)
    return modifiers or f"{own.free_points} more attribute points"


def special_rules(documents: Documents, origin: Origin) -> Iterator[str]:
    """What else the desk runs for a species."""
    if origin.path:
        return
    own = SPECIES[origin.id]
    second = "a language of its choice" if own.language == ANY_LANGUAGE else own.language
    sentences = {
        f"Speaks {' and '.join(filter(None, ('Common', second)))}.": True,
        "Is Small.": own.size is Size.SMALL,
        f"Has Movement {own.movement}.": own.movement != _USUAL.movement,
    }
    yield from (sentence for sentence, holds in sentences.items() if holds)
    yield from describe(documents, own.rules).splitlines()


def _described(documents: Documents, origin: Origin) -> Origin:
    """With a catalogue's words and traits, if one has been imported."""
    sample = Character(name="", species=origin.id, path=origin.id)
    origins = by_name(documents.all(Origin))
    listed = (each for each in origins if catalogue_copies.has_origin(sample, each))
    found = max(listed, key=lambda each: len(each.traits), default=origin)
    return replace(origin, text=found.text, traits=found.traits)
