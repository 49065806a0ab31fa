"""A character's totals, and how to make one come out at a figure while its formula still flows."""

from collections.abc import Callable

from msgspec.structs import replace

from narrator_desk.model.belongings import Coins
from narrator_desk.model.documents import DocumentIndex, Documents
from narrator_desk.model.figures import Figure, sum_terms
from narrator_desk.rules.mythlight import catalogue_copies, figures
from narrator_desk.rules.mythlight.documents import BLANK_CAMPAIGN, Character
from narrator_desk.rules.mythlight.enums import Feat, Stat

Total = Feat | Stat

_FORMULAS: dict[Stat, Callable[[Documents, Character], Figure]] = {
    Stat.HEALTH: figures.max_health,
    Stat.ARMOR: figures.armor,
    Stat.MANA: figures.max_mana,
    Stat.SPELL_ATTACK: figures.spell_attack,
    Stat.SPELL_DAMAGE: figures.spell_damage,
    Stat.SPELL_CS: figures.spell_cs,
    Stat.ENCUMBRANCE: figures.encumbrance_limit,
}
TOTALS: tuple[Total, ...] = (*Feat, *_FORMULAS)
"""Each depends only on those before it."""


def total(character: Character, which: Total, documents: Documents = BLANK_CAMPAIGN) -> int:
    """As it would stand on a sheet, without the conditions of the moment."""
    return _figure(character, which, documents).value


def figures_now(character: Character) -> dict[Total, Figure]:
    """As hurt as it is, but under no condition. With its Movement, as if it carried nothing."""
    rested = replace(character, statuses=(), riding=None)
    found = {each: _figure_of(rested, each) for each in TOTALS}
    unladen = replace(rested, inventory=(), coins=Coins())
    return found | {Stat.MOVEMENT: figures.movement(_alone(unladen), unladen)}


def with_entries(character: Character) -> Character:
    """With what the desk itself knows of its sheet's names and numbers."""
    return catalogue_copies.with_known_entries(BLANK_CAMPAIGN, character)


def with_total(character: Character, which: Total, wanted: int) -> Character:
    figure = _figure(character, which)
    if figure.value == wanted:
        return character
    short = wanted - sum_terms(figure.name, figure.terms).value
    if isinstance(which, Stat) and which in character.stated:
        stated = {**character.stated, which: character.stated[which] + short}
        return replace(character, stated=stated)
    return with_points(character, which, points(character, which) + short)


def points(character: Character, which: Total) -> int:
    """The part of a total that no formula gives."""
    if isinstance(which, Feat):
        return character.feats.get(which, 0)
    return character.bonuses.get(which, 0)


def with_points(character: Character, which: Total, amount: int) -> Character:
    if isinstance(which, Feat):
        feats = {**character.feats, which: amount}
        return replace(character, feats={feat: n for feat, n in feats.items() if n})
    bonuses = {**character.bonuses, which: amount}
    return replace(character, bonuses={stat: n for stat, n in bonuses.items() if n})


def _figure(character: Character, which: Total, documents: Documents = BLANK_CAMPAIGN) -> Figure:
    return _figure_of(replace(character, statuses=(), wounds=0), which, documents)


def _figure_of(character: Character, which: Total, documents: Documents = BLANK_CAMPAIGN) -> Figure:
    alone = _alone(character, documents)
    if isinstance(which, Feat):
        return figures.feat(alone, character, which)
    return _FORMULAS[which](alone, character)


def _alone(character: Character, documents: Documents = BLANK_CAMPAIGN) -> Documents:
    """Under a campaign's settings, and nothing else of it. Its rules may look it up."""
    if documents is BLANK_CAMPAIGN and not any(each.rules for each in character.powers()):
        return BLANK_CAMPAIGN
    return DocumentIndex(
        [replace(documents.campaign, encounter=None, map=None, party_order=()), character]
    )
