"""Skill rolls, and the Talents and Flaws that come of them, and maneuvers that need one."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id, numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import ref
from narrator_desk.model.figures import Term, sum_terms
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.outcomes import settle_roll
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import sources
from narrator_desk.rules.simple_attack.abilities.catalogue import maneuver_of
from narrator_desk.rules.simple_attack.characters import classes, level_and_learn
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Character, Combatant, Skill, Training
from narrator_desk.rules.simple_attack.enums import Aptitude, Discipline, Fact, Stat
from narrator_desk.rules.simple_attack.events import SkillRolled
from narrator_desk.rules.simple_attack.house_rules import CHALLENGE_ARTS, CHALLENGE_TRICKS
from narrator_desk.rules.simple_attack.rolling.rolls import SkillRoll
from narrator_desk.rules.system import HouseRule

SUCCESS = 4
"""The lowest roll that succeeds."""

_REROLLS = {Aptitude.TALENT: 1, Aptitude.FLAW: 6}
_BECOMES = {
    Aptitude.TALENT: "It becomes a Talent.",
    Aptitude.FLAW: "It becomes a Flaw.",
    Aptitude.SETTLED: "It is a plain skill from now on.",
}


def check(draft: Draft, actors: Sequence[Id], name: str = "", harder: int = 0) -> bool:
    """Ask which skill, and roll it for each. Say whether all succeed."""
    known = {skill.name: None for id in actors for skill in draft.get(id, Combatant).skills}
    name = " ".join(draft.ask.words("skill", "Skill", name, tuple(known)).split())
    results = [roll(draft, id, name, harder) for id in actors]
    return all(results)


def read_check(documents: Documents, words: str) -> dict[str, str]:
    """Players see a skill's name, and a phrase such as `Spot the hidden lever` is not for them."""
    name = words.partition(",")[0].strip()
    known = any(find(each, name) for each in documents.all(Character))
    return {"skill": name} if known or len(name.split()) == 1 else {}


def challenge(draft: Draft, creature: Combatant, variant: HouseRule) -> bool:
    """Whether it gets past a Challenge Variant, which only player characters face."""
    faces_it = isinstance(creature, Character) and variant.value(draft)
    return not faces_it or check(draft, [creature.id])


def maneuver_works(draft: Draft, creature: Combatant, training: Training) -> bool:
    """Roll the d6 of an off-class maneuver, and then any skill that it needs."""
    move = maneuver_of(training)
    if not _off_class_works(draft, creature, training):
        return False
    if move.skill:
        return check(draft, [creature.id])
    if move.discipline is Discipline.TRICK:
        return challenge(draft, creature, CHALLENGE_TRICKS)
    if move.discipline is Discipline.NATURE:
        return True
    needed = level_and_learn.tier_needed(draft, move)
    hardest = needed >= tier(sources.level_in(creature, training))
    return not hardest or challenge(draft, creature, CHALLENGE_ARTS)


def terms(draft: Draft, creature: Combatant, stat: Stat, on: Happening | None = None) -> list[Term]:
    """Rolling for each maneuver among them that needs it. Ask only when they would matter."""
    return [t for t in modifiers.terms(draft, creature, stat, on) if _counts(draft, creature, t)]


def best(draft: Draft, creature: Combatant, stat: Stat, above: int = 0) -> int:
    """Of a figure whose sources do not add up."""
    better = (t for t in modifiers.terms(draft, creature, stat) if t.amount > above)
    ranked = sorted(better, key=lambda term: -term.amount)
    return next((term.amount for term in ranked if _counts(draft, creature, term)), above)


def _counts(draft: Draft, creature: Combatant, term: Term) -> bool:
    training = _training(creature, term)
    return not training or maneuver_works(draft, creature, training)


def _training(creature: Combatant, term: Term) -> Training | None:
    return next((each for each in creature.maneuvers if each.id == term.key), None)


def _off_class_works(draft: Draft, creature: Combatant, training: Training) -> bool:
    if not training.off_class:
        return True
    name = maneuver_of(training).name
    roll_target = SkillRoll(-figures.penalty(draft, creature).value)
    faces = roll_target.throw(draft.ask, "off class", f"{creature.name}’s off-class {name}")
    success = roll_target.succeeds(faces[0])
    draft.tell(SkillRolled(ref(creature), name, faces, roll_target.bonus, success))
    return success


