"""Skill rolls, and the Talents and Flaws that come of them."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Id, numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import ref
from narrator_desk.model.figures import Term, sum_terms
from narrator_desk.refusal import Refusal
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities.maneuver_list import maneuver_of
from narrator_desk.rules.simple_attack.characters import level_and_learn
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Character, Combatant, Skill, Training
from narrator_desk.rules.simple_attack.enums import Aptitude, Discipline, Perk
from narrator_desk.rules.simple_attack.events import SkillRolled
from narrator_desk.rules.simple_attack.house_rules import CHALLENGE_ARTS, CHALLENGE_TRICKS
from narrator_desk.rules.simple_attack.rolling.rolls import SkillRoll
from narrator_desk.rules.system import HouseRule

_REROLLS = {Aptitude.TALENT: 1, Aptitude.FLAW: 6}
_BECOMES = {
    Aptitude.TALENT: "It becomes a Talent.",
    Aptitude.FLAW: "It becomes a Flaw.",
    Aptitude.SETTLED: "It is a plain skill from now on.",
}


def check(draft: Draft, actors: Sequence[Id], name: str = "") -> bool:
    """Ask which skill, and roll it for each. Say whether all succeed."""
    known = {skill.name: None for id in actors for skill in draft.get(id, Combatant).skills}
    name = " ".join(draft.ask.words("skill", "Skill", name, tuple(known)).split())
    results = [roll(draft, id, name) for id in actors]
    return all(results)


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
    needed = level_and_learn.tier_needed(draft, move)
    hardest = needed >= tier(figures.scale(creature, training).level)
    return not hardest or challenge(draft, creature, CHALLENGE_ARTS)


def perk_works(draft: Draft, creature: Combatant, perk: Perk) -> bool:
    """Ask only when it would make a difference."""
    training = figures.perk(creature, perk)
    return training is not None and maneuver_works(draft, creature, training)


def _off_class_works(draft: Draft, creature: Combatant, training: Training) -> bool:
    if not training.off_class:
        return True
    name, roll_target = (
        maneuver_of(training).name,
        SkillRoll(-figures.penalty(draft, creature).value),
    )
    faces = roll_target.throw(draft.ask, "off class", f"{creature.name}’s off-class {name}")
    success = roll_target.succeeds(faces[0])
    draft.tell(SkillRolled(ref(creature), name, faces, roll_target.bonus, success))
    return success


def roll(draft: Draft, id: Id, name: str) -> bool:
    creature = draft.get(id, Combatant)
    skill = find(creature, name) or Skill(name)
    talent, skilled = skill.aptitude is Aptitude.TALENT, _is_skilled(draft, creature, skill)
    penalty = Term("penalty", "Penalty", -figures.penalty(draft, creature).value)
    terms = Term(Perk.SKILLED, Perk.SKILLED.label, skilled), penalty
    bonus = draft.ask.review(f"bonus {id}", sum_terms(f"{creature.name}’s modifier", terms)).value
    roll_target = SkillRoll(bonus, _REROLLS.get(skill.aptitude, 0), talent)
    faces = roll_target.throw(draft.ask, f"roll {id}", f"{creature.name}’s roll")
    safe = skill.backstory or skilled
    after = _new_aptitude(draft, creature, skill, faces, safe) if name else skill.aptitude
    remark = _BECOMES[after] if after is not skill.aptitude else _remark(skill, faces[-1])
    if name:
        put(draft, id, replace(skill, aptitude=after))
    success = roll_target.succeeds(faces[-1])
    draft.tell(SkillRolled(ref(creature), skill.name or "a skill", faces, bonus, success, remark))
    return success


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


def _is_skilled(draft: Draft, creature: Combatant, skill: Skill) -> bool:
    """Skilled that names no Talent serves them all."""
    return skill.aptitude is Aptitude.TALENT and any(
        each.maneuver == Perk.SKILLED
        and each.choice.casefold() in ("", skill.name.casefold())
        and not figures.is_sealed(creature, each.id)
        and _off_class_works(draft, creature, each)
        for each in creature.maneuvers
    )


def _new_aptitude(
    draft: Draft, creature: Combatant, skill: Skill, faces: tuple[int, ...], safe: bool
) -> Aptitude:
    match skill.aptitude, faces:
        case Aptitude.PLAIN, (6,):
            return Aptitude.TALENT
        case Aptitude.PLAIN, (5,) if quick := figures.perk(creature, Perk.QUICK_TALENT):
            return Aptitude.TALENT if _off_class_works(draft, creature, quick) else Aptitude.PLAIN
        case Aptitude.PLAIN, (1,):
            return Aptitude.FLAW
        case Aptitude.TALENT, (1, 1) if not safe:
            return Aptitude.SETTLED
        case Aptitude.FLAW, (6, 6):
            return Aptitude.SETTLED
    return skill.aptitude


def _remark(skill: Skill, face: int) -> str:
    remarks = {(Aptitude.TALENT, 6): "The Talent crits!", (Aptitude.FLAW, 1): "The Flaw hurts!"}
    return remarks.get((skill.aptitude, face), "")
