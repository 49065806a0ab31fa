"""A fight from its first turn to its last, with all that ticks on the way."""

from msgspec.structs import replace

from narrator_desk.model.creatures import Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Expiry
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.events import TurnBegan, ref
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import TimeUnit
from narrator_desk.refusal import Refusal
from narrator_desk.rules import timers
from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.documents import (
    Combatant,
    Fight,
    Npc,
    Turn,
    TurnState,
)
from narrator_desk.rules.mythlight.enums import Difficulty, Switch
from narrator_desk.rules.mythlight.fight import action_economy, fear_and_charm, turn_order
from narrator_desk.rules.mythlight.fight.turn_order_rows import lineup, rows, schedule
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.rolling import grace
from narrator_desk.rules.turn_loop import TurnLoop, moved_before

CLEAR, RUN_OUT, KEEP = "clear", "run out", "keep"
_ENDINGS = {"Clear": CLEAR, "Run out": RUN_OUT, "Keep": KEEP}
_LONGEST_RUN_OUT = 100


class Turns(TurnLoop[Fight, Turn]):
    fight_type, lineup, opening_heading = Fight, staticmethod(lineup), "Ambush!"
    after_reset = staticmethod(followers.after_reset)

    def first_round(self, draft: Draft, fight: Fight) -> Fight:
        fight = self.with_new_roster(draft, followers.with_riders_recorded(draft, fight))
        _reset_grace_and_morale(draft, fight)
        ambush = any(id in fight.turn_states for id in fight.ambushers)
        return _with_the_alert(draft, fight) if ambush else turn_order.next_scene(fight)

    def next_round(self, documents: Documents, fight: Fight) -> Fight:
        return turn_order.next_scene(fight)

    def with_new_roster(self, draft: Draft, fight: Fight) -> Fight:
        """Unless it is pinned, a new NPC's Health is fixed at its share of the pool."""
        joining = [id for id in fight.fighting() if id not in fight.turn_states]
        fight = followers.with_followers(draft, fight, joining)

        usual, states = figures.health_share(draft, fight), {}
        groups = filter(None, (draft.find(id, Fight) for id in fight.reinforcements))
        # Reinforcements are as hardy as they were prepared, whichever fight they join.
        shares = {m.creature: figures.health_share(draft, e) for e in groups for m in e.roster}
        for id in (member.creature for member in fight.roster):
            states[id] = fight.turn_states.get(id) or turn_order.newcomer(fight, id)
            npc = None if id in fight.turn_states else draft.find(id, Npc)
            if npc and (share := shares.get(id, usual)) and figures.takes_share(npc):
                draft.put(replace(npc, health=share.amount, pinned=not npc.owner))
        draft.put(replace(fight, turn_states=states))
        followers.after_joining(draft, fight, joining)
        return draft.get(fight.id, Fight)

    def upcoming(self, documents: Documents, fight: Fight, new_round: bool) -> Turn | None:
        return next(turn_order.upcoming(documents, fight), None)

    def try_turn(self, draft: Draft, fight: Fight, turn: Turn) -> bool:
        id = turn.creature
        fight = draft.put(turn_order.with_turn(draft, fight, turn))
        awake = not figures.is_down(draft, draft.get(id, Combatant))
        if awake:
            draft.tell(TurnBegan(ref(draft.get(id, Combatant))))
        self.start_turn(draft, fight, [id])
        if not fight.turn_states[id].begun and (steered := followers.driven_by(draft, id)):
            followers.seat_riders(draft, steered.id)
            self.start_turn(draft, fight, [steered.id])
        still_out = not awake and figures.is_down(draft, draft.get(id, Combatant))
        if not awake and not still_out:
            draft.tell(TurnBegan(ref(draft.get(id, Combatant))))
        actions = _take_actions(draft, id)
        fight = draft.get(fight.id, Fight)
        begun = max(fight.turn_states[id].begun, _turns_taken(fight, id))
        state = replace(fight.turn_states[id], held=None, passed=still_out, begun=begun)
        action_economy.put_state(draft, fight, id, _with_fresh_actions(state, actions))
        if actions:
            fear_and_charm.turn_starts(draft, id)
        else:
            self.end_turn(draft, fight, [id])
        return actions > 0

    def actors(self, documents: Documents, fight: Fight) -> list[Id]:
        if not (id := fight.active):
            return []
        body = followers.moving_body(documents, id).id if documents.lookup(id) else id
        return [id] if body == id else [id, body]

    def on_turn_start(self, draft: Draft, fight: Fight, id: Id) -> None:
        if id != fight.active or fight.turn_states[id].begun < _turns_taken(fight, id):
            _turn_starts_for(draft, id)

    def on_turn_end(self, draft: Draft, id: Id) -> None:
        fear_and_charm.turn_ends(draft, id)

    def on_round_end(self, draft: Draft, fight: Fight) -> None:
        if fight.round == turn_order.AMBUSH:
            return
        for id in fight.fighting():
            npc = None if fight.turn_states[id].begun else draft.find(id, Npc)
            if npc and figures.final_blows_resisted(npc) and figures.is_down(draft, npc):
                # An incapacitated companion's skipped turn is at the bottom of the order.
                _turn_starts_for(draft, id)
            _scene_ends_for(draft, id)
        fighting = (draft.get(id, Combatant) for id in fight.fighting())
        actors = {each.id for each in fighting if not figures.is_out(draft, each)}
        timers.round_ends(draft, fight.turn_states, actors)

    def on_fight_end(self, draft: Draft, fight: Fight) -> None:
        _reset_grace_and_morale(draft, fight)
        everyone = (draft.get(member.creature, Combatant) for member in fight.roster)
        lasting = [each.id for each in everyone if each.role is not Role.EXTRA]
        if not any(_timed(draft, id) for id in lasting):
            return
        choice = draft.ask.pick("timed", "Timed conditions", _ENDINGS, CLEAR)
        for id in lasting:
            if choice == RUN_OUT:
                _run_out(draft, id)
            if choice != KEEP:
                _clear_timed(draft, id)

    def reorder(self, draft: Draft, encounter: Id, creature: Id, before: Id | None) -> None:
        fight = draft.get(encounter, Fight)
        roster = moved_before(fight.roster, fight.member(creature), fight.member(before))
        draft.put(replace(fight, roster=roster))

    def set_turn(self, draft: Draft, encounter: Id, round: int, row: int | None) -> None:
        fight = draft.get(encounter, Fight)
        if row is not None:
            fight = _at_row(draft, fight, row)
        elif fight.round == turn_order.AMBUSH:
            # An ambusher's extra turn is not its turn in the scene.
            fight = replace(turn_order.next_scene(fight), active=None)
        draft.put(replace(fight, round=round))

    def with_ties_noted(self, documents: Documents, encounter: Encounter) -> Encounter:
        assert isinstance(encounter, Fight)
        return followers.with_riders_recorded(documents, encounter)

    def without_turns(self, encounter: Encounter) -> Encounter:
        assert isinstance(encounter, Fight)
        fresh = replace(encounter, round=0, active=None, taken=(), extra_turns=(), swapped=())
        return replace(fresh, earlier=0, turn_states={}, cast=(), alert=())


