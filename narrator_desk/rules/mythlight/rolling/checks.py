"""Feat checks against a Challenge Score."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Documents, Id, by_name, distinct_names
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.events import ref
from narrator_desk.model.figures import Term, sum_terms
from narrator_desk.model.journal import Person
from narrator_desk.model.questions import Answer, FigureOverride
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.wording import percents
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.engine.dark_sight import sees_in_the_dark
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.characters import prerequisites
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Attribute, Brightness, CheckTier, Fact, Feat, Stat
from narrator_desk.rules.mythlight.events import Checked
from narrator_desk.rules.mythlight.rolling import core_roll, range_cover_light
from narrator_desk.rules.mythlight.rolling.core_roll import Challenge, RollResult, Verdict
from narrator_desk.rules.mythlight.rolling.range_cover_light import UNSEEING

_DIM = Term("dim", "Dim light", -1)


def free_check(draft: Draft, actors: Sequence[Id]) -> None:
    """The narrator names the feat and how hard it is."""
    feat = ask_feat(draft, Feat.AWARENESS)
    lights = _ask_lights(draft, actors) if feat is Feat.AWARENESS else {}
    speaker = actors[0] if len(actors) == 1 else None
    social = _social_terms(draft, speaker, None) if feat is Feat.SPEECH else []
    cs = challenge_score(draft, feat, *social)
    blind = [id for id in actors if lights.get(id) in UNSEEING]
    for id in blind:
        core_roll.record(draft, id, Verdict.FAILURE)
        creature = draft.get(id, Combatant)
        draft.tell(_checked(draft, creature, feat, RollResult(Verdict.FAILURE)))
        who = "Nobody can" if len(blind) == len(actors) else f"{creature.name} cannot"
        draft.flag(f"{who} see in {lights[id]} light.")
    seeing = [id for id in actors if id not in blind]
    dimmed = [id for id in seeing if lights.get(id) is Brightness.DIM]
    if seeing == dimmed != []:
        check(draft, seeing, feat, cs, _DIM)
    elif seeing:
        check(draft, seeing, feat, cs, own=dict.fromkeys(dimmed, _DIM))


def read_check(documents: Documents, words: str) -> dict[str, Answer]:
    """A feat or an attribute, and a tier or a score such as `CS 10`, in any order."""
    said, given = re.findall(r"\w+", words.lower()), dict[str, Answer]()
    named = {e.label.lower(): e.feats[0] for e in Attribute} | {e.label.lower(): e for e in Feat}
    if feat := next((named[word] for word in said if word in named), None):
        options = rolled(documents, Feat.AWARENESS)[1].values()
        alike = (each for each in options if each.attribute is feat.attribute)
        given["feat"] = feat if feat in options else next(alike)
    scores = edition_of(documents).challenge_scores
    tier = next((each for each in scores if each.label.lower() in said), CheckTier.STANDARD)
    if score := re.search(r"\b[0-9]{1,2}\b", words):
        tier = min(scores, key=lambda each: abs(scores[each] - int(score[0])))
        given["cs"] = FigureOverride(added=int(score[0]) - scores[tier])
    return {**given, "difficulty": tier}


def rolled(documents: Documents, usual: Feat = Feat.MIGHT) -> tuple[str, Mapping[str, Feat]]:
    """Where there are no feats, an attribute is rolled, and one of its feats stands for it."""
    if edition_of(documents).has_feats:
        return "Feat", {each.label: each for each in Feat}
    return "Attribute", {e.label: usual if e is usual.attribute else e.feats[0] for e in Attribute}


def ask_feat(draft: Draft, usual: Feat) -> Feat:
    label, options = rolled(draft, usual)
    return draft.ask.pick("feat", label, options, usual)


def _checked(documents: Documents, creature: Combatant, feat: Feat, result: RollResult) -> Checked:
    return Checked(ref(creature), feat, result, not edition_of(documents).has_feats)


def check(
    draft: Draft,
    actors: Sequence[Id],
    feat: Feat,
    cs: int,
    *advantage: Term,
    against: Happening | None = None,
    own: Mapping[Id, Term] = {},
) -> list[bool]:
    """Whether each of them passes. `against` is what they resist, and `own` one's own Advantage."""
    brave = any(modifiers.terms(draft, draft.get(id, Combatant), Stat.COURAGE) for id in actors)
    unsure = brave and not (against and Fact.FEAR in against.facts)
    fear = {Fact.FEAR} if unsure and draft.ask.whether("fear", "Against fear") else set()
    facts = frozenset(
        {*_facts(draft, feat), *fear, *(against.facts | {Fact.RESISTING} if against else ())}
    )
    rolls = [Happening(id, against.source if against else None, facts) for id in actors]
    for roll in rolls:
        schools = {each.school for each in draft.get(roll.source or "", Combatant).traits}
        if any(f"{each.value} spell" in facts for each in schools if each):
            roll.facts |= {Fact.OWN_SCHOOL}
    shared = draft.ask.review("advantage", sum_terms("Advantage", advantage)).value
    challenges = [
        _challenge(draft, roll, feat, cs, shared, own.get(id))
        for id, roll in zip(actors, rolls, strict=True)
    ]
    passed = []
    for id, roll, challenge in zip(actors, rolls, challenges, strict=True):
        creature = draft.get(id, Combatant)
        result = core_roll.attempt(draft, id, creature.name, challenge, roll)
        draft.tell(_checked(draft, creature, feat, result))
        passed.append(result.verdict.succeeds)
        triggers.fire(draft, roll, Moment.PASSES if passed[-1] else Moment.FAILS)
    return passed


