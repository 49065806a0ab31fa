"""The two editions, and what One Shot mode makes of each."""

from dataclasses import replace

from narrator_desk.rules.mythlight.constants import CHALLENGE_SCORES
from narrator_desk.rules.mythlight.editions.edition import Edition, LevelTable, Recovery
from narrator_desk.rules.mythlight.editions.species_and_paths import Origins
from narrator_desk.rules.mythlight.enums import CheckTier, Cover, EditionKey, Feat
from narrator_desk.rules.mythlight.item_enums import GearType

_PARTIAL_COVER = {Cover.FLIMSY: -1, Cover.STURDY: -2, Cover.REINFORCED: -3}
_LAST_LAYERS = "Trait", "Item or spell", "Condition or hazard"

APRIL = Edition(
    key=EditionKey.APRIL,
    origins=Origins(EditionKey.APRIL),
    levels=LevelTable(
        health=(1,) * 12,
        mana=(1, 1, 2) * 4,
        trait_points=(2, 2, 2, 1, 1, 2, 1, 1, 2, 1, 1, 2),
        feat_points=(4, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
        spells_unlock_at=(1, 3, 6, 9),
    ),
    armor_base=4,
    slots=(GearType.ARMOR, GearType.SHIELD, GearType.CLOAK),
    spell_cs_base=5,
    mana_feat=None,
    chooses_path=True,
    has_breakpoints=False,
    recovery=Recovery(),
    challenge_scores=CHALLENGE_SCORES,
    cover_penalties=_PARTIAL_COVER,
    effect_layers=("Species or path", *_LAST_LAYERS),
    spells_name_their_bonus=False,
    upcasts_cantrips=True,
    any_spell_is_ritual=False,
    standing_takes_action=False,
    has_grappling=False,
    combat_crafts_take_a_trait=False,
    has_taming=False,
    damage_strikes_final_blows=False,
)

JULY = replace(
    APRIL,
    key=EditionKey.JULY,
    origins=Origins(EditionKey.JULY),
    levels=LevelTable(
        health=(6, 2, 4, 2, 2, 4, 2, 2, 4, 2, 2, 4),
        mana=(1, 1, 2) * 4,
        trait_points=(2,) * 12,
        feat_points=(4, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2),
        spells_unlock_at=(1, 1, 1, 1),
    ),
    slots=(*APRIL.slots, GearType.ARTIFACT),
    spell_cs_base=6,
    mana_feat=Feat.SCHOLARSHIP,
    chooses_path=False,
    has_breakpoints=True,
    recovery=Recovery(short_sleep_heals=False, lifts_fatigue_instead=True, hours_against_fatigue=0),
    effect_layers=("Species", "Breakpoint", *_LAST_LAYERS),
    spells_name_their_bonus=True,
    upcasts_cantrips=False,
    any_spell_is_ritual=True,
    standing_takes_action=True,
    has_grappling=True,
    combat_crafts_take_a_trait=True,
    has_taming=True,
    damage_strikes_final_blows=True,
)


def _with_health(edition: Edition, first: int, later: int) -> Edition:
    return replace(edition, levels=replace(edition.levels, health=(first, *[later] * 11)))


def _one_shot(edition: Edition, most_in_one_attribute: int) -> Edition:
    levels = replace(
        edition.levels, mana=(1,) * 12, trait_points=(3, *[1] * 11), feat_points=(0,) * 12
    )
    tiers = CheckTier.EASY, CheckTier.STANDARD, CheckTier.HARD, CheckTier.IMPOSSIBLE
    return replace(
        edition,
        levels=levels,
        armor_base=6,
        mana_feat=None,
        chooses_path=False,
        has_feats=False,
        attribute_points=4,
        most_in_one_attribute=most_in_one_attribute,
        recovery=Recovery(
            most_hours=None,
            rest_restores_mana=True,
            rest_restores_final_blows=True,
            hours_against_fatigue=edition.recovery.hours_against_fatigue,
        ),
        challenge_scores=dict(zip(tiers, (6, 8, 12, 16), strict=True)),
        cover_penalties=dict.fromkeys((*_PARTIAL_COVER, Cover.HALF), -2),
    )


EDITIONS = {each.key: each for each in (APRIL, JULY)}
BY_THE_RULEBOOK = {APRIL.key: APRIL, JULY.key: _with_health(JULY, 4, 2)}
"""July's rulebook gives less Health than its sheet does."""
ONE_SHOTS = {APRIL.key: _one_shot(APRIL, 4), JULY.key: _one_shot(_with_health(JULY, 6, 2), 2)}