def with_difficulty(encounter: Encounter, difficulty: str) -> Encounter:
    assert isinstance(encounter, Fight)
    return replace(encounter, difficulty=Difficulty(difficulty))


def set_ambush(draft: Draft, encounter: Id, creatures: tuple[Id, ...], ambush: bool) -> None:
    fight = draft.get(encounter, Fight)
    others = tuple(id for id in fight.ambushers if id not in creatures)
    draft.put(replace(fight, ambushers=others + creatures if ambush else others))


def _with_the_alert(draft: Draft, fight: Fight) -> Fight:
    """Whoever cannot be ambushed has a turn in the ambush too, after those who sprang it."""
    others = (draft.get(id, Combatant) for id in fight.fighting() if id not in fight.ambushers)
    alert = [each for each in others if modifiers.is_on(draft, each, Switch.ALERT)]
    for each in alert:
        draft.narrate(each, "is not caught out by the ambush")
    return replace(fight, alert=tuple(each.id for each in alert))


def _at_row(draft: Draft, fight: Fight, row: int) -> Fight:
    listed = rows(draft, fight)
    number = listed[row][1] if 0 <= row < len(listed) else None
    if number is None:
        raise Refusal("That creature has no turn in this scene.")
    turns = schedule(draft, fight)[: number + 1]
    for turn in turns[len(fight.taken) :]:
        fight = turn_order.with_turn(draft, fight, turn)
    id = turns[-1].creature
    actions = max(figures.actions(draft, draft.get(id, Combatant)).value, 0)
    states = {**fight.turn_states, id: _with_fresh_actions(fight.turn_states[id], actions)}
    return replace(fight, taken=tuple(turns), active=id, turn_states=states)


