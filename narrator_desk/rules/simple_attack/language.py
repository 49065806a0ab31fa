"""What of the rule language Simple Attack supports, and how its creatures are read."""

from collections.abc import Callable, Hashable

from msgspec.structs import asdict, replace

from narrator_desk.model.creatures import Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language import moments
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import interface
from narrator_desk.rules.engine.interface import CreatureTest, Holder, Language, RuleSource
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import (
    amounts,
    catalogue,
    costs,
    give_step,
    limits,
    plain_steps,
    sources,
    special_steps,
)
from narrator_desk.rules.simple_attack.abilities.power_types import Maneuver, Spell
from narrator_desk.rules.simple_attack.constants import odd, tier
from narrator_desk.rules.simple_attack.documents import (
    Character,
    Combatant,
    Known,
    Magic,
    Npc,
    Training,
    Weapon,
)
from narrator_desk.rules.simple_attack.enums import (
    SWITCHES,
    Aim,
    Element,
    Fact,
    Roll,
    Stat,
    Wielding,
)
from narrator_desk.rules.simple_attack.rolling import attacks

_NUMBERS: dict[str, tuple[str, Callable[[Documents, Combatant], int]]] = {
    "level": ("Level", lambda _, creature: figures.level(creature)),
    "odd": ("Odd levels", lambda _, creature: odd(figures.level(creature))),
    "tier": ("Tier", lambda _, creature: tier(figures.level(creature))),
    "health": ("Hp", figures.hp),
    "max_health": ("Maximum hp", figures.full_hp),
    "penalty": ("Penalty", lambda documents, creature: figures.penalty(documents, creature).value),
}
_NEVER_RAISED = {*moments.COUNTER, *moments.MOTION, Moment.WOULD_SPEND_USE, Moment.HAS_CAST}
_NEVER_RAISED |= {Moment.LOSES_HEALTH}
_OF_A_BLOW = moments.ATTACK | moments.DAMAGE
_ROLLED = moments.DAMAGE | {Moment.WOULD_BE_HIT, Moment.HITS, Moment.IS_HIT}
_FACTS = {
    **dict.fromkeys((Fact.MELEE, Fact.RANGED, Fact.UNARMED, Fact.WEAPON), _OF_A_BLOW),
    **dict.fromkeys((Fact.SPELL, Fact.MENTAL), _OF_A_BLOW | {Moment.CASTS}),
    Fact.ATTACK: moments.DAMAGE | moments.ROLL,
    Fact.AREA: moments.DAMAGE | {Moment.CASTS},
    Fact.CRITICAL: _ROLLED,
    Fact.DEFENDED: _OF_A_BLOW - {Moment.WOULD_TAKE_CRITICAL},
    Fact.ADVANTAGEOUS: moments.ATTACK - {Moment.HITS, Moment.IS_HIT},
    **dict.fromkeys((Fact.SKILL, Fact.TALENT), moments.ROLL),
}
_OF_AN_ATTACK = (
    *(Stat.PENALTY, Stat.ADVANTAGE, Stat.TRUE_STRIKE, Stat.FORBIDDEN),
    *(Stat.DAMAGE, Stat.DICE_CRIT, Stat.ROLL_AS_DAMAGE),
)
_OF_A_DEFENCE = Stat.MISS_CHANCE, Stat.EXPOSURE, Stat.DEFENSE, Stat.WARD
_OPPOSED: dict[str, Moment] = {
    **dict.fromkeys(_OF_AN_ATTACK, Moment.ATTACKS),
    **dict.fromkeys(_OF_A_DEFENCE, Moment.IS_ATTACKED),
    **dict.fromkeys((Stat.SKILL_BONUS, Stat.KEEPS_TALENT), Moment.WOULD_FAIL),
}
"""The figures that are worked out for one happening, and the moment whose facts they know."""
_MAKING_THE_ODDS = Stat.PENALTY, Stat.ADVANTAGE, Stat.MISS_CHANCE, Stat.EXPOSURE, Stat.DEFENSE
_UNKNOWN_TO: dict[Fact, tuple[Stat, ...]] = {
    **dict.fromkeys((Fact.DEFENDED, Fact.ADVANTAGEOUS), _MAKING_THE_ODDS),
    Fact.ATTACK: (Stat.SKILL_BONUS, Stat.KEEPS_TALENT),
}


