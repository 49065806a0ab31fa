"""Casting magic and performing maneuvers: their costs, their checks, and rituals across rounds."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage
from narrator_desk.model.events import Did, who
from narrator_desk.model.wording import counted
from narrator_desk.refusal import Refusal
from narrator_desk.rules.simple_attack import describe, figures, house_rules, outcomes
from narrator_desk.rules.simple_attack.abilities import aiming, uses
from narrator_desk.rules.simple_attack.abilities.maneuvers import RESOURCES, maneuver_of
from narrator_desk.rules.simple_attack.abilities.powers import Aim, Maneuver, Spell
from narrator_desk.rules.simple_attack.abilities.spells import spell_of
from narrator_desk.rules.simple_attack.building import classes, learning
from narrator_desk.rules.simple_attack.documents import Combatant, Magic, Ritual, Training
from narrator_desk.rules.simple_attack.events import Tried
from narrator_desk.rules.simple_attack.fight import table
from narrator_desk.rules.simple_attack.rolling import skills
from narrator_desk.rules.simple_attack.rolling.attacks import Use
from narrator_desk.rules.simple_attack.rolling.rolls import SkillRoll
from narrator_desk.rules.simple_attack.words import Discipline, tier
from narrator_desk.rules.targets import need_target


def cast(draft: Draft, actor: Id, magic: Magic, targets: Sequence[Id]) -> None:
    caster = figures.of(draft, actor)
    if pool := uses.of(caster, magic):
        uses.spend(draft, actor, pool)
    else:
        left = list(caster.magic)
        left.remove(magic)
        draft.put(replace(caster, magic=tuple(left)))
    learning.flag_reach(draft, caster, magic)
    use = aiming.gang_up(draft, _use(caster, magic))
    if _channels(draft, caster, magic):
        _begin(draft, use, magic, targets)


def improvise(draft: Draft, actor: Id, targets: Sequence[Id], idea: Magic | None = None) -> None:
    """Once a day, any magic within reach works on 4 and up. A 6 may be learned."""
    caster = figures.of(draft, actor)
    magic = idea or learning.choose_magic(draft, caster)
    learning.flag_reach(draft, caster, magic)
    uses.spend(draft, actor, uses.improvising(caster))
    if spell_of(magic).aim is Aim.ROLL and describe.rounds_of(magic) == 1:
        # Choosing a target afterwards would throw the dice again.
        need_target(draft, targets)
    table.act(draft, [actor])
    face = _try_magic(draft, caster, magic)
    if (
        face == 6
        and not learning.knows(caster, magic)
        and draft.ask.whether("learn", "Learn it, for 1 hp")
    ):
        learning.learn(draft, actor, magic)
    if face and _channels(draft, caster, magic):
        _begin(draft, _use(caster, magic), magic, targets)


def maneuver(draft: Draft, actor: Id, training: Training, targets: Sequence[Id]) -> None:
    creature, move = figures.of(draft, actor), maneuver_of(training)
    use = aiming.gang_up(draft, _use(creature, training))
    learning.flag_reach(draft, creature, training)
    waived = bool(move.waiver) and draft.ask.whether("waived", move.waiver)
    if not waived and (pool := uses.of(creature, training)):
        uses.spend(draft, actor, pool)
    if waived and move.waiver == RESOURCES and house_rules.RARE_RESOURCES.of(draft):
        use = replace(use, potency=2)
    if not _pulls_off(draft, creature, training):
        draft.tell(Did(who(creature), f"gets nothing from {use.name}"))
    elif move.brews:
        _brew(draft, creature, move, tier(use.scale.level))
    else:
        _begin(draft, use, training, targets)


def complete(draft: Draft, actor: Id, targets: Sequence[Id]) -> None:
    caster = figures.of(draft, actor)
    if not caster.ritual:
        raise Refusal(f"{caster.name} has no ritual under way.")
    if caster.ritual.left and table.fight_of(draft, actor):
        draft.flag(f"It needs {counted(caster.ritual.left, 'more round')}.")
    table.act(draft, [actor])
    table.settle(draft, actor, outcomes.COMPLETE)
    draft.put(replace(caster, ritual=None))
    chosen = [id for id in targets or caster.ritual.targets if draft.lookup(id)]
    _release(draft, _use(caster, caster.ritual.known), chosen)


def _use(creature: Combatant, known: Magic | Training) -> Use:
    power, scale = describe.power_of(known), figures.scale(creature, known)
    return Use(creature.id, describe.title(known), power, scale, describe.element_of(known))


def _begin(draft: Draft, use: Use, known: Magic | Training, targets: Sequence[Id]) -> None:
    """Outside a fight nobody counts the rounds."""
    rounds = describe.rounds_of(known)
    if rounds == 1 or not table.fight_of(draft, use.actor):
        _release(draft, use, targets)
        return
    outcomes.break_ritual(draft, use.actor)
    caster = figures.of(draft, use.actor)
    draft.put(replace(caster, ritual=Ritual(known, rounds - 1, tuple(targets))))
    draft.tell(Did(who(caster), f"begins {use.name}, which takes {rounds} rounds"))


def _release(draft: Draft, use: Use, targets: Sequence[Id]) -> None:
    cost = use.power.hp if isinstance(use.power, Maneuver) else 0
    if any("[hp]" in step.amount for step in use.power.steps):
        cost = draft.ask.amount("hp", "Hp spent", max(cost, 1), 1, 100)
    aiming.perform(draft, replace(use, scale=replace(use.scale, hp=cost)), targets)
    if cost:
        outcomes.hurt(draft, use.actor, Damage(cost), why=f"the cost of {use.name}")


def _try_magic(draft: Draft, caster: Combatant, magic: Magic) -> int:
    """The face that succeeded, or 0. Knowing another circle of the magic rerolls a 1."""
    familiar = any(spell_of(each).name == spell_of(magic).name for each in caster.magic)
    penalty = draft.ask.review("penalty", figures.penalty(draft, caster))
    wager = SkillRoll(-penalty.value, int(familiar))
    faces = wager.throw(draft.ask, "improvising", "Improvising")
    success = wager.succeeds(faces[-1])
    doing = f"improvising {describe.title(magic)}"
    draft.tell(Tried(who(caster), doing, faces, wager.bonus, success))
    return faces[-1] if success else 0


def _channels(draft: Draft, caster: Combatant, magic: Magic) -> bool:
    spell = spell_of(magic)
    highest = magic.circle >= classes.circle(caster.levels, spell.school, spell.ritual)
    if magic.dose or not highest or skills.challenge(draft, caster, house_rules.CHALLENGE_MAGIC):
        return True
    draft.tell(Did(who(caster), f"gets nothing from {describe.title(magic)}"))
    return False


def _pulls_off(draft: Draft, creature: Combatant, training: Training) -> bool:
    move = maneuver_of(training)
    if training.off_class:
        wager = SkillRoll(-figures.penalty(draft, creature).value)
        faces = wager.throw(draft.ask, "off class", "Off-class roll")
        draft.tell(Tried(who(creature), move.name, faces, wager.bonus, wager.succeeds(faces[0])))
        if not wager.succeeds(faces[0]):
            return False
    if move.skill:
        return skills.check(draft, [creature.id])
    if move.discipline is Discipline.TRICK:
        return skills.challenge(draft, creature, house_rules.CHALLENGE_TRICKS)
    return not _is_hardest(draft, creature, training) or skills.challenge(
        draft, creature, house_rules.CHALLENGE_ARTS
    )


def _is_hardest(documents: Documents, creature: Combatant, training: Training) -> bool:
    needed = learning.tier_needed(documents, maneuver_of(training))
    return needed >= tier(figures.scale(creature, training).level)


def _brew(draft: Draft, creature: Combatant, move: Maneuver, circle: int) -> None:
    def reach(spell: Spell) -> int:
        return circle if spell.school in move.brews and spell.ritual == move.brews_ritual else 0

    dose = replace(learning.choose_among(draft, reach), dose=True)
    if _try_magic(draft, creature, dose):
        creature = figures.of(draft, creature.id)
        draft.put(replace(creature, magic=(*creature.magic, dose)))
