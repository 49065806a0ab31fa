"""Tactics for a game in which a creature's first action is its attack."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.events import OutcomeApplied
from narrator_desk.model.figures import Term
from narrator_desk.model.questions import Faces, RollTarget
from narrator_desk.rules.plain.creatures import Combatant
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.simulation_state import SimulationState
from narrator_desk.rules.tactics import AttackResult


class Tactics:
    description: Sequence[str] = ("Each creature attacks one foe, and does nothing else.",)
    resource_name = "Uses"

    def take_turn(self, draft: Draft, battle: SimulationState) -> None:
        id = draft.get(battle.encounter, Encounter).active
        if id and battle.refresh() and battle.health.get(id):
            system_of(draft).actions.offered(draft, id, battle.foes(id)[:1])[0].edit(draft)

    def unused_abilities(self, documents: Documents, id: Id) -> Sequence[str]:
        return ()

    def must_be_beaten(self, documents: Documents, id: Id) -> bool:
        return True

    def health(self, documents: Documents, id: Id) -> int:
        return system_of(documents).creatures.vitals(documents, id).health

    def resource_spent(self, documents: Documents, id: Id) -> int:
        return 0

    def set_health(self, draft: Draft, id: Id, health: int) -> None:
        draft.put(replace(draft.get(id, Combatant), health=health))

    def rulebook_health(self, documents: Documents, encounter: Id, id: Id) -> Term:
        return Term("base", "for any creature", type(documents.get(id, Combatant))(name="").health)

    def roll_key(
        self, documents: Documents, actor: Id, faces: Faces, roll_target: RollTarget
    ) -> Hashable:
        return faces

    def see_through(self, draft: Draft) -> None:
        """Every attack is over at once."""

    def attack_result(self, draft: Draft, target: Id) -> AttackResult:
        events = (e for e in draft.events if isinstance(e, OutcomeApplied) and e.who.id == target)
        hits = [each.outcome.amount for each in events if isinstance(each.outcome, Damage)]
        return AttackResult(sum(hits), hit=bool(hits), critical=False)
