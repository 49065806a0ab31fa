"""The glyphs and colours that stand for creatures and conditions, and the words that hint them."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

import msgspec
from msgspec import Struct

from narrator_desk.model.effects import Status
from narrator_desk.resource_paths import resource

COLOURS = "blue", "green", "gold", "purple", "teal", "orange", "pink", "red", "grey"
_ARTICLE = re.compile(r"^(an?|the) ", re.IGNORECASE)


class Face(Struct, frozen=True):
    """What is drawn for a creature with no portrait, or for a condition."""

    icon: str
    """Its name in the icon package, or a letter or two."""
    colour: str


class Glyph(Face, frozen=True):
    key: str
    words: tuple[str, ...]


@cache
def glyphs() -> Mapping[str, Glyph]:
    """Where a name has words of two, the earlier wins: a Skeleton Archer is a skull."""
    listed = msgspec.json.decode(resource("tokens", "glyphs.json").read_bytes(), type=list[Glyph])
    return {each.key: each for each in listed}


@lru_cache(maxsize=1024)
def guess(name: str) -> Glyph | None:
    """By whole words, singular or plural."""
    words = set(re.findall(r"[^\W\d_]+", name.casefold()))
    words |= {word.removesuffix(ending) for word in words for ending in ("s", "es")}
    return next((each for each in glyphs().values() if not words.isdisjoint(each.words)), None)


def lettered(name: str) -> Face:
    """For a name that suggests no glyph, so that Maud is still told from Edric."""
    letter = next(filter(str.isalpha, _ARTICLE.sub("", name.strip())), "")
    return Face(letter.upper()[:1] or glyphs()["person"].icon, "red")


def status_face(status: Status) -> Face:
    """A tag, or a condition of the narrator's own, goes by its first letter."""
    known = _condition_faces().get(status.condition or "")
    return known or Face(status.name.strip()[:1].upper()[:1], "grey")


@cache
def _condition_faces() -> Mapping[str, Face]:
    stored = resource("tokens", "conditions.json").read_bytes()
    return msgspec.json.decode(stored, type=dict[str, Face])
