"""Feat checks against a Challenge Score."""

from collections.abc import Sequence

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Expiry
from narrator_desk.model.events import who
from narrator_desk.model.figures import Term, tally
from narrator_desk.rules import statuses
from narrator_desk.rules.mythlight import circumstances, engine, figures, seats
from narrator_desk.rules.mythlight.circumstances import UNSEEING
from narrator_desk.rules.mythlight.conditions import CONDITIONS, RESTRAINED
from narrator_desk.rules.mythlight.engine import Challenge, Result, Verdict
from narrator_desk.rules.mythlight.events import Checked
from narrator_desk.rules.mythlight.words import CHALLENGE_SCORES, Feat, Light, Stat


def free_check(draft: Draft, actors: Sequence[Id]) -> None:
    """The narrator names the feat and how hard it is."""
    feat = draft.ask.pick("Feat", tuple(Feat), Feat.AWARENESS)
    light = Light.VISIBLE
    if feat is Feat.AWARENESS:
        light = draft.ask.pick("By sight, in light", tuple(Light), _shared_light(draft, actors))
    cs = _challenge_score(draft, social=feat is Feat.SPEECH)
    if light in UNSEEING:
        for id in actors:
            engine.record(draft, id, Verdict.FAILURE)
            draft.tell(Checked(who(figures.of(draft, id)), feat, Result(Verdict.FAILURE)))
        draft.flag(f"Nobody can see in {light} light.")
    else:
        check(draft, actors, feat, cs, Term("Dim light", -(light is Light.DIM)))


def check(draft: Draft, actors: Sequence[Id], feat: Feat, cs: int, *advantage: Term) -> list[bool]:
    """Whether each of them passes."""
    brave = any(figures.modifiers(draft, figures.of(draft, id), Stat.COURAGE) for id in actors)
    fear = brave and draft.ask.whether("Against fear")
    shared = draft.ask.review(tally("Advantage", advantage)).value
    challenges = [_challenge(draft, id, feat, cs, shared, fear) for id in actors]
    passed = []
    for id, challenge in zip(actors, challenges, strict=True):
        creature = figures.of(draft, id)
        result = engine.attempt(draft, id, creature.name, challenge)
        draft.tell(Checked(who(creature), feat, result))
        if fear:
            CONDITIONS.wear(draft, id, Expiry.STACK_WHEN_RESISTING)
        passed.append(result.verdict.succeeds)
    return passed


def persuade(draft: Draft, actor: Id) -> bool:
    return all(check(draft, [actor], Feat.SPEECH, _challenge_score(draft, social=True)))


def escape(draft: Draft, actor: Id) -> None:
    seats.spend(draft, actor)
    if all(check(draft, [actor], Feat.MIGHT, _challenge_score(draft))):
        statuses.lift(draft, actor, RESTRAINED)


def _shared_light(draft: Draft, actors: Sequence[Id]) -> Light:
    """What the map says, when it says the same of them all."""
    first, *others = {circumstances.light_on(draft, id) for id in actors} or {Light.VISIBLE}
    return Light.VISIBLE if others else first


def _challenge_score(draft: Draft, social: bool = False) -> int:
    tier = draft.ask.pick("Difficulty", tuple(CHALLENGE_SCORES), "Standard")
    terms = [Term(tier, CHALLENGE_SCORES[tier])]
    if social:
        terms.append(Term("Insight", draft.ask.amount("Listener’s Insight", 0, -99, 99)))
        terms.append(Term("Reputation", -draft.ask.amount("Reputation", 0, -99, 99)))
    return draft.ask.review(tally("CS", terms)).value


def _challenge(draft: Draft, id: Id, feat: Feat, cs: int, advantage: int, fear: bool) -> Challenge:
    creature = figures.of(draft, id)
    terms = (
        *figures.feat(draft, creature, feat).terms,
        *figures.modifiers(draft, creature, Stat.CHECKS),
        *(figures.modifiers(draft, creature, Stat.COURAGE) if fear else ()),
        figures.fatigue_penalty(draft, creature),
    )
    bonus = draft.ask.review(tally(f"{creature.name}’s {feat}", terms)).value
    if own := figures.modifiers(draft, creature, Stat.CHECK_ADVANTAGE):
        advantage += draft.ask.review(tally(f"{creature.name}’s Advantage", own)).value
    return Challenge(bonus, advantage, cs)
