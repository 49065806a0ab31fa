"""Making a character from its choices, which can be tried again after every choice."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from narrator_desk.model.belongings import Coins
from narrator_desk.model.documents import Document, Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import pluralised, signed
from narrator_desk.rules.mythlight import catalogue_copies, figures
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Points, Weapon
from narrator_desk.rules.mythlight.characters import (
    equipment,
    point_picks,
    points_and_levels,
    prerequisites,
)
from narrator_desk.rules.mythlight.characters.npc_budgets import Budget
from narrator_desk.rules.mythlight.constants import FLUENT
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.editions.species_and_paths import (
    ANY_LANGUAGE,
    CharacterPath,
    Species,
)
from narrator_desk.rules.mythlight.enums import Attribute, Feat, Proficiency
from narrator_desk.rules.mythlight.item_enums import GearType

GOLD_WITH_GEAR, GOLD_ALONE = 5, 30


class CreationChoices(points_and_levels.LevelChoices, frozen=True, kw_only=True, tag="plan"):
    name: str = ""
    level: int = 1
    species: str = "human"
    path: str = "artisan"
    language: str = ""
    """For a species that chooses one."""
    species_feats: tuple[str, ...] = ()
    """Where each of its species' own points goes."""
    points: Mapping[Attribute, int] = {}
    gear: tuple[Weapon | Gear, ...] = ()
    gold: int = GOLD_ALONE

    def chosen_species(self, documents: Documents) -> Species:
        return edition_of(documents).origins.species[self.species]

    def chosen_path(self, documents: Documents) -> CharacterPath:
        edition = edition_of(documents)
        return edition.origins.path_called(self.path if edition.chooses_path else "")

    def species_points(self, documents: Documents) -> list[Points]:
        has_feats = edition_of(documents).has_feats
        return self.chosen_species(documents).offered_points() if has_feats else []

    def attribute_points(self, documents: Documents) -> Budget:
        free = self.chosen_species(documents).free_points
        return Budget(sum(self.points.values()), edition_of(documents).attribute_points + free)

    def feat_points(self, documents: Documents) -> Budget:
        return Budget(len(self.feats), sum(edition_of(documents).levels.feat_points[: self.level]))

    def most_in_one_feat(self, documents: Documents) -> int:
        """Each level that gives feat points can put one of them into it."""
        return sum(map(bool, edition_of(documents).levels.feat_points[: self.level]))


def create(draft: Draft, choices: CreationChoices) -> Character:
    species, path = choices.chosen_species(draft), choices.chosen_path(draft)
    gains = point_picks.gains(choices.species_points(draft), choices.species_feats)
    inborn = {feat: amount for feat, amount in gains.items() if isinstance(feat, Feat)}
    language = choices.language.strip() if species.language == ANY_LANGUAGE else species.language
    modifiers = zip(Attribute, species.modifiers, strict=True)
    character = Character(
        name=choices.name.strip() or "New character",
        level=choices.level,
        edition=edition_of(draft).key,
        species=species.name,
        size=species.size,
        path=path.name,
        attributes={each: choices.points.get(each, 0) + more for each, more in modifiers},
        feats=inborn | Counter(path.feats),
        languages=dict.fromkeys(filter(None, ("Common", language)), FLUENT),
        coins=Coins(gold=choices.gold),
    )
    character = points_and_levels.with_chosen(
        catalogue_copies.with_known_entries(draft, character), choices
    )
    for entry in choices.gear:
        character = equipment.equipped(character, entry)
    _flag_points(draft, choices)
    draft.flag(
        *points_and_levels.problems(draft, character), *equipment.overloaded(draft, character)
    )
    scores = ", ".join(f"{each} {signed(n)}" for each, n in character.attributes.items())
    draft.narrate(
        character, f"begins with {scores}: {points_and_levels.main_figures(draft, character)}"
    )
    return character


def usual_gear(
    documents: Documents, character: Character, entries: Sequence[Document]
) -> tuple[Weapon | Gear, ...]:
    """A weapon and the tools that it is proficient with, and armor, as far as it can carry them."""
    gear = [each for each in entries if isinstance(each, Gear)]
    tools = (each for each in gear if each.sort is GearType.TOOL and not each.simple)
    # The author's lists run from slings to rocket tubes, so the plain starters are proposed.
    plain = [each for each in entries if isinstance(each, Weapon | Gear) and not each.basis]
    armor = (each for each in plain if isinstance(each, Gear) and each.sort is GearType.ARMOR)
    wanted = (
        _best_weapon(documents, character, (each for each in plain if isinstance(each, Weapon))),
        _best_armor(documents, character, armor),
        *(each for each in tools if prerequisites.can_handle(character, each)),
    )
    packed: list[Weapon | Gear] = []
    room: float = figures.encumbrance_limit(documents, character).value
    for entry in filter(None, wanted):
        if not packed or entry.weight <= room:
            packed.append(entry)
            room -= entry.weight
    return tuple(packed)


def _best_weapon(
    documents: Documents, character: Character, weapons: Iterable[Weapon]
) -> Weapon | None:
    """Of the kind with most points, the heavier if two tie. With no points, a light melee one."""
    trained, kinds = character.proficiencies, tuple(Proficiency)
    best = max(trained, key=lambda each: (trained[each], kinds.index(each) % 3), default=kinds[0])
    if not edition_of(documents).has_feats:
        best = _kind_by_attributes(documents, character)
    return next((each for each in weapons if each.proficiency is best), None)


def _kind_by_attributes(documents: Documents, character: Character) -> Proficiency:
    """For the attribute that it attacks best with, and light if it can carry no more."""
    body, skill = (character.attributes.get(each, 0) for each in (Attribute.BODY, Attribute.SKILL))
    heft = "medium" if figures.encumbrance_limit(documents, character).value > 1 else "light"
    return Proficiency(f"{heft} {'finesse' if skill > body else 'melee'}")


def _best_armor(documents: Documents, character: Character, suits: Iterable[Gear]) -> Gear | None:
    """Light or medium, and with no penalty if there is such."""
    fortitude = figures.feat(documents, character, Feat.FORTITUDE).value
    fitting = (each for each in suits if each.fortitude <= fortitude and each.weight <= 2)
    return max(fitting, key=lambda each: (not each.rules, each.armor), default=None)


def _flag_points(draft: Draft, choices: CreationChoices) -> None:
    """The cap of 2 is on the points bought. A Human's free points come on top of it."""
    points_and_levels.flag_spending(draft, choices.attribute_points(draft), "attribute")
    points_and_levels.flag_spending(draft, choices.feat_points(draft), "feat")
    if max(Counter(choices.feats).values(), default=0) > (most := choices.most_in_one_feat(draft)):
        draft.flag(f"At level {choices.level}, a feat takes at most {pluralised(most, 'point')}.")
    free, most = choices.chosen_species(draft).free_points, edition_of(draft).most_in_one_attribute
    if sum(max(points - most, 0) for points in choices.points.values()) > free:
        draft.flag(f"An attribute takes at most {most + free} points, before species.")
