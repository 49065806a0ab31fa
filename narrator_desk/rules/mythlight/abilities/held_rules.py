"""The rules that a creature has from its species, traits, spells, gear and weapons."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Modify, Rule, steps_on
from narrator_desk.rules.engine.interface import Happening, RuleSource
from narrator_desk.rules.mythlight import figures, restrictions
from narrator_desk.rules.mythlight.abilities import choices, costs, powers, spells
from narrator_desk.rules.mythlight.abilities.weapon_rules import moves_of, weapon_source
from narrator_desk.rules.mythlight.catalogue_entries import Power, Spell
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import ActionType, Stat, Switch
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.fight.action_economy import Cost


class _Price(Struct, frozen=True):
    """Of a power that acts at a moment, and not because it was used."""

    power: Power
    upcast: int = 0
    """The fewest levels by which a spell is upcast."""

    def for_rule(self, rule: Rule) -> "_Price":
        return replace(self, upcast=rule.upcast) if rule.upcast else self

    @property
    def _level(self) -> int | None:
        power = self.power
        return power.level + self.upcast if self.upcast and isinstance(power, Spell) else None

    def text(self, documents: Documents, owner: Id) -> str:
        creature = documents.get(owner, Combatant)
        mana, left = (
            costs.mana(documents, creature, self.power, self._level),
            costs.uses_left(documents, creature, self.power),
        )
        return ", ".join((*([f"{mana} Mana"] if mana else ()), *([f"{left} left"] if left else ())))

    def can_pay(self, documents: Documents, owner: Id) -> bool:
        creature, facts = documents.get(owner, Combatant), costs.facts_of(self.power)
        reacts = self.power.use is ActionType.REACTION
        if reacts and not action_economy.can_react(documents, creature, facts):
            return False
        if restrictions.forbids(
            documents,
            creature,
            *_forbidding(self.power),
            during=Happening(owner, facts=facts),
        ):
            return False
        return costs.can_pay(documents, creature, self.power, helped=True, level=self._level)

    def further(self, documents: Documents, owner: Id) -> int:
        spell = self.power
        if not (spell.range and isinstance(spell, Spell) and spell.use is ActionType.REACTION):
            return 0
        casting = costs.casting(owner, spell, spell.level)
        caster = documents.get(owner, Combatant)
        return figures.reach(documents, caster, spell.range, casting) - spell.range

    def pay(self, draft: Draft, owner: Id) -> AbstractContextManager[Mapping[str, int] | None]:
        power = self.power
        if power.use is ActionType.REACTION:
            action_economy.spend(draft, owner, cost=Cost.REACTION, facts=costs.facts_of(power))
        costs.spend_use(draft, owner, power)
        if isinstance(power, Spell) and power.use is not ActionType.PASSIVE:
            return spells.cast_at_a_moment(draft, owner, power, self.upcast)
        costs.pay_mana(draft, owner, power.mana)
        return nullcontext({})


def _forbidding(power: Power) -> tuple[Switch, ...]:
    """What only works by being had goes on working."""
    passive = power.use is ActionType.PASSIVE and not power.uses
    return () if passive else restrictions.of_power(power)


def state(creature: Combatant) -> tuple[object, ...]:
    """All that its rules and its own figures are made of."""
    held = creature.traits, creature.spells, creature.gear, creature.weapons, creature.attributes
    if not isinstance(creature, Character):
        return held
    worn = creature.in_slots(), creature.worn_too
    own = creature.level, creature.feats, creature.stated, creature.bonuses
    return held, worn, own, creature.edition, creature.set_aside()


def sources(creature: Combatant) -> list[RuleSource]:
    held = (each.rules for each in creature.in_use())
    borne = (each.rules for each in creature.statuses)
    lasting = steps_on(chain(*held, *borne), Moment.ALWAYS)
    changed = {step.figure for step in lasting if isinstance(step, Modify)}
    bent, lost = Stat.LEVEL in changed, _lost(creature, Switch.NO_CANTRIPS in changed)
    numbers = {"level": creature.level} if isinstance(creature, Character) and not bent else {}
    found = [
        replace(_source(each, numbers), chosen=choices.chosen(creature, each))
        for each in creature.in_use()
        if each.rules and each not in lost
    ]
    weapons = tuple(each for each in creature.weapons if each.name not in creature.set_aside())
    found += [_source(each, numbers) for each in moves_of(weapons)]
    return found + [weapon_source(each) for each in weapons if each.rules or each.traits]


def _lost(creature: Combatant, every_cantrip: bool) -> list[Spell]:
    """The passive spells that it has given up. Any other is flagged when it is cast."""
    kept = restrictions.spells_kept(creature)
    passive = (each for each in creature.spells if each.use is ActionType.PASSIVE)
    return [each for each in passive if each not in kept or (every_cantrip and not each.level)]


def _source(power: Power, numbers: Mapping[str, int]) -> RuleSource:
    """Whatever takes a Reaction is offered, and never just happens."""
    source = powers.source_of(power, numbers)
    if power.use is ActionType.REACTION and not any(
        e.may or e.on is Moment.USED for e in power.rules
    ):
        waits = (rule.on not in (Moment.ALWAYS, Moment.USED) for rule in power.rules)
        rules = tuple(replace(rule, may=may) for rule, may in zip(power.rules, waits, strict=True))
        source = replace(source, rules=rules)
    return replace(source, price=_Price(power))