def roll(draft: Draft, id: Id, name: str, harder: int = 0) -> bool:
    creature = draft.get(id, Combatant)
    skill = find(creature, name) or Skill(name)
    talent = skill.aptitude is Aptitude.TALENT
    happening = Happening(
        id, facts=frozenset((Fact.SKILL, Fact.TALENT) if talent else (Fact.SKILL,))
    )
    helping = _Helping(draft, creature, skill, happening)
    penalty = Term("penalty", "Penalty", -figures.penalty(draft, creature, happening).value)
    parts = *helping.terms(Stat.SKILL_BONUS), penalty, Term("harder", "for its score", -harder)
    modifier = sum_terms(f"{creature.name}’s modifier", parts)
    bonus = draft.ask.review(f"bonus {id}", modifier, lambda _: _background(creature)).value
    faces: tuple[int, ...] = ()

    def roll_target() -> SkillRoll:
        return SkillRoll(bonus + happening.amount, _REROLLS.get(skill.aptitude, 0), talent)

    def throw() -> None:
        nonlocal faces
        faces = roll_target().throw(draft.ask, f"roll {id}", f"{creature.name}’s roll")

    throw()
    success = settle_roll(draft, happening, lambda: roll_target().succeeds(faces[-1]), throw)
    after = _new_aptitude(helping, skill, faces) if name else skill.aptitude
    remark = _BECOMES[after] if after is not skill.aptitude else _remark(skill, faces[-1])
    if name:
        put(draft, id, replace(skill, aptitude=after))
    doing, bonus = skill.name or "a skill", roll_target().bonus
    draft.tell(SkillRolled(ref(creature), doing, faces, bonus, success, remark))
    triggers.fire(draft, happening, Moment.PASSES if success else Moment.FAILS)
    return success


def _background(creature: Combatant) -> str:
    """Such as `Soldier 3 · Talents: Climbing · Flaws: Lying`."""
    notable = {each: creature.skills_that_are(each) for each in _REROLLS}
    lists = (f"{each}s: {', '.join(names)}" for each, names in notable.items() if names)
    return " · ".join(filter(None, (classes.levels_text(creature.levels), *lists)))


def find(creature: Combatant, name: str) -> Skill | None:
    return next((s for s in creature.skills if s.name.casefold() == name.casefold()), None)


def put(draft: Draft, id: Id, skill: Skill) -> None:
    creature = draft.get(id, Combatant)
    old = find(creature, skill.name)
    kept = tuple(skill if each is old else each for each in creature.skills)
    draft.put(replace(creature, skills=kept if old else (*kept, skill)))


def merge(draft: Draft, id: Id) -> None:
    """Make one skill of two that turned out to be the same."""
    creature = draft.get(id, Combatant)
    skills = numbered_names((each.name, each) for each in creature.skills)
    if len(skills) < 2:
        raise Refusal(f"{creature.name} needs two skills to merge.")
    # A skill has no key but the name that its player gave it.
    gone = skills.pop(draft.ask.choose("merge", "Merge", {n: n for n in skills}, [*skills][-1]))
    kept = skills[into := draft.ask.choose("into", "Into", {n: n for n in skills})]
    likely = gone.aptitude if kept.aptitude is Aptitude.PLAIN else kept.aptitude
    aptitude = draft.ask.pick("aptitude", "Which is", Aptitude, likely)
    skills[into] = Skill(kept.name, aptitude, kept.backstory or gone.backstory)
    draft.put(replace(creature, skills=tuple(skills.values())))
    draft.narrate(creature, f"now counts {gone.name} as {kept.name}")


class _Helping:
    """The rules that bear on one skill roll. No Challenge Variant asks a skill for a skill."""

    def __init__(self, draft: Draft, creature: Combatant, skill: Skill, on: Happening) -> None:
        self._draft, self._creature, self._skill, self._on = draft, creature, skill, on
        self._works: dict[str, bool] = {}

    def terms(self, stat: Stat) -> list[Term]:
        return list(
            filter(self._helps, modifiers.terms(self._draft, self._creature, stat, self._on))
        )

    def _helps(self, term: Term) -> bool:
        """A maneuver that names no skill serves them all."""
        if not (training := _training(self._creature, term)):
            return True
        if term.key not in self._works:
            serves = training.choice.casefold() in ("", self._skill.name.casefold())
            self._works[term.key] = serves and _off_class_works(
                self._draft, self._creature, training
            )
        return self._works[term.key]


def _new_aptitude(helping: _Helping, skill: Skill, faces: tuple[int, ...]) -> Aptitude:
    match skill.aptitude, faces:
        case Aptitude.PLAIN, (6,):
            return Aptitude.TALENT
        case Aptitude.PLAIN, (5,) if helping.terms(Stat.QUICK_TALENT):
            return Aptitude.TALENT
        case Aptitude.PLAIN, (1,):
            return Aptitude.FLAW
        case Aptitude.TALENT, (1, 1) if not (skill.backstory or helping.terms(Stat.KEEPS_TALENT)):
            return Aptitude.SETTLED
        case Aptitude.FLAW, (6, 6):
            return Aptitude.SETTLED
    return skill.aptitude


def _remark(skill: Skill, face: int) -> str:
    remarks = {(Aptitude.TALENT, 6): "The Talent crits!", (Aptitude.FLAW, 1): "The Flaw hurts!"}
    return remarks.get((skill.aptitude, face), "")
