"""Duel, a whole game in one file. It is the example that docs/architecture.md points to."""

from functools import partial

from narrator_desk.model.effects import Condition, Damage, Expiry, Modify, Moment, Tick
from narrator_desk.model.events import Did, who
from narrator_desk.refusal import Refusal
from narrator_desk.rules.plain.creatures import Combatant, figure
from narrator_desk.rules.plain.system import plain_system
from narrator_desk.rules.system import Deed

NEEDED = 4


class Duellist(Combatant, frozen=True, kw_only=True, tag="duellist"):
    skill: int = 0
    might: int = 2


def passes(draft, id):
    """A d6 and Skill must come to 4."""
    skill = draft.ask.review(figure(draft, id, "Skill")).value
    (face,) = draft.ask.dice("Roll", 1).values
    passed = face + skill >= NEEDED
    draft.tell(Did(who(draft.get(id, Duellist)), "succeeds" if passed else "fails"))
    return passed


def strike(draft, actor, targets):
    if not targets:
        raise Refusal("Click a target.")
    if passes(draft, actor):
        DUEL.outcomes.apply(draft, targets[-1], Damage(figure(draft, actor, "Might").value), actor)


class Deeds:
    def offered(self, documents, actor, targets):
        attack = Deed("strike", "Strike", partial(strike, actor=actor, targets=targets))
        return [attack, self.check([actor])]

    def check(self, actors):
        return Deed("check", "Check", lambda draft: False not in [passes(draft, a) for a in actors])


CONDITIONS = (
    Condition(id="dazed", name="Dazed", text="−1 Skill.", effects=(Modify("Skill", -1),)),
    Condition(
        id="bleeding",
        name="Bleeding",
        text="1 damage as each round ends.",
        stacking=True,
        effects=(Tick(Moment.ROUND_END, Damage(1)),),
        expiry=Expiry.STACK_EACH_ROUND,
    ),
)
DUEL = plain_system("duel", "Duel", Duellist, Deeds(), CONDITIONS)
