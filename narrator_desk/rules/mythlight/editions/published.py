"""The two editions, and what One Shot mode makes of each."""

from dataclasses import replace

from narrator_desk.rules.mythlight.editions.edition import Edition, LevelTable
from narrator_desk.rules.mythlight.editions.species_and_paths import Origins
from narrator_desk.rules.mythlight.enums import EditionKey, Feat

APRIL = Edition(
    key=EditionKey.APRIL,
    origins=Origins(EditionKey.APRIL),
    levels=LevelTable(
        health=(1,) * 12,
        mana=(1, 1, 2) * 4,
        trait_points=(2, 2, 2, 1, 1, 2, 1, 1, 2, 1, 1, 2),
        feat_points=(4, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
    ),
)

JULY = Edition(
    key=EditionKey.JULY,
    origins=Origins(EditionKey.JULY),
    levels=LevelTable(
        health=(6, 2, 4, 2, 2, 4, 2, 2, 4, 2, 2, 4),
        mana=(1, 1, 2) * 4,
        trait_points=(2,) * 12,
        feat_points=(4, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2),
    ),
    spell_cs_base=6,
    mana_feat=Feat.SCHOLARSHIP,
)


def _with_health(edition: Edition, first: int, later: int) -> Edition:
    return replace(edition, levels=replace(edition.levels, health=(first, *[later] * 11)))


def _one_shot(edition: Edition, most_in_one_attribute: int) -> Edition:
    points = {"mana": (1,) * 12, "trait_points": (3, *[1] * 11), "feat_points": (0,) * 12}
    return replace(
        edition,
        levels=replace(edition.levels, **points),
        armor_base=6,
        mana_feat=None,
        has_feats=False,
        attribute_points=4,
        most_in_one_attribute=most_in_one_attribute,
    )


EDITIONS = {each.key: each for each in (APRIL, JULY)}
BY_THE_RULEBOOK = {APRIL.key: APRIL, JULY.key: _with_health(JULY, 4, 2)}
"""July's rulebook gives less Health than its sheet does."""
ONE_SHOTS = {APRIL.key: _one_shot(APRIL, 4), JULY.key: _one_shot(_with_health(JULY, 6, 2), 2)}
