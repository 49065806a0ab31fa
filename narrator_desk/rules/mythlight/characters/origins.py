"""The species and paths on offer to a new character, each with what it gives."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.creatures import Size
from narrator_desk.model.documents import Documents
from narrator_desk.model.wording import pluralised, signed
from narrator_desk.rules.engine.describe import describe
from narrator_desk.rules.mythlight import catalogue_contents
from narrator_desk.rules.mythlight.catalogue_entries import Origin
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.editions.species_and_paths import (
    ANY_LANGUAGE,
    Species,
)
from narrator_desk.rules.mythlight.enums import Attribute

_USUAL = Species("")


def species(documents: Documents) -> list[Origin]:
    listed = edition_of(documents).origins.species.items()
    return [_described(documents, Origin(id=key, name=each.name)) for key, each in listed]


def paths(documents: Documents) -> list[Origin]:
    listed = edition_of(documents).origins.paths.items()
    return [_described(documents, Origin(id=k, name=p.name, path=True)) for k, p in listed]


def bonuses_text(documents: Documents, origin: Origin) -> str:
    """Its figures, on one line."""
    edition = edition_of(documents)
    if origin.path:
        feats = Counter(edition.origins.paths[origin.id].feats)
        return ", ".join(f"{feat} {signed(n)}" for feat, n in feats.items())
    own = edition.origins.species[origin.id]
    scores = zip(Attribute, own.modifiers, strict=True)
    gains = [f"{attribute} {signed(n)}" for attribute, n in scores if n]
    gains = gains or [pluralised(own.free_points, "more attribute point")]
    if edition.has_feats:
        gains += [f"{signed(n)} in {attribute} feats" for attribute, n in own.feat_points.items()]
        gains += [f"{signed(own.free_feat_points)} in any feats"] if own.free_feat_points else []
    return ", ".join(gains)


def special_rules(documents: Documents, origin: Origin) -> Iterator[str]:
    """What else the desk runs for a species."""
    if origin.path:
        return
    own = edition_of(documents).origins.species[origin.id]
    second = "a language of its choice" if own.language == ANY_LANGUAGE else own.language
    sentences = {
        f"Speaks {' and '.join(filter(None, ('Common', second)))}.": True,
        "Is Small.": own.size is Size.SMALL,
        f"Has Movement {own.movement}.": own.movement != _USUAL.movement,
    }
    yield from (sentence for sentence, holds in sentences.items() if holds)


def trait_lines(documents: Documents, origin: Origin) -> list[tuple[str, str]]:
    """The name of each trait that it grants, and what that does."""
    listed = catalogue_contents.of_edition(documents, origin.edition or edition_of(documents).key)
    traits = catalogue_contents.innate_traits(listed, origin)
    return [
        (e.name, f"{describe(documents, e.rules, reacts=e.reacts)} {e.text}".strip())
        for e in traits
    ]


def _described(documents: Documents, origin: Origin) -> Origin:
    """With the author's words, if they have been imported."""
    sample = Character(name="", species=origin.name, path=origin.name)
    listed = catalogue_contents.of_edition(documents, edition_of(documents).key)
    origins = (each for each in listed if isinstance(each, Origin) and each.path == origin.path)
    found = next((each for each in origins if catalogue_contents.has_origin(sample, each)), origin)
    return replace(origin, text=found.text)
