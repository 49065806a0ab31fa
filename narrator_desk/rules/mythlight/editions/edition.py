"""All that one edition of Mythlight says otherwise than another."""

from collections.abc import Mapping
from dataclasses import dataclass

from narrator_desk.rules.mythlight.editions.species_and_paths import Origins
from narrator_desk.rules.mythlight.enums import CheckTier, Cover, EditionKey, Feat
from narrator_desk.rules.mythlight.item_enums import GearType


@dataclass(frozen=True, kw_only=True)
class LevelTable:
    """What each level adds, from the first. Any level beyond the table adds only Health."""

    health: tuple[int, ...]
    """Besides Brawn, which every level adds."""
    mana: tuple[int, ...]
    trait_points: tuple[int, ...]
    feat_points: tuple[int, ...]
    spells_unlock_at: tuple[int, int, int, int]
    """The level from which spells of each level can be cast."""

    @property
    def highest(self) -> int:
        return len(self.health)

    def health_at(self, level: int) -> int:
        return sum(self.health[:level]) + max(level - self.highest, 0) * min(self.health)

    def mana_at(self, level: int) -> int:
        return sum(self.mana[: max(level, 1)])


@dataclass(frozen=True, kw_only=True)
class Recovery:
    """What rest and sleep do."""

    most_hours: int | None = 4
    """Those of a rest that heal."""
    rest_restores_mana: bool = False
    """Half of it."""
    rest_restores_final_blows: bool = False
    short_sleep_heals: bool = True
    """As a rest of that length would."""
    lifts_fatigue_instead: bool = False
    """Whether a full sleep lifts Fatigue in the place of restoring, and not as well."""
    hours_against_fatigue: int = 6
    """The least sleep that makes a night no sleepless one."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Edition:
    key: EditionKey
    origins: Origins

    # A character's own edition settles these.
    levels: LevelTable
    armor_base: int
    slots: tuple[GearType, ...]
    spell_cs_base: int
    mana_feat: Feat | None
    """The one that adds to the pool."""
    spells_name_their_bonus: bool
    """Otherwise all that deal damage gain it."""
    upcasts_cantrips: bool
    chooses_path: bool
    has_breakpoints: bool
    has_feats: bool = True
    """Without them, a feat is its attribute, and so is a weapon proficiency."""
    attribute_points: int = 3
    most_in_one_attribute: int = 2

    # The campaign's settles these.
    recovery: Recovery
    challenge_scores: Mapping[CheckTier, int]
    cover_penalties: Mapping[Cover, int]
    """Half cover gives Disadvantage, unless it is here."""
    effect_layers: tuple[str, ...]
    any_spell_is_ritual: bool
    standing_takes_action: bool
    """Instead of half a Move."""
    has_grappling: bool
    combat_crafts_take_a_trait: bool
    """To be made in one Action."""
    has_taming: bool
    """By repeated checks, and not just the narrator's word."""
    damage_strikes_final_blows: bool
    """Whether any damage to the unconscious counts as one."""
