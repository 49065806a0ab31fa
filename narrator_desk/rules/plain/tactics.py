"""What tactics are told of a game in which a turn is one move and one attack, the first action."""

from collections.abc import Hashable, Mapping, Sequence

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import Encounter, Reminder
from narrator_desk.model.events import OutcomeApplied
from narrator_desk.model.figures import Term
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.questions import Faces, RollTarget
from narrator_desk.rules.moves import Gait, Walker, price_on_foot
from narrator_desk.rules.plain import maps
from narrator_desk.rules.plain.creatures import Combatant
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.tactics import AttackResult, Budget, Hindrance, Option, Spent

_MOVE = 6
_GAIT = Gait(price_on_foot, diagonal=True)


def walker(documents: Documents, field: Battlefield, id: Id, move: int, spent: Spent) -> Walker:
    """For a map that limits nothing: one move, or two for its action, and never through a foe."""
    health, side = system_of(documents).tactics.health, field.creatures[id].member.side

    def blockers(area: Box) -> list[Box]:
        foes = (each for each in field.creatures.values() if each.member.side.opposes(side))
        return [each.box for each in foes if each.box.meets(area) and health(documents, each.id)]

    budgets = [max(move * moves - spent.movement, 0) for moves in range(1, 3 - spent.actions)]
    return Walker(
        id, _GAIT, budgets, lambda path, _: maps.walk(documents, field, id, path), blockers
    )


class Tactics:
    description: Sequence[str] = (f"Each creature moves up to {_MOVE} tiles and attacks one foe.",)
    resource_name = "Uses"
    figure_worths: Mapping[str, float] = {}
    condition_worths: Mapping[str, float] = {}
    body_cover = None

    def rested(self, documents: Documents, creature: Creature) -> Creature:
        return system_of(documents).creatures.as_new(creature)

    def options(self, documents: Documents, id: Id) -> Sequence[Option]:
        offered = system_of(documents).actions.offered

        def attack(draft: Draft, user: Id, targets: Sequence[Id], _: Template | None) -> None:
            offered(draft, user, targets)[0].edit(draft)

        first = offered(documents, id, ())[0]
        return [Option(key=first.key, name=first.name, use=attack, harms=True, reach=1)]

    def abilities(self, documents: Documents, id: Id) -> Sequence[str]:
        return ()

    def actors(self, documents: Documents, encounter: Id) -> Sequence[Id]:
        active = documents.get(encounter, Encounter).active
        return [active] if active else []

    def budget(self, documents: Documents, creature: Creature, spent: Spent) -> Budget:
        return Budget(1 - spent.actions)

    def is_under_way(self, creature: Creature) -> bool:
        return False

    def resolves(self, documents: Documents, reminder: Reminder) -> bool:
        return True

    def body(self, documents: Documents, id: Id) -> Id:
        return id

    def one_move(self, documents: Documents, id: Id) -> int:
        return _MOVE

    def walker(self, documents: Documents, field: Battlefield, id: Id, spent: Spent) -> Walker:
        return walker(documents, field, id, _MOVE, spent)

    def hurry(self, draft: Draft, id: Id) -> None:
        """Nothing counts its actions."""

    def may_harm(self, documents: Documents, user: Creature, target: Creature) -> bool:
        return True

    def hindered(
        self, documents: Documents, pair: tuple[Id, Id], roll: RollTarget, by: Hindrance
    ) -> RollTarget:
        return roll

    def must_be_beaten(self, documents: Documents, id: Id) -> bool:
        return True

    def health(self, documents: Documents, id: Id) -> int:
        return system_of(documents).creatures.vitals(documents, id).health

    def shield(self, documents: Documents, id: Id) -> int:
        return 0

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
