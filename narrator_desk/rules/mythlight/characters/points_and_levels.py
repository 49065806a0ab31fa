"""What a character chooses with its points, when it is made and at each new level."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id, Value
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.mythlight import catalogue_copies, figures
from narrator_desk.rules.mythlight.catalogue_entries import Spell, Trait
from narrator_desk.rules.mythlight.characters import equipment, prerequisites, spell_limits
from narrator_desk.rules.mythlight.characters.npc_budgets import Budget
from narrator_desk.rules.mythlight.documents import BLANK_CAMPAIGN, Character
from narrator_desk.rules.mythlight.editions.in_use import path_of
from narrator_desk.rules.mythlight.editions.published import APRIL
from narrator_desk.rules.mythlight.enums import Feat, Layer, Proficiency, Stat

K = TypeVar("K")

TRAIT_POINTS, FEAT_POINTS = APRIL.levels.trait_points, APRIL.levels.feat_points
HIGHEST_LEVEL = len(TRAIT_POINTS)


class LevelChoices(Value, frozen=True, kw_only=True):
    """What is added to a character."""

    feats: tuple[Feat, ...] = ()
    proficiencies: Mapping[Proficiency, int] = {}
    traits: tuple[Trait, ...] = ()
    spells: tuple[Spell, ...] = ()


class LevelUpChoices(LevelChoices, frozen=True, kw_only=True, tag="advance"):
    health: int = 1
    """What the level adds to a Health that is stated, and so follows no formula."""


def trait_points(character: Character) -> Budget:
    available = (trait.cost for trait in character.traits if trait.layer is not Layer.PATH)
    return Budget(sum(available), _allowed(character, Stat.TRAIT_POINTS, TRAIT_POINTS))


def feat_points(character: Character) -> Budget:
    """The two that a path gives are among a character's points, and are not counted."""
    spent = sum(character.feats.values()) - len(path_of(character).feats)
    return Budget(max(spent, 0), _allowed(character, Stat.FEAT_POINTS, FEAT_POINTS))


def feat_points_due(character: Character) -> int:
    """At its next level. A sheet whose totals are above the table's loses none by that."""
    return max(feat_points(character).left, 0) + sum(FEAT_POINTS[character.level :][:1])


def overspent(character: Character) -> list[str]:
    points = trait_points(character)
    problem = f"{character.name} has spent {points.used} of {points.allowed} trait points."
    return [problem] if points.left < 0 else []


def level_up(draft: Draft, id: Id, advance: LevelUpChoices) -> Character:
    """Only what the new level gives is added, so totals from a sheet stay as they came."""
    before = draft.get(id, Character)
    after = with_chosen(replace(before, level=before.level + 1), advance)
    if stated := before.stated.get(Stat.HEALTH):
        after = replace(after, stated={**before.stated, Stat.HEALTH: stated + advance.health})
    if before.level >= HIGHEST_LEVEL:
        draft.flag(f"{HIGHEST_LEVEL} is the highest level.")
    flag_spending(draft, Budget(len(advance.feats), feat_points_due(before)), "feat")
    known = set(problems(draft, before))
    draft.flag(*(each for each in problems(draft, draft.put(after)) if each not in known))
    draft.narrate(after, f"reaches level {after.level}: {main_figures(draft, after)}")
    unlocked = figures.highest_spell_level(after)
    if figures.has_mana(after) and unlocked > figures.highest_spell_level(before):
        draft.narrate(after, f"unlocks level {unlocked} spells")
    return after


def with_chosen(character: Character, choices: LevelChoices) -> Character:
    feats = _summed(character.feats, Counter(choices.feats))
    trained = _summed(character.proficiencies, choices.proficiencies)
    character = replace(character, feats=feats, proficiencies=trained)
    for entry in (*choices.traits, *choices.spells):
        character = catalogue_copies.with_added(character, entry)
    return character


def flag_spending(draft: Draft, points: Budget, sort: str) -> None:
    if points.left < 0:
        draft.flag(f"{points.used} of {points.allowed} {sort} points are spent.")


def problems(documents: Documents, character: Character) -> Iterator[str]:
    yield from overspent(character)
    yield from spell_limits.over_budget(documents, character)
    yield from prerequisites.problems(documents, character)
    yield from equipment.problems(documents, character)


def on_foot(character: Character) -> Character:
    """With its own Armor and Movement, and not those of what it rides."""
    return replace(character, riding=None)


def main_figures(documents: Documents, character: Character) -> str:
    """Its main figures, for the log."""
    points = trait_points(character)
    summary = (
        f"Health {figures.max_health(documents, character).value}",
        f"Armor {figures.armor(documents, on_foot(character)).value}",
        f"Mana {figures.max_mana(documents, character).value}" * figures.has_mana(character),
        f"{pluralised(points.left, 'trait point')} to spend" * (points.left > 0),
    )
    return ", ".join(filter(None, summary))


def _allowed(character: Character, stat: Stat, by_level: Sequence[int]) -> int:
    return figures.changed(BLANK_CAMPAIGN, character, stat, sum(by_level[: character.level]), None)


def _summed(held: Mapping[K, int], added: Mapping[K, int]) -> dict[K, int]:
    return {**held, **{key: held.get(key, 0) + more for key, more in added.items() if more}}
