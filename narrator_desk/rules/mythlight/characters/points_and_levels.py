"""What a character chooses with its points, when it is made and at each new level."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id, Value
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.rule_index import of_path
from narrator_desk.rules.mythlight import catalogue_copies, figures
from narrator_desk.rules.mythlight.catalogue_entries import Spell, Trait
from narrator_desk.rules.mythlight.characters import (
    breakpoints,
    equipment,
    prerequisites,
    spell_limits,
)
from narrator_desk.rules.mythlight.characters.npc_budgets import Budget
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.in_use import edition_of, path_of, species_of
from narrator_desk.rules.mythlight.enums import Feat, Layer, Proficiency, Stat

K = TypeVar("K")


class LevelChoices(Value, frozen=True, kw_only=True):
    """What is added to a character."""

    feats: tuple[Feat, ...] = ()
    proficiencies: Mapping[Proficiency, int] = {}
    traits: tuple[Trait, ...] = ()
    spells: tuple[Spell, ...] = ()
    breakpoints: Mapping[Id, tuple[str, ...]] | None = None
    """In the place of the character's, once any is changed."""


class LevelUpChoices(LevelChoices, frozen=True, kw_only=True, tag="advance"):
    health: int = 1
    """What the level adds to a Health that is stated, and so follows no formula."""


def trait_points(documents: Documents, character: Character) -> Budget:
    """Of the traits that rules could make free, the dearest are."""
    bought = (each for each in character.traits if each.name not in character.studied)
    spent, free = 0, 0
    for trait in sorted(bought, key=lambda each: -each.cost):
        if trait.cost and trait.layer is not Layer.PATH:
            taking = Happening(character.id, facts=frozenset(map(of_path, trait.paths)))
            if free < figures.changed(documents, character, Stat.FREE_TRAITS, 0, taking):
                free += 1
            else:
                spent += figures.changed(documents, character, Stat.TRAIT_COST, trait.cost, taking)
    by_level = edition_of(documents, character).levels.trait_points
    return Budget(spent, _allowed(documents, character, Stat.TRAIT_POINTS, by_level))


def feat_points(documents: Documents, character: Character) -> Budget:
    """Those that a species or a path gives are among a character's points, and are not counted."""
    edition = edition_of(documents, character)
    if not edition.has_feats:
        return Budget(0, 0)
    inborn = sum(each.count for each in species_of(character).offered_points())
    spent = sum(character.feats.values()) - len(path_of(character).feats) - inborn
    allowed = _allowed(documents, character, Stat.FEAT_POINTS, edition.levels.feat_points)
    return Budget(max(spent, 0), allowed)


def feat_points_due(documents: Documents, character: Character) -> int:
    """At its next level. A sheet whose totals are above the table's loses none by that."""
    coming = edition_of(documents, character).levels.feat_points[character.level :][:1]
    return max(feat_points(documents, character).left, 0) + sum(coming)


def overspent(documents: Documents, character: Character) -> list[str]:
    points = trait_points(documents, character)
    problem = f"{character.name} has spent {points.used} of {points.allowed} trait points."
    return [problem] if points.left < 0 else []


def level_up(draft: Draft, id: Id, advance: LevelUpChoices) -> Character:
    """Only what the new level gives is added, so totals from a sheet stay as they came."""
    before = draft.get(id, Character)
    after = with_chosen(replace(before, level=before.level + 1), advance)
    after = catalogue_copies.with_own_breakpoints(draft, after)
    if stated := before.stated.get(Stat.HEALTH):
        after = replace(after, stated={**before.stated, Stat.HEALTH: stated + advance.health})
    if before.level >= (highest := edition_of(draft, before).levels.highest):
        draft.flag(f"{highest} is the highest level.")
    flag_spending(draft, Budget(len(advance.feats), feat_points_due(draft, before)), "feat")
    known = set(problems(draft, before))
    draft.flag(*(each for each in problems(draft, draft.put(after)) if each not in known))
    draft.narrate(after, f"reaches level {after.level}: {main_figures(draft, after)}")
    passed = breakpoints.reached(before)
    for each in (each for each in breakpoints.reached(after) if each not in passed):
        draft.narrate(after, f"reaches {each.name}")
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
    if choices.breakpoints is None:
        return character
    character = breakpoints.with_breakpoints(replace(character, breakpoints=choices.breakpoints))
    return catalogue_copies.with_serials(character)


def flag_spending(draft: Draft, points: Budget, sort: str) -> None:
    if points.left < 0:
        draft.flag(f"{points.used} of {points.allowed} {sort} points are spent.")


def problems(documents: Documents, character: Character) -> Iterator[str]:
    yield from overspent(documents, character)
    yield from breakpoints.unfinished(character)
    yield from spell_limits.over_budget(documents, character)
    yield from prerequisites.problems(documents, character)
    yield from equipment.problems(documents, character)


def on_foot(character: Character) -> Character:
    """With its own Armor and Movement, and not those of what it rides."""
    return replace(character, riding=None)


def main_figures(documents: Documents, character: Character) -> str:
    """Its main figures, for the log."""
    points = trait_points(documents, character)
    summary = (
        f"Health {figures.max_health(documents, character).value}",
        f"Armor {figures.armor(documents, on_foot(character)).value}",
        f"Mana {figures.max_mana(documents, character).value}" * figures.has_mana(character),
        f"{pluralised(points.left, 'trait point')} to spend" * (points.left > 0),
    )
    return ", ".join(filter(None, summary))


def _allowed(
    documents: Documents, character: Character, stat: Stat, by_level: Sequence[int]
) -> int:
    return figures.changed(documents, character, stat, sum(by_level[: character.level]), None)


def _summed(held: Mapping[K, int], added: Mapping[K, int]) -> dict[K, int]:
    return {**held, **{key: held.get(key, 0) + more for key, more in added.items() if more}}