def to_make(draft: Draft, roll: Happening, cs: int, bonus: Term) -> RollResult:
    """A Tinker check to brew or to craft."""
    id, feat = roll.source or "", Feat.TINKER
    roll.facts |= frozenset(_facts(draft, feat))
    cs = draft.ask.review("cs", sum_terms("CS", [Term("recipe", "Recipe", cs)])).value
    challenge, creature = _challenge(draft, roll, feat, cs, 0, aid=bonus), draft.get(id, Combatant)
    result = core_roll.attempt(draft, id, creature.name, challenge, roll)
    draft.tell(_checked(draft, creature, feat, result))
    triggers.fire(draft, roll, Moment.PASSES if result.verdict.succeeds else Moment.FAILS)
    return result


def passes(draft: Draft, id: Id, feat: Feat, cs: int | None = None) -> bool:
    """One creature's check. Without a `cs`, the narrator says how hard it is."""
    return all(check(draft, [id], feat, challenge_score(draft, feat) if cs is None else cs))


def persuade(draft: Draft, actor: Id, listener: Id | None = None) -> bool:
    cs = challenge_score(draft, Feat.SPEECH, *_social_terms(draft, actor, listener))
    return passes(draft, actor, Feat.SPEECH, cs)


def contest(draft: Draft, actor: Id, other: Id, feat: Feat, *advantage: Term) -> bool:
    """The other rolls first, and so sets the CS. A tie goes to the actor."""
    own = _challenge(draft, Happening(other, actor, _facts(draft, feat)), feat, 0, 0)
    label = f"{draft.get(other, Combatant).name} resists"
    rolled = RollResult(
        Verdict.SUCCESS, faces := draft.ask.dice("contest", label, own.dice), own.bonus
    )
    draft.narrate(other, f"resists with {rolled.sum()}")
    return all(check(draft, [actor], feat, sum(faces.values) + own.bonus, *advantage))


def _ask_lights(draft: Draft, actors: Sequence[Id]) -> dict[Id, Brightness]:
    """One question for all, unless the map has them in different lights."""
    seen = {id: _light_for(draft, id) for id in actors}
    if len(shared := set(seen.values())) <= 1:
        usual = shared.pop() if shared else Brightness.VISIBLE
        return dict.fromkeys(
            actors, draft.ask.pick("light", "By sight, in light", Brightness, usual)
        )
    if not draft.ask.whether("by sight", "By sight", True):
        return {}
    labels = {id: f"{draft.get(id, Combatant).name}’s light" for id in actors}
    return {id: draft.ask.pick(f"light {id}", labels[id], Brightness, seen[id]) for id in actors}


def _facts(documents: Documents, feat: Feat) -> frozenset[str]:
    """Where there are no feats, a check of an attribute is one of each that it has."""
    named = (feat,) if edition_of(documents).has_feats else feat.attribute.feats
    return frozenset({Fact.CHECK, *named})


def _light_for(draft: Draft, id: Id) -> Brightness:
    light = range_cover_light.light_on(draft, id)
    keen = light is Brightness.DARK and sees_in_the_dark(draft, draft.get(id, Combatant))
    return Brightness.VISIBLE if keen else light


def challenge_score(draft: Draft, feat: Feat, *more: Term) -> int:
    scores = edition_of(draft).challenge_scores
    tier = draft.ask.pick("difficulty", "Difficulty", tuple(scores), CheckTier.STANDARD)
    score = sum_terms("CS", (Term(tier, tier.label, scores[tier]), *more))
    return draft.ask.review("cs", score, partial(party_chances, draft, feat)).value


