"""What follows when a creature drops, dies or gets up again."""

from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import Draft
from narrator_desk.rules import statuses
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.conditions import TAUNT
from narrator_desk.rules.mythlight.documents import Character, Combatant, Vehicle
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.house_rules import DAMAGE_WEARS


def on_health_change(draft: Draft, before: Combatant) -> None:
    """Log that it dropped, died or got up since it was `before`, and apply what follows."""
    after = draft.get(before.id, Combatant)
    was_down, down = figures.is_down(draft, before), figures.is_down(draft, after)
    if after.dead != before.dead:
        draft.narrate(after, "dies" if after.dead else "returns to life")
    elif down != was_down:
        draft.narrate(after, down_words(after)[1 if down else 2])
    if down and not was_down:
        followers.on_down(draft, after)
        fight = action_economy.fight_of(draft, after.id)
        for other in fight.turn_states if fight else ():
            taunt = draft.get(other, Combatant).status(TAUNT)
            if taunt and taunt.source == after.id:
                statuses.remove(draft, other, TAUNT)


def is_worn_by_damage(documents: Documents, down: Combatant) -> bool:
    """Whether any damage to it counts as a Final Blow."""
    holds = edition_of(documents).damage_strikes_final_blows and DAMAGE_WEARS.value(documents)
    return bool(holds) and not figures.is_out(documents, down)


def down_words(creature: Combatant) -> tuple[str, str, str]:
    """What it is called at 0 Health, and the words for getting there and for coming back."""
    if isinstance(creature, Character):
        return "Unconscious", "falls unconscious", "wakes"
    if isinstance(creature, Vehicle):
        return "Wrecked", "is wrecked", "runs again"
    if figures.final_blows_resisted(creature):
        return "Incapacitated", "is incapacitated", "wakes"
    return "Defeated", "is defeated", "is back in the fight"
