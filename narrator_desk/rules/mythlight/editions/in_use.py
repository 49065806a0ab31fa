"""The edition that holds in a campaign, and for one of its creatures."""

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.edition import Edition
from narrator_desk.rules.mythlight.editions.published import BY_THE_RULEBOOK, EDITIONS, ONE_SHOTS
from narrator_desk.rules.mythlight.editions.species_and_paths import CharacterPath, Species
from narrator_desk.rules.mythlight.enums import EditionKey
from narrator_desk.rules.mythlight.house_rules import SHEET_HEALTH

_KEYS: dict[str, EditionKey] = {each: each for each in EditionKey}


def edition_of(documents: Documents, creature: Creature | None = None) -> Edition:
    """A character's figures follow its own. All else, and the rules of play, the campaign's."""
    campaign = documents.campaign
    own = creature.edition if isinstance(creature, Character) else None
    key = own or _KEYS.get(campaign.edition, EditionKey.APRIL)
    if campaign.one_shot:
        return ONE_SHOTS[key]
    by_the_sheet = campaign.house_rules.get(SHEET_HEALTH.key, SHEET_HEALTH.default)
    return (EDITIONS if by_the_sheet else BY_THE_RULEBOOK)[key]


def own_edition(character: Character) -> Edition:
    """For what no setting of a campaign changes."""
    return EDITIONS[character.edition]


def species_of(creature: Creature) -> Species:
    if not isinstance(creature, Character):
        return Species("")
    return own_edition(creature).origins.species_called(creature.species)


def path_of(character: Character) -> CharacterPath:
    return own_edition(character).origins.path_called(character.path)
