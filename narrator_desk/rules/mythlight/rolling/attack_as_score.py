"""An attack roll that meets no Armor: its total is the score that others must match."""

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.figures import Figure, Term, sum_terms
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import Weapon
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Stat, Switch
from narrator_desk.rules.mythlight.rolling import attacks, range_cover_light
from narrator_desk.rules.mythlight.rolling.core_roll import Challenge


def roll(draft: Draft, actor: Id, weapon: Weapon, first: Id) -> Figure:
    """It serves for all its targets, so only what helps or hinders the attacker counts."""
    attacker, attack = draft.get(actor, Combatant), attacks.weapon_attack(actor, weapon)
    seen = range_cover_light.read(draft, actor, first)
    at_ease = weapon.melee or modifiers.is_on(draft, attacker, Switch.IGNORES_CROWDING)
    around = range_cover_light.Circumstances(
        own_light=seen.own_light, crowded=seen.crowded and not at_ease
    )
    aids = (
        *modifiers.terms(draft, attacker, Stat.ATTACK_ADVANTAGE, attack),
        *around.advantage(draft, attacker, draft.get(first, Combatant)),
    )
    advantage = draft.ask.review("advantage", sum_terms("Advantage", aids)).value
    faces = draft.ask.dice("attack", "Attack roll", Challenge(0, advantage, 0).dice).values
    bonus = attacks.attack_bonus(draft, attacker, weapon, attack=attack).terms
    thrown = Term("dice", "Attack roll", sum(faces))
    return sum_terms("CS", (thrown, *bonus, figures.fatigue_penalty(draft, attacker)))
