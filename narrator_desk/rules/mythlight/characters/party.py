"""Characters begun from a species and a level, and what those leave to choose."""

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import scratch
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.mythlight.characters import creation, points_and_levels, spell_limits
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.in_use import edition_of, path_of, species_of
from narrator_desk.rules.mythlight.editions.published import EDITIONS
from narrator_desk.rules.mythlight.enums import EditionKey, Stat

kind_word = "Species"


def kinds(edition: str) -> dict[str, str]:
    return {each.name: key for key, each in EDITIONS[EditionKey(edition)].origins.species.items()}


def highest_level(edition: str) -> int:
    return EDITIONS[EditionKey(edition)].levels.highest


def begin(documents: Documents, name: str, kind: str, level: int, health: int | None) -> Character:
    choices = creation.CreationChoices(name=name, level=level, species=kind, path="")
    made = creation.create(scratch(documents), choices)
    return replace(made, stated={Stat.HEALTH: health}) if health else made


def to_choose(documents: Documents, character: Creature) -> list[str]:
    assert isinstance(character, Character)
    edition, species = edition_of(documents, character), species_of(character)
    bought = sum(character.attributes.values()) - sum(species.modifiers)
    spells = spell_limits.budgets(documents, character)
    left = {
        "attribute point": edition.attribute_points + species.free_points - bought,
        "feat point": _feat_points_left(documents, character) if edition.has_feats else 0,
        "trait point": points_and_levels.trait_points(documents, character).left,
        **{sort.removesuffix("s"): budget.left for sort, budget in spells.items()},
    }
    lacks = {
        "a species": not character.species,
        "a path": edition.chooses_path and not character.path,
        **{pluralised(count, what): count > 0 for what, count in left.items()},
        "a weapon": not (character.weapons or character.spells),
    }
    return [what for what, is_lacking in lacks.items() if is_lacking]


def _feat_points_left(documents: Documents, character: Character) -> int:
    """With those that its species lets it place."""
    inborn = sum(each.count for each in species_of(character).offered_points())
    placed = sum(character.feats.values()) - len(path_of(character).feats)
    return points_and_levels.feat_points(documents, character).allowed + inborn - placed


def columns(character: Creature) -> dict[str, str]:
    return {}
