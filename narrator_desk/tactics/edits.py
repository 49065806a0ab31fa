"""What the narrator can change of how a fight is played."""

from collections.abc import Iterable

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.temperaments import EnemySkill, Temperament

FARTHEST_APART = 60


def set_temperament(draft: Draft, creatures: Iterable[Id], temperament: Temperament | None) -> None:
    """With none, each goes back to that of its role."""
    for id in creatures:
        draft.put(replace(draft.get(id, Creature), temperament=temperament))


def set_enemy_skill(draft: Draft, encounter: Id, skill: EnemySkill) -> None:
    draft.put(replace(draft.get(encounter, Encounter), enemy_skill=skill))


def set_apart(draft: Draft, encounter: Id, tiles: int) -> None:
    """With 0, the sides start one move apart."""
    apart = min(max(tiles, 0), FARTHEST_APART)
    draft.put(replace(draft.get(encounter, Encounter), apart=apart))
