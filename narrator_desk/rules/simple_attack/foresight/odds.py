"""What the exact odds of an attack need to know of Simple Attack."""

from collections.abc import Hashable

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.questions import Faces, Wager
from narrator_desk.rules.foresight import Blow
from narrator_desk.rules.simple_attack import describe, figures
from narrator_desk.rules.simple_attack.abilities.powers import Does
from narrator_desk.rules.simple_attack.events import Attacked, Hurt, Verdict
from narrator_desk.rules.simple_attack.rolling.rolls import AttackRoll
from narrator_desk.rules.simple_attack.words import Perk


def attacks(documents: Documents, actor: Id) -> list[str]:
    creature = figures.of(documents, actor)
    powers = (
        *((f"magic {n}", describe.power_of(each)) for n, each in enumerate(creature.magic)),
        *((f"maneuver {n}", describe.power_of(each)) for n, each in enumerate(creature.maneuvers)),
    )
    harmful = (key for key, power in powers if any(s.does is Does.DAMAGE for s in power.steps))
    return [*(f"weapon {number}" for number in range(len(figures.weapons(creature)))), *harmful]


def alike(documents: Documents, actor: Id, faces: Faces, wager: Wager) -> Hashable:
    """A 1 stops further attacks, and Mastered Style deals as much as the best roll that hit."""
    if not isinstance(wager, AttackRoll):
        return faces
    (verdict, hit), (face,) = wager.verdict(faces), faces.values
    mastered = hit and figures.perk(figures.of(documents, actor), Perk.MASTERED_STYLE)
    return verdict, face == 1, max(face, wager.best) if mastered else 0


def blow(draft: Draft, target: Id) -> Blow:
    verdicts = {each.verdict for each in draft.events if isinstance(each, Attacked)}
    hurts = [each for each in draft.events if isinstance(each, Hurt) and each.who.id == target]
    hit = bool(hurts or verdicts - {Verdict.MISS})
    return Blow(sum(each.taken for each in hurts), hit, Verdict.CRIT in verdicts)
