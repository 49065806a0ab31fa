"""What the rulebook suggests that an NPC has. Budgets guide, and never block."""

from msgspec import Struct

from narrator_desk.model.documents import Documents
from narrator_desk.model.figures import half
from narrator_desk.model.npc_ranks import Rank
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.documents import Npc

_ATTRIBUTE_POINTS = {Rank.MINION: 2, Rank.STANDARD: 4, Rank.BOSS: 6}


class Budget(Struct, frozen=True):
    used: int
    allowed: int

    @property
    def left(self) -> int:
        return self.allowed - self.used


def attribute_points(npc: Npc) -> Budget:
    return Budget(sum(npc.attributes.values()), _ATTRIBUTE_POINTS[npc.rank])


def trait_points(documents: Documents, npc: Npc) -> Budget:
    return Budget(sum(trait.cost for trait in npc.traits), _half_health(documents, npc))


def spells(documents: Documents, npc: Npc) -> Budget:
    return Budget(len(npc.spells), _half_health(documents, npc))


def _half_health(documents: Documents, npc: Npc) -> int:
    return half(figures.max_health(documents, npc).value)
