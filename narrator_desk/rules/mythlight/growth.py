"""Making a character step by step, and raising its level."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from narrator_desk.model.belongings import Coins
from narrator_desk.model.documents import Document, Id, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Did, who
from narrator_desk.model.figures import counted, signed
from narrator_desk.rules.mythlight import equipment, figures, stock
from narrator_desk.rules.mythlight.budgets import Budget
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.entries import Gear, Spell, Trait, Weapon
from narrator_desk.rules.mythlight.species import ANY_LANGUAGE, PATHS, SPECIES, Species, path_name
from narrator_desk.rules.mythlight.words import (
    FLUENT,
    Attribute,
    Feat,
    Layer,
    Proficiency,
    Sort,
    Stat,
)

TRAIT_POINTS = (2, 2, 2, 1, 1, 2, 1, 1, 2, 1, 1, 2)
FEAT_POINTS = (4, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1)
HIGHEST_LEVEL = len(TRAIT_POINTS)
_ATTRIBUTE_POINTS, _MOST_IN_ONE = 3, 2
_NONE, _GEAR, _FUNDS = "None", "Gear", "Funds"


def trait_points(character: Character) -> Budget:
    bought = (trait.cost for trait in character.traits if trait.layer is not Layer.PATH)
    return Budget(sum(bought), sum(TRAIT_POINTS[: character.level]))


def feat_points(character: Character) -> Budget:
    """The two that a path gives are among a character's points, and are not counted."""
    granted = len(PATHS.get(path_name(character.path), ()))
    return Budget(
        max(sum(character.feats.values()) - granted, 0), sum(FEAT_POINTS[: character.level])
    )


def overspent(character: Character) -> list[str]:
    points = trait_points(character)
    fault = f"{character.name} has spent {points.used} of {points.allowed} trait points."
    return [fault] if points.used > points.allowed else []


def create(draft: Draft, starters: Sequence[Document]) -> Character:
    """Ask for a level 1 character. `starters` are the entries that come with the desk."""
    ask, entries = draft.ask, _entries(draft, starters)
    name = ask.words("Name").strip() or "New character"
    species = SPECIES[
        ask.pick("Species", [each.name for each in SPECIES.values()], "Human").casefold()
    ]
    path = ask.pick("Path", tuple(PATHS), "Veteran")
    character = Character(
        name=name,
        species=species.name,
        size=species.size,
        path=path,
        attributes=_attributes(draft, species),
        feats=dict(Counter((*_starting_feats(draft), *PATHS[path]))),
        languages=_languages(draft, species),
    )
    character = _with_traits(draft, stock.resolved(draft, character), entries)
    character = _outfitted(draft, _with_spells(draft, character, entries), entries)
    for fault in equipment.faults(draft, character):
        draft.flag(fault)
    scores = ", ".join(f"{each} {signed(n)}" for each, n in character.attributes.items())
    draft.tell(Did(who(character), f"begins with {scores}: {_figures(draft, character)}"))
    return character


def level_up(draft: Draft, id: Id, starters: Sequence[Document]) -> None:
    """Only what the new level gives is added, so totals from a sheet stay as they came."""
    before, entries = draft.get(id, Character), _entries(draft, starters)
    character = replace(before, level=before.level + 1)
    if before.level >= HIGHEST_LEVEL:
        draft.flag(f"{HIGHEST_LEVEL} is the highest level.")
    elif FEAT_POINTS[before.level]:
        feat = draft.ask.pick("Feat point", tuple(Feat), Feat.MIGHT)
        character = replace(character, feats={**before.feats, feat: before.feats.get(feat, 0) + 1})
    if Stat.HEALTH in before.stated:
        health = draft.ask.amount("Health", before.stated[Stat.HEALTH] + 1, low=1, high=9999)
        character = replace(character, stated={**before.stated, Stat.HEALTH: health})
    character = _with_spells(draft, _with_traits(draft, character, entries), entries)
    draft.put(character)
    draft.tell(
        Did(who(character), f"reaches level {character.level}: {_figures(draft, character)}")
    )
    if (unlocked := figures.highest_spell_level(character)) > figures.highest_spell_level(
        before
    ) and figures.has_mana(character):
        draft.tell(Did(who(character), f"unlocks level {unlocked} spells"))


def _entries(draft: Draft, starters: Sequence[Document]) -> list[Document]:
    own = (each for kind in (Trait, Spell, Weapon, Gear) for each in draft.all(kind))
    return by_name([*own, *(each for each in starters if not draft.lookup(each.id))])