def _state(creature: Combatant) -> Hashable:
    return creature.magic, creature.maneuvers, creature.levels, figures.level(creature)


def _sources(creature: Combatant) -> list[RuleSource]:
    """What is sealed does nothing."""
    return [
        replace(sources.of_known(creature, known), price=costs.Price(known))
        for known in creature.known
        if any(rule.on is not Moment.USED for rule in catalogue.power_of(known).rules)
        and not figures.is_sealed(creature, known.id)
    ]


def _holder(power: Spell | Maneuver) -> Holder:
    known: Known = (
        Magic(power, max(power.lowest, 2), Element.FIRE)
        if isinstance(power, Spell)
        else Training(power)
    )

    def give(draft: Draft, id: Id) -> None:
        learner = draft.get(id, Combatant)
        if isinstance(known, Magic):
            draft.put(replace(learner, magic=(*learner.magic, known)))
        else:
            draft.put(replace(learner, maneuvers=(*learner.maneuvers, known)))

    limited = isinstance(power, Spell) or bool(power.uses)
    names = ("circle", "circle_time", "lesser_time") if isinstance(power, Spell) else ("hp_spent",)
    return Holder(
        give,
        usable=power.aim is not Aim.PASSIVE,
        limited=limited,
        names=names,
        title=catalogue.title(known),
    )


def _dummy(_: Documents, name: str, hp: int, is_npc: bool) -> Combatant:
    weapons = Weapon(name="Sword", damage=3), Weapon(name="Bow", damage=3, ranged=True)
    bolt = r.on(Moment.USED, r.Attack(damage=(r.DealDamage(3),)))
    magic = (Magic(Spell(name="Bolt", aim=Aim.ONE, rules=(bolt,)), backstory=True),)
    dummy = Character(name=name, stated_hp=hp, weapons=weapons, magic=magic)
    return Npc(**{**asdict(dummy), "role": Role.INDIVIDUAL}) if is_npc else dummy


LANGUAGE = Language(
    moments=set(Moment) - _NEVER_RAISED,
    state=_state,
    sources=_sources,
    names={name: label for name, (label, _) in _NUMBERS.items()},
    number=lambda documents, creature, name: _NUMBERS[name][1](documents, creature),
    can_act=figures.can_act,
    is_out=figures.is_gone,
    limits=lambda _, creature: limits.of_creature(creature),
    opposed_figures=_OPPOSED,
    figures_of_a_hit=(Stat.DAMAGE, Stat.DICE_CRIT, Stat.ROLL_AS_DAMAGE, Stat.WARD),
    names_of_a_hit=(amounts.BONUS, amounts.BLOW),
    switches=SWITCHES,
    happening_names={
        "circle": "Its circle",
        "circle_time": "Its circle’s duration",
        "lesser_time": "The duration of the circle below",
        "hp_spent": "The hp spent",
        "spell_circle": "The spell’s circle",
        amounts.BONUS: "Any addition",
        amounts.BLOW: "The hit’s damage",
    },
    named_at={"spell_circle": (Moment.CASTS,)},
    facts={
        fact: interface.Fact(fact.label, at, _UNKNOWN_TO.get(fact, ()))
        for fact, at in _FACTS.items()
    },
    tests={
        "undead": CreatureTest("undead", lambda _, c: isinstance(c, Combatant) and c.undead),
        "minion": CreatureTest(
            "a minion", lambda _, c: isinstance(c, Combatant) and figures.is_minion(c)
        ),
    },
    steps={
        r.Attack: attacks.attack,
        r.Check: plain_steps.check,
        r.DealDamage: plain_steps.damage,
        r.Heal: plain_steps.heal,
        r.Give: give_step.give,
        r.Grant: give_step.give,
        r.Shift: plain_steps.shift,
        r.Remind: plain_steps.remind,
        r.Special: special_steps.play,
    },
    unsupported=(r.Resist,),
    feats={each: each.label for each in Roll},
    weapons={each: each.label for each in Wielding},
    specials=special_steps.WORDS,
    holder=_holder,
    dummy=_dummy,
)