def chances(
    documents: Documents,
    id: Id,
    feat: str,
    scores: Sequence[int],
    advantage: int = 0,
    grace: int = 0,
) -> list[float]:
    roll = Happening(id, facts=_facts(documents, Feat(feat)))
    own = _challenge(scratch(documents), roll, Feat(feat), 0, advantage)
    return [core_roll.chance(replace(own, bonus=own.bonus + grace, target=cs)) for cs in scores]


def party_chances(documents: Documents, feat: str, score: int, among: Sequence[Id] = ()) -> str:
    """Of all who are present, or of those `among` them who are to roll."""
    rolling = (each for each in party(documents) if not among or each.id in among)
    found = [(each.name, chances(documents, each.id, feat, [score])[0]) for each in rolling]
    return f"On a plain roll: {percents(found)}" if found else ""


def _tools(draft: Draft, creature: Combatant, feat: Feat) -> list[Term]:
    """A tool counts when the narrator says that it suits the task."""
    fitting = (each for each in creature.gear if each.aids is feat)
    key, name = f"tool {creature.id}", creature.name
    used = [each for each in fitting if draft.ask.whether(key, f"{name} uses {each.name}")]
    for tool in used:
        if isinstance(creature, Character) and not prerequisites.can_handle(creature, tool):
            draft.flag(f"{creature.name} is not proficient with {tool.name}.")
    return [Term(each.serial, each.name, each.bonus) for each in used]


def _encumbered(documents: Documents, creature: Combatant, feat: Feat) -> list[Term]:
    physical = feat.attribute in (Attribute.BODY, Attribute.SKILL)
    hindered = figures.overload(documents, creature) >= (2 if physical else 3)
    return [Term("encumbrance", "Encumbrance", -1)] if hindered else []


def _challenge(
    draft: Draft,
    roll: Happening,
    feat: Feat,
    cs: int,
    advantage: int,
    more: Term | None = None,
    aid: Term | None = None,
) -> Challenge:
    creature = draft.get(id := roll.source or "", Combatant)
    total = figures.feat(draft, creature, feat, roll)
    terms = (
        *total.terms,
        *modifiers.terms(draft, creature, Stat.CHECKS, roll),
        *(modifiers.terms(draft, creature, Stat.COURAGE) if Fact.FEAR in roll.facts else ()),
        *_tools(draft, creature, feat),
        *([aid] if aid else ()),
        figures.fatigue_penalty(draft, creature),
    )
    bonus = draft.ask.review(
        f"bonus {id}", sum_terms(f"{creature.name}’s {total.name}", terms)
    ).value
    own = modifiers.terms(draft, creature, Stat.CHECK_ADVANTAGE, roll)
    if own := own + _encumbered(draft, creature, feat) + ([more] if more else []):
        figure = sum_terms(f"{creature.name}’s Advantage", own)
        advantage += draft.ask.review(f"advantage {id}", figure).value
    return Challenge(bonus, advantage, cs, midnight=figures.midnight_range(draft, creature, roll))


def _social_terms(draft: Draft, speaker: Id | None, listener: Id | None) -> list[Term]:
    """What the listener adds to the CS: Insight, less what they think of the speaker.

    Each reputation is remembered on the listener's page of the journal.
    """
    creature = draft.find(listener, Combatant)
    person = _page_of(draft, creature) if creature else draft.find(listener, Person)
    person = person or _ask_listener(draft)
    creature = creature or draft.find(person.statblock if person else None, Combatant)
    insight = figures.feat(draft, creature, Feat.INSIGHT).value if creature else 0
    whose = person.name if person else "Listener"
    insight = draft.ask.amount("insight", f"{whose}’s Insight", insight, -99, 99)
    known = person.reputation.get(speaker, 0) if person and speaker else 0
    reputation = draft.ask.amount("reputation", "Reputation", known, -99, 99)
    if person and speaker and reputation != known:
        draft.put(replace(person, reputation={**person.reputation, speaker: reputation}))
    return [Term("insight", "Insight", insight), Term("reputation", "Reputation", -reputation)]


def _page_of(documents: Documents, creature: Combatant) -> Person:
    """One who has no page yet gets one with their first reputation."""
    people = by_name(documents.all(Person))
    own = [each for each in people if each.statblock == creature.id]
    namesakes = (each for each in people if each.name == creature.name)
    return next(iter((*own, *namesakes)), Person(name=creature.name, statblock=creature.id))


def _ask_listener(draft: Draft) -> Person | None:
    ids = distinct_names(by_name(draft.all(Person)))
    listener = draft.ask.choose("listener", "Listener", {"A stranger": "", **ids}) if ids else None
    return draft.find(listener, Person)
