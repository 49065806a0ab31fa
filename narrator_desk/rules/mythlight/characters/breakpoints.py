"""July's paths, which follow from the traits that a character has, and their Breakpoints.

What a Breakpoint gives is held among the traits: its power, or else its alternative.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from narrator_desk.model.documents import Id, TagsAndFlags
from narrator_desk.model.rule_language.rules import Modify, always
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.rules.mythlight.characters import point_picks
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import EditionKey, Layer

_ALTERNATIVE = "-alternative"
"""What an alternative's id has after that of its Breakpoint."""


def invested(character: Character) -> dict[str, int]:
    """The points in each path, from the most."""
    points: Counter[str] = Counter()
    for trait in character.traits:
        points.update(dict.fromkeys(trait.paths if trait.cost else (), trait.cost))
    return dict(points.most_common())


def of_path(character: Character, path: str) -> list[Trait]:
    """Reached or not, from the first."""
    every = _shipped(character.edition).values()
    own = (each for each in every if path in each.paths and not each.id.endswith(_ALTERNATIVE))
    return sorted(own, key=lambda each: each.investment)


def reached(character: Character) -> list[Trait]:
    paths = invested(character).items()
    return [e for path, points in paths for e in of_path(character, path) if e.investment <= points]


def alternative(character: Character, power: Trait) -> Trait:
    """As an entry. Where it is points, it has those that the character has picked so far."""
    id = power.id + _ALTERNATIVE
    if not power.instead and (written := _shipped(character.edition).get(id)):
        return written
    gains = point_picks.gains(power.instead, character.breakpoints.get(power.id, ()))
    steps = [Modify(score.value, amount) for score, amount in gains.items()]
    return Trait(
        id=id,
        name=f"{power.name}, alternative",
        cost=0,
        layer=Layer.PATH,
        paths=power.paths,
        investment=power.investment,
        rules=(always(*steps),) if steps else (),
    )


def with_choice(character: Character, id: Id, picked: Sequence[str] | None) -> Character:
    """With `None` it takes the power, and otherwise the alternative."""
    choices = {key: each for key, each in character.breakpoints.items() if key != id}
    choices |= {} if picked is None else {id: tuple(picked)}
    return with_breakpoints(replace(character, breakpoints=choices))


def with_breakpoints(character: Character, before: Character | None = None) -> Character:
    """Holding what it has reached, and no longer what it had reached `before` and now has not.

    One that the narrator has simply given it stays.
    """
    wanted = {each.id: _gift(character, each) for each in reached(character)}
    lost = {each.id for each in reached(before)} - wanted.keys() if before else set()
    traits = []
    for held in character.traits:
        id = held.id.removesuffix(_ALTERNATIVE)
        if gift := wanted.pop(id, None):
            # A copy may have been edited, but one that is made of picks must follow them.
            is_kept = held.id == gift.id and gift.id in _shipped(character.edition)
            traits.append(held if is_kept else gift)
        elif id not in lost:
            traits.append(held)
    return replace(character, traits=(*traits, *wanted.values()))


def unfinished(character: Character) -> Iterator[str]:
    for each in reached(character):
        picked = character.breakpoints.get(each.id)
        if picked is not None and point_picks.unchosen(each.instead, picked):
            yield f"{each.name} has points that are not yet placed."


def _gift(character: Character, power: Trait) -> Trait:
    gift = alternative(character, power) if power.id in character.breakpoints else power
    return replace(gift, filing=TagsAndFlags())


@cache
def _shipped(edition: EditionKey) -> dict[Id, Trait]:
    entries = catalogue_shipped.entries(edition.value)
    return {each.id: each for each in entries if isinstance(each, Trait) and each.investment}
