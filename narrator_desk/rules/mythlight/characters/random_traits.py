"""Spending trait points by the dice, as the One Shot rules recommend."""

from collections.abc import Sequence

from narrator_desk.dice.rolling import DiceSource
from narrator_desk.model.documents import Documents
from narrator_desk.rules.mythlight import catalogue_copies
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.rules.mythlight.characters import points_and_levels, prerequisites
from narrator_desk.rules.mythlight.documents import Character


def roll(
    documents: Documents, character: Character, traits: Sequence[Trait], throw: DiceSource
) -> tuple[Trait, ...]:
    """One after another, each as likely as any that it could then take, until none is left.

    An expansion's traits come up only when there are no others to roll from.
    """
    traits = [each for each in traits if not each.expansion] or traits
    rolled: list[Trait] = []
    while fitting := _within_reach(documents, character, traits):
        (face,) = throw(1, len(fitting))
        rolled.append(trait := fitting[face - 1])
        traits = [each for each in traits if each is not trait]
        character = catalogue_copies.with_added(character, trait)
    return tuple(rolled)


def _within_reach(
    documents: Documents, character: Character, traits: Sequence[Trait]
) -> list[Trait]:
    left = points_and_levels.trait_points(documents, character).left
    known = {each.name for each in character.traits}
    return [
        each
        for each in traits
        if 0 < each.cost <= left
        and each.name not in known
        and prerequisites.is_on_offer(character, each)
        and not prerequisites.unmet(documents, character, each)
    ]
