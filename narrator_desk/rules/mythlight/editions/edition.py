"""All that one edition of Mythlight says otherwise than another."""

from dataclasses import dataclass

from narrator_desk.rules.mythlight.editions.species_and_paths import Origins
from narrator_desk.rules.mythlight.enums import EditionKey, Feat


@dataclass(frozen=True, kw_only=True)
class LevelTable:
    """What each level adds, from the first. Any level beyond the table adds only Health."""

    health: tuple[int, ...]
    """Besides Brawn, which every level adds."""
    mana: tuple[int, ...]
    trait_points: tuple[int, ...]
    feat_points: tuple[int, ...]

    @property
    def highest(self) -> int:
        return len(self.health)

    def health_at(self, level: int) -> int:
        return sum(self.health[:level]) + max(level - self.highest, 0) * min(self.health)

    def mana_at(self, level: int) -> int:
        return sum(self.mana[: max(level, 1)])


@dataclass(frozen=True, kw_only=True, eq=False)
class Edition:
    key: EditionKey
    origins: Origins
    levels: LevelTable
    armor_base: int = 4
    spell_cs_base: int = 5
    mana_feat: Feat | None = None
    """The one that adds to the pool."""
    has_feats: bool = True
    """Without them, a feat is its attribute."""
    attribute_points: int = 3
    most_in_one_attribute: int = 2
