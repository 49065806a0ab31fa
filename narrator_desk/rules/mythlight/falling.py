"""What follows when a creature drops, dies or gets up again."""

from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Did, who
from narrator_desk.rules import statuses
from narrator_desk.rules.mythlight import figures, seats
from narrator_desk.rules.mythlight.conditions import TAUNT
from narrator_desk.rules.mythlight.documents import Character, Combatant


def follow(draft: Draft, before: Combatant) -> None:
    """Tell of whatever has become of the creature since it was as given."""
    after = figures.of(draft, before.id)
    was_down, down = figures.is_down(draft, before), figures.is_down(draft, after)
    character = isinstance(after, Character)
    if after.dead != before.dead:
        draft.tell(Did(who(after), "dies" if after.dead else "returns to life"))
    elif down and not was_down:
        draft.tell(Did(who(after), "falls unconscious" if character else "is defeated"))
    elif was_down and not down:
        draft.tell(Did(who(after), "wakes" if character else "is back in the fight"))
    if down and not was_down and (fight := seats.fight_of(draft, after.id)):
        for other in fight.seats:
            taunt = figures.of(draft, other).status(TAUNT)
            if taunt and taunt.source == after.id:
                statuses.lift(draft, other, TAUNT)
