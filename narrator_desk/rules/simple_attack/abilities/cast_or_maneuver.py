"""Casting magic and performing maneuvers: their costs, their checks, and rituals across rounds."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage
from narrator_desk.model.events import ref
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.rules.missing_target import need_target
from narrator_desk.rules.simple_attack import descriptions, figures, house_rules, outcomes
from narrator_desk.rules.simple_attack.abilities import formulas, seals, use_on_targets, uses
from narrator_desk.rules.simple_attack.abilities.maneuver_list import RESOURCES, maneuver_of
from narrator_desk.rules.simple_attack.abilities.power_types import Maneuver, Spell
from narrator_desk.rules.simple_attack.abilities.spell_list import spell_of
from narrator_desk.rules.simple_attack.characters import classes, level_and_learn
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic, Ritual, Training
from narrator_desk.rules.simple_attack.enums import Aim
from narrator_desk.rules.simple_attack.events import SkillRolled
from narrator_desk.rules.simple_attack.fight import action_economy
from narrator_desk.rules.simple_attack.rolling import skills
from narrator_desk.rules.simple_attack.rolling.attacks import PowerUse
from narrator_desk.rules.simple_attack.rolling.rolls import SkillRoll


def cast(draft: Draft, actor: Id, magic: Magic, targets: Sequence[Id]) -> None:
    caster = draft.get(actor, Combatant)
    seals.flag(draft, caster, magic.id, *([] if magic.dose else [seals.MAGIC]))
    if limit := uses.limit_of(caster, magic):
        uses.spend(draft, actor, limit)
    else:
        left = list(caster.magic)
        left.remove(magic)
        draft.put(replace(caster, magic=tuple(left)))
    level_and_learn.flag_reach(draft, caster, magic)
    use = use_on_targets.gang_up(draft, _use(caster, magic))
    if _passes_challenge(draft, caster, magic):
        _begin(draft, use, magic, targets)


def improvise(draft: Draft, actor: Id, targets: Sequence[Id], idea: Magic | None = None) -> None:
    """Once a day, any magic within reach works on 4 and up. A 6 may be learned."""
    caster = draft.get(actor, Combatant)
    magic = idea or level_and_learn.choose_magic(draft, caster)
    level_and_learn.flag_reach(draft, caster, magic)
    seals.flag(draft, caster, seals.MAGIC, uses.improvising(caster).key)
    if level_and_learn.knows(caster, magic):
        draft.flag(
            f"{caster.name} knows {descriptions.title(magic)}: improvising gives no second use."
        )
    uses.spend(draft, actor, uses.improvising(caster))
    if spell_of(magic).aim is Aim.ROLL and descriptions.rounds_of(magic) == 1:
        # Choosing a target afterwards would throw the dice again.
        need_target(draft, targets)
    action_economy.act(draft, [actor])
    face = _try_magic(draft, caster, magic)
    learnable = face == 6 and not level_and_learn.knows(caster, magic)
    if learnable and draft.ask.whether("learn", "Learn it, for 1 hp"):
        level_and_learn.learn(draft, actor, magic)
        if limit := uses.limit_of(caster, magic):
            uses.spend(draft, actor, limit)
    if face and _passes_challenge(draft, caster, magic):
        _begin(draft, _use(caster, magic), magic, targets)


def maneuver(draft: Draft, actor: Id, training: Training, targets: Sequence[Id]) -> None:
    creature, move = draft.get(actor, Combatant), maneuver_of(training)
    use = use_on_targets.gang_up(draft, _use(creature, training))
    level_and_learn.flag_reach(draft, creature, training)
    seals.flag(draft, creature, training.id)
    if move.hours and action_economy.fight_of(draft, actor):
        takes = formulas.duration(f"{move.hours} hours", use.scale)
        draft.flag(f"{use.name} takes {takes}, which is no time for a fight.")
    waived = bool(move.waiver) and draft.ask.whether("waived", move.waiver)
    if not waived and (limit := uses.limit_of(creature, training)):
        uses.spend(draft, actor, limit)
    if waived and move.waiver == RESOURCES and house_rules.RARE_RESOURCES.value(draft):
        use = replace(use, potency=2)
    if not skills.maneuver_works(draft, creature, training):
        draft.narrate(creature, f"gets nothing from {use.name}")
    elif move.brews:
        _brew(draft, creature, move, tier(use.scale.level))
    else:
        _begin(draft, use, training, targets)


def complete(draft: Draft, actor: Id, targets: Sequence[Id]) -> None:
    caster = draft.get(actor, Combatant)
    if not caster.ritual:
        raise Refusal(f"{caster.name} has no ritual under way.")
    if caster.ritual.left and action_economy.fight_of(draft, actor):
        draft.flag(f"It needs {pluralised(caster.ritual.left, 'more round')}.")
    action_economy.act(draft, [actor])
    action_economy.drop_reminders(draft, actor, outcomes.COMPLETE)
    draft.put(replace(caster, ritual=None))
    chosen = [id for id in targets or caster.ritual.targets if draft.lookup(id)]
    _finish(draft, _use(caster, caster.ritual.known), chosen)


def _use(creature: Combatant, known: Known) -> PowerUse:
    power, scale = descriptions.power_of(known), figures.scale(creature, known)
    title, element = descriptions.title(known), descriptions.element_of(known)
    return PowerUse(creature.id, title, power, scale, element)


def _begin(draft: Draft, use: PowerUse, known: Known, targets: Sequence[Id]) -> None:
    """Outside a fight nobody counts the rounds."""
    rounds = descriptions.rounds_of(known)
    if rounds == 1 or not action_economy.fight_of(draft, use.actor):
        _finish(draft, use, targets)
        return
    if under_way := draft.get(use.actor, Combatant).ritual:
        draft.flag(f"That gives up {descriptions.title(under_way.known)}.")
    outcomes.break_ritual(draft, use.actor)
    caster = draft.get(use.actor, Combatant)
    draft.put(replace(caster, ritual=Ritual(known, rounds - 1, tuple(targets))))
    draft.narrate(caster, f"begins {use.name}, which takes {rounds} rounds")


def _finish(draft: Draft, use: PowerUse, targets: Sequence[Id]) -> None:
    cost = use.power.hp if isinstance(use.power, Maneuver) else 0
    if any("[hp]" in step.amount for step in use.power.steps):
        cost = draft.ask.amount("hp", "Hp spent", max(cost, 1), 1, 100)
    user = draft.get(use.actor, Combatant)
    if cost and cost > (left := figures.hp(draft, user)):
        draft.flag(f"{use.name} costs {cost} hp, and {user.name} has {left}.")
    use_on_targets.perform(draft, replace(use, scale=replace(use.scale, hp=cost)), targets)
    if cost:
        outcomes.hurt(draft, use.actor, Damage(cost), why=f"the cost of {use.name}")


def _try_magic(draft: Draft, caster: Combatant, magic: Magic) -> int:
    """The face that succeeded, or 0. Knowing another circle of the magic rerolls a 1."""
    familiar = any(spell_of(each).name == spell_of(magic).name for each in caster.magic)
    penalty = draft.ask.review("penalty", figures.penalty(draft, caster))
    roll_target = SkillRoll(-penalty.value, int(familiar))
    faces = roll_target.throw(draft.ask, "improvising", "Improvising")
    success = roll_target.succeeds(faces[-1])
    doing = f"improvising {descriptions.title(magic)}"
    draft.tell(SkillRolled(ref(caster), doing, faces, roll_target.bonus, success))
    return faces[-1] if success else 0


def _passes_challenge(draft: Draft, caster: Combatant, magic: Magic) -> bool:
    spell = spell_of(magic)
    highest = magic.circle >= classes.circle(caster.levels, spell.school, spell.ritual)
    if magic.dose or not highest or skills.challenge(draft, caster, house_rules.CHALLENGE_MAGIC):
        return True
    draft.narrate(caster, f"gets nothing from {descriptions.title(magic)}")
    return False


def _brew(draft: Draft, creature: Combatant, move: Maneuver, circle: int) -> None:
    def reach(spell: Spell) -> int:
        return circle if spell.school in move.brews and spell.ritual == move.brews_ritual else 0

    dose = replace(level_and_learn.choose_among(draft, reach), dose=True)
    if _try_magic(draft, creature, dose):
        creature = draft.get(creature.id, Combatant)
        draft.put(replace(creature, magic=(*creature.magic, dose)))
