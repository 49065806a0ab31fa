"""Casting magic and performing maneuvers: their checks, and rituals across rounds."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import ref
from narrator_desk.model.rule_language.names import names_in
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.rules import uses
from narrator_desk.rules.missing_target import need_target
from narrator_desk.rules.simple_attack import descriptions, figures, house_rules, outcomes
from narrator_desk.rules.simple_attack.abilities import (
    catalogue,
    costs,
    limits,
    seals,
    sources,
    use_on_targets,
)
from narrator_desk.rules.simple_attack.abilities.catalogue import maneuver_of, spell_of, title
from narrator_desk.rules.simple_attack.abilities.power_types import Maneuver, Spell
from narrator_desk.rules.simple_attack.abilities.power_use import PowerUse
from narrator_desk.rules.simple_attack.characters import level_and_learn
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic, Ritual, Training
from narrator_desk.rules.simple_attack.events import SkillRolled
from narrator_desk.rules.simple_attack.fight import action_economy
from narrator_desk.rules.simple_attack.rolling.rolls import SkillRoll

_RESOURCES = "With resources"
"""The waiver that a house rule makes twice as strong."""


def cast(draft: Draft, actor: Id, magic: Magic, targets: Sequence[Id]) -> None:
    caster, spell = draft.get(actor, Combatant), spell_of(magic)
    seals.flag(draft, caster, magic.id, *([] if magic.dose else [seals.MAGIC]))
    costs.spend_use(draft, actor, magic)
    level_and_learn.flag_reach(draft, caster, magic)
    use = PowerUse(spell, use_on_targets.act(draft, actor, spell.is_attack))
    if costs.works(draft, caster, magic):
        _begin(draft, actor, magic, use, targets)


def improvise(draft: Draft, actor: Id, targets: Sequence[Id], idea: Magic | None = None) -> None:
    """Once a day, any magic within reach works on 4 and up. A 6 may be learned."""
    caster = draft.get(actor, Combatant)
    magic, limit = idea or level_and_learn.choose_magic(draft, caster), limits.improvising(caster)
    level_and_learn.flag_reach(draft, caster, magic)
    seals.flag(draft, caster, seals.MAGIC, limit.key)
    if known := level_and_learn.knows(caster, magic):
        draft.flag(f"{caster.name} knows {title(magic)}: improvising gives no second use.")
    uses.spend(draft, actor, limit)
    if spell_of(magic).is_attack and catalogue.rounds_of(magic) == 1:
        # Choosing a target afterwards would throw the dice again.
        need_target(draft, targets)
    action_economy.act(draft, [actor])
    face = _try_magic(draft, caster, magic)
    if face == 6 and not known and draft.ask.whether("learn", "Learn it, for 1 hp"):
        level_and_learn.learn(draft, actor, magic)
        costs.spend_use(draft, actor, magic)
    if face and costs.works(draft, caster, magic):
        _begin(draft, actor, magic, PowerUse(spell_of(magic)), targets)


def maneuver(draft: Draft, actor: Id, training: Training, targets: Sequence[Id]) -> None:
    creature, move = draft.get(actor, Combatant), maneuver_of(training)
    use = PowerUse(move, use_on_targets.act(draft, actor, move.is_attack))
    level_and_learn.flag_reach(draft, creature, training)
    seals.flag(draft, creature, training.id)
    if move.hours and action_economy.fight_of(draft, actor):
        takes = descriptions.hours(creature, training)
        draft.flag(f"{title(training)} takes {takes}, which is no time for a fight.")
    if not (move.waiver and draft.ask.whether("waived", move.waiver)):
        costs.spend_use(draft, actor, training)
    elif move.waiver == _RESOURCES and house_rules.RARE_RESOURCES.value(draft):
        use = replace(use, potency=2)
    if not costs.works(draft, creature, training):
        return
    if move.brews:
        _brew(draft, creature, move, tier(sources.level_in(creature, training)))
    else:
        _begin(draft, actor, training, use, targets)


def complete(draft: Draft, actor: Id, targets: Sequence[Id]) -> None:
    caster = draft.get(actor, Combatant)
    if not (ritual := caster.ritual):
        raise Refusal(f"{caster.name} has no ritual under way.")
    if ritual.left and action_economy.fight_of(draft, actor):
        draft.flag(f"It needs {pluralised(ritual.left, 'more round')}.")
    action_economy.act(draft, [actor])
    action_economy.drop_reminders(draft, actor, outcomes.COMPLETE)
    draft.put(replace(caster, ritual=None))
    chosen = [id for id in targets or ritual.targets if draft.lookup(id)]
    _finish(draft, actor, ritual.known, PowerUse(catalogue.power_of(ritual.known)), chosen)


def _begin(draft: Draft, actor: Id, known: Known, use: PowerUse, targets: Sequence[Id]) -> None:
    """Outside a fight nobody counts the rounds."""
    rounds = catalogue.rounds_of(known)
    if rounds == 1 or not action_economy.fight_of(draft, actor):
        _finish(draft, actor, known, use, targets)
        return
    if under_way := draft.get(actor, Combatant).ritual:
        draft.flag(f"That gives up {title(under_way.known)}.")
    outcomes.break_ritual(draft, actor)
    caster = draft.get(actor, Combatant)
    draft.put(replace(caster, ritual=Ritual(known, rounds - 1, tuple(targets))))
    draft.narrate(caster, f"begins {title(known)}, which takes {rounds} rounds")


def _finish(draft: Draft, actor: Id, known: Known, use: PowerUse, targets: Sequence[Id]) -> None:
    user, cost = draft.get(actor, Combatant), costs.hp_cost(known)
    source = sources.of_known(user, known)
    if "hp_spent" in names_in(source.rules):
        cost = draft.ask.amount("hp", "Hp spent", max(cost, 1), 1, 100)
        source = replace(source, numbers={**source.numbers, "hp_spent": cost})
    if cost and cost > (left := figures.hp(draft, user)):
        draft.flag(f"{source.name} costs {cost} hp, and {user.name} has {left}.")
    use_on_targets.perform(draft, actor, source, use, targets)
    if cost:
        outcomes.pay_hp(draft, actor, cost, source.name)


def _try_magic(draft: Draft, caster: Combatant, magic: Magic) -> int:
    """The face that succeeded, or 0. Knowing another circle of the magic rerolls a 1."""
    familiar = any(spell_of(each).name == spell_of(magic).name for each in caster.magic)
    penalty = draft.ask.review("penalty", figures.penalty(draft, caster))
    roll_target = SkillRoll(-penalty.value, int(familiar))
    faces = roll_target.throw(draft.ask, "improvising", "Improvising")
    success = roll_target.succeeds(faces[-1])
    doing = f"improvising {title(magic)}"
    draft.tell(SkillRolled(ref(caster), doing, faces, roll_target.bonus, success))
    return faces[-1] if success else 0


def _brew(draft: Draft, creature: Combatant, move: Maneuver, circle: int) -> None:
    def reach(spell: Spell) -> int:
        return circle if spell.school in move.brews and spell.ritual == move.brews_ritual else 0

    dose = replace(level_and_learn.choose_among(draft, reach), dose=True)
    if _try_magic(draft, creature, dose):
        creature = draft.get(creature.id, Combatant)
        draft.put(replace(creature, magic=(*creature.magic, dose)))