def _reset_grace_and_morale(draft: Draft, fight: Fight) -> None:
    """Neither Grace nor Morale is carried into a fight, or out of it."""
    for member in fight.roster:
        followers.renew_morale(draft, member.creature)
        grace.reset(draft, member.creature)


def _with_fresh_actions(state: TurnState, actions: int) -> TurnState:
    return replace(
        state,
        actions=actions,
        spent=0,
        attacks=0,
        movement=0,
        moved=0,
        stride=0,
        rough=0,
        reloads=0,
        further=0,
        fled=False,
        driven=False,
        wielded="",
    )


def _take_actions(draft: Draft, id: Id) -> int:
    """A Stunned stack is used up by the Action that it removes."""
    creature = draft.get(id, Combatant)
    if figures.is_down(draft, creature):
        return 0
    actions = figures.actions(draft, creature).value
    stunned = sum(s.stacks for s in CONDITIONS.expiring(draft, creature, Expiry.STACK_PER_ACTION))
    if actions <= 0:
        draft.narrate(creature, "has no Actions, and is skipped")
    if stunned:
        CONDITIONS.wear_off(draft, id, Expiry.STACK_PER_ACTION, max(stunned + min(actions, 0), 0))
    return max(actions, 0)


def _turns_taken(fight: Fight, id: Id) -> int:
    return sum([turn.creature == id for turn in fight.taken])


def _turn_starts_for(draft: Draft, id: Id) -> None:
    triggers.fire_for(draft, id, Moment.TURN_STARTS)
    CONDITIONS.turn_starts(draft, id)


def _scene_ends_for(draft: Draft, id: Id) -> None:
    triggers.fire_for(draft, id, Moment.ROUND_ENDS)
    CONDITIONS.round_ends(draft, id)


def _timed(draft: Draft, id: Id) -> list[str]:
    """What has more than a minute left runs out by the clock, and not with the fight."""
    held, minute = draft.get(id, Combatant).statuses, TIME_UNITS[TimeUnit.MINUTE]
    brief = (each for each in held if not (each.timer and each.timer.count > minute))
    return [each.key for each in brief if CONDITIONS.is_timed(draft, each)]


def _clear_timed(draft: Draft, id: Id) -> None:
    timed = _timed(draft, id)
    timers.run_down(draft, id, lambda status: None if status.key in timed else status)


def _run_out(draft: Draft, id: Id) -> None:
    """Play a creature's scenes through with nothing but its conditions acting."""
    for _ in range(_LONGEST_RUN_OUT):
        if not _timed(draft, id):
            return
        _turn_starts_for(draft, id)
        CONDITIONS.wear_off(draft, id, Expiry.STACK_PER_ACTION)
        triggers.fire_for(draft, id, Moment.TURN_ENDS)
        _scene_ends_for(draft, id)
        timers.round_ends(draft, [id], fighting=())
