"""What the exact odds of an attack need to know of Simple Attack."""

from collections.abc import Hashable

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.questions import Faces, RollTarget
from narrator_desk.rules.simple_attack import descriptions, figures
from narrator_desk.rules.simple_attack.abilities.powers import Verb
from narrator_desk.rules.simple_attack.enums import Perk
from narrator_desk.rules.simple_attack.events import Attacked, Hurt, Verdict
from narrator_desk.rules.simple_attack.rolling.rolls import AttackRoll
from narrator_desk.rules.tactics import AttackResult


def attacks(documents: Documents, actor: Id) -> list[str]:
    creature = figures.of(documents, actor)
    powers = (
        *((f"magic {n}", descriptions.power_of(each)) for n, each in enumerate(creature.magic)),
        *(
            (f"maneuver {n}", descriptions.power_of(each))
            for n, each in enumerate(creature.maneuvers)
        ),
    )
    harmful = (key for key, power in powers if any(s.does is Verb.DAMAGE for s in power.steps))
    return [*(f"weapon {number}" for number in range(len(figures.weapons(creature)))), *harmful]


def alike(documents: Documents, actor: Id, faces: Faces, roll_target: RollTarget) -> Hashable:
    """A 1 stops further attacks, and Mastered Style deals as much as the best roll that hit."""
    if not isinstance(roll_target, AttackRoll):
        return faces
    (verdict, hit), (face,) = roll_target.verdict(faces), faces.values
    mastered = hit and figures.perk(figures.of(documents, actor), Perk.MASTERED_STYLE)
    return verdict, face == 1, max(face, roll_target.best) if mastered else 0


def blow(draft: Draft, target: Id) -> AttackResult:
    verdicts = {each.verdict for each in draft.events if isinstance(each, Attacked)}
    hurts = [each for each in draft.events if isinstance(each, Hurt) and each.who.id == target]
    hit = bool(hurts or verdicts - {Verdict.MISS})
    return AttackResult(sum(each.taken for each in hurts), hit, Verdict.CRIT in verdicts)
