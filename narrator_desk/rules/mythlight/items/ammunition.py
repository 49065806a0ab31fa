"""The shots in a weapon, and reloading it. Everyone reloads once a fight is over."""

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.rules import uses
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.engine.interface import Happening, UseLimit
from narrator_desk.rules.mythlight.catalogue_entries import Weapon
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Stat
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.fight.action_economy import Cost
from narrator_desk.rules.mythlight.items import wielding


def magazine(weapon: Weapon) -> UseLimit:
    return UseLimit(
        f"shots {weapon.serial or weapon.name}", weapon.name, weapon.shots, Period.FIGHT
    )


def label(creature: Combatant, weapon: Weapon) -> str:
    left = magazine(weapon).left(creature)
    return f"{weapon.name} ({left} of {weapon.shots} loaded)" if weapon.shots else weapon.name


def fire(draft: Draft, id: Id, weapon: Weapon) -> None:
    if not (weapon.shots and action_economy.fight_of(draft, id)):
        return
    creature, loaded = draft.get(id, Combatant), magazine(weapon)
    if not loaded.left(creature):
        draft.flag(f"{creature.name} has to reload {weapon.name}.")
    draft.put(loaded.after_use(creature))


def ready_to_shoot(creature: Combatant) -> list[Weapon]:
    ranged = (each for each in creature.weapons if not each.melee)
    return [each for each in ranged if not each.shots or magazine(each).left(creature)]


def to_reload(creature: Combatant) -> list[Weapon]:
    return [each for each in creature.weapons if magazine(each).left(creature) < each.shots]


def reload(draft: Draft, actor: Id, weapon: Weapon) -> None:
    """It takes an Action, but for the first few of a turn that rules make free."""
    creature, fight = draft.get(actor, Combatant), action_economy.fight_of(draft, actor)
    reloading = Happening(actor, facts=wielding.facts_of(weapon))
    free = sum(t.amount for t in modifiers.terms(draft, creature, Stat.FREE_RELOADS, reloading))
    done = fight.turn_states[actor].reloads if fight else 0
    action_economy.spend(draft, actor, usual=Cost.FREE if done < free else None)
    action_economy.update(draft, actor, reloads=done + 1)
    uses.regain(draft, actor, magazine(weapon).key, weapon.shots)
    draft.narrate(actor, f"reloads {weapon.name}")
    triggers.fire(draft, reloading, Moment.RELOADS)
