"""What the exact odds of an attack need to know of Mythlight."""

from collections.abc import Hashable

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.questions import Faces, RollTarget
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.enums import EffectDuration
from narrator_desk.rules.mythlight.events import Attacked, Checked, Hurt
from narrator_desk.rules.mythlight.rolling.core_roll import Verdict
from narrator_desk.rules.tactics import AttackResult


def attacks(documents: Documents, actor: Id) -> list[str]:
    creature = figures.of(documents, actor)
    return [
        *(f"weapon {number}" for number in range(len(creature.weapons) or 1)),
        *(f"spell {number}" for number, spell in enumerate(creature.spells) if spell.damage),
        *(
            f"power {number}"
            for number, power in enumerate(creature.powers())
            if power.damage or power.span is EffectDuration.ONE_ATTACK
        ),
    ]


def alike(documents: Documents, actor: Id, faces: Faces, roll_target: RollTarget) -> Hashable:
    """Under a house rule, each further six of a Midnight adds to it."""
    return roll_target.verdict(faces), faces.values.count(6)


def blow(draft: Draft, target: Id) -> AttackResult:
    events = draft.events
    verdicts = [each.result.verdict for each in events if isinstance(each, Attacked)]
    saves = (each for each in events if isinstance(each, Checked) and each.who.id == target)
    hit = any(each.succeeds for each in verdicts) or any(
        not each.result.verdict.succeeds for each in saves
    )
    damage = sum(each.taken for each in events if isinstance(each, Hurt) and each.who.id == target)
    return AttackResult(damage, hit or damage > 0, Verdict.MIDNIGHT in verdicts)