def _attributes(draft: Draft, species: Species) -> dict[Attribute, int]:
    """The cap of 2 is on the points bought. A Human's free points come on top of it."""
    allowed = _ATTRIBUTE_POINTS + species.free_points
    even = [allowed // 3] * 3 + [0]
    most = _MOST_IN_ONE + species.free_points
    bought = [
        draft.ask.amount(f"{each} points", n, 0, 9) for each, n in zip(Attribute, even, strict=True)
    ]
    if sum(bought) != allowed:
        draft.flag(f"{sum(bought)} of {allowed} attribute points are spent.")
    if sum(max(points - _MOST_IN_ONE, 0) for points in bought) > species.free_points:
        draft.flag(f"An attribute takes at most {most} points, before species.")
    return {a: n + more for a, n, more in zip(Attribute, bought, species.modifiers, strict=True)}


def _starting_feats(draft: Draft) -> list[Feat]:
    usual = Feat.MIGHT, Feat.BRAWN, Feat.REFLEX, Feat.AWARENESS
    feats = [
        draft.ask.pick(f"Feat {n}", tuple(Feat), each) for n, each in enumerate(usual, start=1)
    ]
    if len(set(feats)) < len(feats):
        draft.flag("The four starting feat points go to four different feats.")
    return feats


def _languages(draft: Draft, species: Species) -> dict[str, int]:
    own = species.language
    if own == ANY_LANGUAGE:
        known = sorted({each.language for each in SPECIES.values()} - {"", ANY_LANGUAGE})
        own = draft.ask.words("Second language", suggestions=known).strip()
    return dict.fromkeys(filter(None, ("Common", own)), FLUENT)


def _with_traits(draft: Draft, character: Character, entries: Sequence[Document]) -> Character:
    """One more is offered for as long as there are points to spend."""
    offered = _named(each for each in entries if isinstance(each, Trait) and each.cost)
    while (points := trait_points(character)).used < points.allowed:
        held = {trait.name for trait in character.traits}
        left = {name: each for name, each in offered.items() if name not in held}
        typed = draft.ask.words("Trait", suggestions=tuple(left)).strip()
        if not typed or typed in held:
            break
        character = stock.with_added(character, left.get(typed) or Trait(name=typed))
    for fault in overspent(character):
        draft.flag(fault)
    return character


def _with_spells(draft: Draft, character: Character, entries: Sequence[Document]) -> Character:
    highest = figures.highest_spell_level(character)
    offered = _named(each for each in entries if isinstance(each, Spell) and each.level <= highest)
    while figures.has_mana(character):
        held = {spell.name for spell in character.spells}
        left = {name: each for name, each in offered.items() if name not in held}
        spell = left.get(draft.ask.words("Spell", suggestions=tuple(left)).strip())
        if not spell:
            break
        character = stock.with_added(character, spell)
    return character


def _outfitted(draft: Draft, character: Character, entries: Sequence[Document]) -> Character:
    """Funds to shop with, or armor, a weapon that it is proficient with, and modest funds."""
    geared = draft.ask.pick("Starts with", (_GEAR, _FUNDS), _GEAR) == _GEAR
    weapons = _named(each for each in entries if isinstance(each, Weapon)) if geared else {}
    suits = _named(each for each in entries if isinstance(each, Gear) and each.sort is Sort.ARMOR)
    light = (name for name, each in weapons.items() if each.proficiency is Proficiency.LIGHT_MELEE)
    weapon = (
        weapons.get(draft.ask.pick("Weapon", (_NONE, *weapons), next(light, _NONE)))
        if geared
        else None
    )
    if weapon:
        trained = _up_to(weapon.proficiency) if weapon.proficiency else {}
        character = stock.with_added(replace(character, proficiencies=trained), weapon)
    lightest = min(suits, key=lambda name: suits[name].fortitude, default=_NONE)
    if geared and (suit := suits.get(draft.ask.pick("Armor", (_NONE, *suits), lightest))):
        character = equipment.wearing(character, stock.copy_of(suit))
    return replace(
        character, coins=Coins(gold=draft.ask.amount("Gold", 5 if geared else 30, high=99_999))
    )


def _up_to(proficiency: Proficiency) -> Mapping[Proficiency, int]:
    """A point in it, and in each lighter kind that it needs."""
    kinds = tuple(Proficiency)
    place = kinds.index(proficiency)
    return dict.fromkeys(kinds[place - place % 3 : place + 1], 1)


def _named(entries: Iterable[stock.E]) -> dict[str, stock.E]:
    return {each.name: each for each in entries}


def _figures(draft: Draft, character: Character) -> str:
    points = trait_points(character)
    told = (
        f"Health {figures.max_health(draft, character).value}",
        f"Armor {figures.armor(draft, character).value}",
        f"Mana {figures.max_mana(draft, character).value}" * figures.has_mana(character),
        f"{counted(points.allowed - points.used, 'trait point')} to spend"
        * (points.used < points.allowed),
    )
    return ", ".join(filter(None, told))
