"""Exact odds in Mythlight: of a check at any Challenge Score, and what an attack's need to know."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import lru_cache

from narrator_desk.dice.rolling import seeded
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.figures import Term
from narrator_desk.model.questions import Dice, Faces, Interview, Unanswered, Wager
from narrator_desk.rules.foresight import Blow
from narrator_desk.rules.mythlight import checks, figures
from narrator_desk.rules.mythlight.engine import Challenge, Verdict
from narrator_desk.rules.mythlight.events import Attacked, Checked, Hurt
from narrator_desk.rules.mythlight.words import Feat

feats = tuple(Feat)

_NO_DICE = seeded(0)


def attacks(documents: Documents, actor: Id) -> list[str]:
    creature = figures.of(documents, actor)
    spells = (f"spell {number}" for number, spell in enumerate(creature.spells) if spell.damage)
    return [*(f"weapon {number}" for number in range(len(creature.weapons) or 1)), *spells]


def alike(documents: Documents, actor: Id, faces: Faces, wager: Wager) -> Hashable:
    """Under a house rule, each further six of a Midnight adds to it."""
    return wager.verdict(faces), faces.values.count(6)


def blow(draft: Draft, target: Id) -> Blow:
    events = draft.events
    verdicts = [each.result.verdict for each in events if isinstance(each, Attacked)]
    saves = (each for each in events if isinstance(each, Checked) and each.who.id == target)
    hit = any(each.succeeds for each in verdicts) or any(
        not each.result.verdict.succeeds for each in saves
    )
    damage = sum(each.taken for each in events if isinstance(each, Hurt) and each.who.id == target)
    return Blow(damage, hit or damage > 0, Verdict.MIDNIGHT in verdicts)


def chances(
    documents: Documents,
    id: Id,
    feat: str,
    scores: Sequence[int],
    advantage: int = 0,
    grace: int = 0,
) -> list[float]:
    """The real check is made as far as its dice, to see what rides on them."""
    interview = Interview(_NO_DICE, {})
    with suppress(Unanswered):
        checks.check(Draft(documents, interview), [id], Feat(feat), 0, Term("Advantage", advantage))
    wager = next(each.wager for each in interview.asked if isinstance(each, Dice))
    assert isinstance(wager, Challenge)
    return [chance(Challenge(wager.bonus + grace, wager.advantage, cs)) for cs in scores]


@lru_cache(maxsize=4096)
def chance(challenge: Challenge) -> float:
    return sum(bar.success for bar in challenge.bars())
