"""The action economy: what a creature has left to spend in the running fight."""

from msgspec.structs import replace

from narrator_desk.model import places, reminders
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Reminder, running_fight
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.company import side_of
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import figures, restrictions
from narrator_desk.rules.mythlight.documents import Combatant, Fight, TurnState
from narrator_desk.rules.mythlight.enums import Stat, Switch


class Cost(Labelled):
    ACTION = "action", "Action"
    REACTION = "reaction", "Reaction"
    HELD = "held", "Held Action"
    FREE = "free", "Free"


def fight_of(documents: Documents, id: Id) -> Fight | None:
    """The running fight, if the creature is in it."""
    fight = running_fight(documents)
    return fight if isinstance(fight, Fight) and id in fight.turn_states else None


def update(draft: Draft, id: Id, **changes: object) -> None:
    """Change fields of a creature's `TurnState`, if it is in the running fight."""
    if fight := fight_of(draft, id):
        put_state(draft, fight, id, replace(fight.turn_states[id], **changes))


def put_state(draft: Draft, fight: Fight, id: Id, state: TurnState) -> None:
    draft.put(replace(fight, turn_states={**fight.turn_states, id: state}))


def spend(
    draft: Draft,
    id: Id,
    attack: bool = False,
    cost: Cost | None = None,
    usual: Cost | None = None,
    actions: int = 1,
    facts: frozenset[str] = frozenset(),
) -> None:
    """Pay for an action. Unless `cost` says how, propose the `usual` way or what suits now."""
    creature, fight = draft.get(id, Combatant), fight_of(draft, id)
    if figures.is_down(draft, creature):
        draft.flag(f"{creature.name} is down.")
    restrictions.flag(draft, creature, Switch.CANNOT_ACT)
    if not fight:
        return
    state = fight.turn_states[id]
    off_turn = Cost.REACTION if state.held is None else Cost.HELD
    usual = usual or (Cost.ACTION if id == fight.active else off_turn)
    match cost or draft.ask.pick("cost", "Cost", Cost, usual):
        case Cost.ACTION:
            state = _action(draft, fight, creature, attack, actions)
        case Cost.REACTION if _has_spare_reaction(draft, creature, state, facts):
            state = replace(state, spare_reactions=state.spare_reactions + 1)
        case Cost.REACTION:
            if state.reactions >= figures.reactions(draft, creature).value:
                draft.flag(f"{creature.name} has no Reaction left this scene.")
            state = replace(state, reactions=state.reactions + 1)
        case Cost.HELD:
            if state.held is None:
                draft.flag(f"{creature.name} is not holding an Action.")
            state = _count_attack(draft, creature, replace(state, held=None), attack)
    put_state(draft, fight, id, state)


def spend_harmlessly(draft: Draft, id: Id) -> None:
    """Pay for an action that deals no damage, and is not a way of moving."""
    restrictions.flag(draft, draft.get(id, Combatant), Switch.ONLY_DAMAGE)
    spend(draft, id)


def can_react(documents: Documents, creature: Combatant, facts: frozenset[str]) -> bool:
    """With something that has these facts."""
    if not (fight := fight_of(documents, creature.id)):
        return True
    state = fight.turn_states[creature.id]
    unspent = state.reactions < figures.reactions(documents, creature).value
    return unspent or _has_spare_reaction(documents, creature, state, facts)


def _has_spare_reaction(
    documents: Documents, creature: Combatant, state: TurnState, facts: frozenset[str]
) -> bool:
    for_this = figures.reactions(documents, creature, Happening(creature.id, facts=facts)).value
    return state.spare_reactions < for_this - figures.reactions(documents, creature).value


def count_attack(draft: Draft, id: Id) -> None:
    """For an Action that has turned out to be one."""
    if (fight := fight_of(draft, id)) and fight.active == id:
        state = _count_attack(draft, draft.get(id, Combatant), fight.turn_states[id], attack=True)
        put_state(draft, fight, id, state)


def note_attack(draft: Draft, id: Id, name: str) -> None:
    """Once it has been made."""
    if not (fight := fight_of(draft, id)):
        return
    earlier, creature = fight.turn_states[id].struck_with, draft.get(id, Combatant)
    scenes = fight.turn_states[id].attacked_in
    if fight.round not in scenes:
        update(draft, id, attacked_in=(*scenes[-1:], fight.round))
    if name not in earlier:
        update(draft, id, struck_with=(*earlier, name))
    elif modifiers.is_on(draft, creature, Switch.NO_REPEATS):
        draft.flag(f"{creature.name} has already attacked with {name} in this fight.")


def free_tiles(documents: Documents, creature: Combatant) -> int:
    """What it may move after each Action, for nothing."""
    return figures.changed(documents, creature, Stat.FREE_TILES, 0, None)


def are_opposed(documents: Documents, one: Id, other: Id) -> bool:
    """A group that waits on the map has a side, though it is in no fight."""
    fight = running_fight(documents)
    there = ((fight and fight.member(id)) or places.token_of(documents, id) for id in (one, other))
    return all(there) and side_of(documents, one).opposes(side_of(documents, other))


def remind(draft: Draft, actor: Id, action: str, text: str) -> None:
    """Have an action wait for the narrator or, with no text, wait no longer."""
    reminders.drop(draft, lambda each: (each.actor, each.action) == (actor, action))
    reminders.add(draft, [Reminder(text, actor, action)] if text else [])


def hold(draft: Draft, id: Id) -> None:
    trigger = draft.ask.words("trigger", "Trigger").strip()
    spend(draft, id, cost=Cost.ACTION)
    if fight := fight_of(draft, id):
        creature = draft.get(id, Combatant)
        if fight.turn_states[id].held is not None:
            draft.flag(f"{creature.name} already holds an Action, which this replaces.")
        update(draft, id, held=trigger)
        draft.narrate(creature, "holds an Action" + (f": {trigger}" if trigger else ""))


def _action(
    draft: Draft, fight: Fight, creature: Combatant, attack: bool, actions: int
) -> TurnState:
    state = fight.turn_states[creature.id]
    if creature.id != fight.active:
        draft.flag(f"It is not {creature.name}’s turn.")
    elif actions and state.spent + actions > state.actions:
        left = "too few" if state.spent < state.actions else "no"
        draft.flag(f"{creature.name} has {left} Actions left.")
    state = replace(state, movement=state.movement + free_tiles(draft, creature) * bool(actions))
    state = replace(state, acted=state.acted + 1)
    return _count_attack(draft, creature, replace(state, spent=state.spent + actions), attack)


def _count_attack(draft: Draft, creature: Combatant, state: TurnState, attack: bool) -> TurnState:
    if attack and state.attacks >= figures.attacks(draft, creature).value:
        draft.flag(f"{creature.name} has already attacked this turn.")
    return replace(state, attacks=state.attacks + attack)
