"""An encounter's life: prepared, made current, played, ended and reset."""

from itertools import dropwhile

from msgspec.structs import replace

from narrator_desk.campaign import belongings, fight_endings, reinforcements, roster
from narrator_desk.campaign.downtime import scheduled_events
from narrator_desk.campaign.map import encounter_setup, moves_and_reminders
from narrator_desk.model import places, reminders
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.encounters import (
    Encounter,
    Member,
    PreparedState,
    Reminder,
    Setup,
    Side,
    Stage,
    current_encounter,
    running_fight,
)
from narrator_desk.model.events import Heading, Noted
from narrator_desk.model.numbered_copies import name_and_number
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine.summons import summoned_by
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import TurnRow


def create(draft: Draft, name: str) -> Id:
    return draft.put(system_of(draft).turns.new_encounter(name)).id


def make_current(draft: Draft, encounter: Id | None) -> None:
    """Whatever was being played is paused, exactly as it is."""
    encounter_setup.make_current(draft, encounter)


def start(draft: Draft, encounter: Id) -> None:
    """Start a fight with the characters who are present, or resume one that is paused."""
    encounter_setup.make_current(draft, encounter)
    fight = draft.get(encounter, Encounter)
    if fight.stage is Stage.RUNNING:
        draft.tell(Heading(f"{fight.name} resumes"))
        return
    if fight.stage is Stage.ENDED:
        raise Refusal(f"{fight.name} has been played. Reset it to play it again.")
    opening = encounter_setup.as_prepared(draft, fight)
    draft.put(replace(_with_party(draft, fight), stage=Stage.RUNNING, opening=opening))
    draft.tell(Heading(f"{fight.name} begins"))
    system_of(draft).turns.start(draft, encounter)
    moves_and_reminders.remind_of_zones(draft)


def meet(draft: Draft, encounter: Id) -> None:
    """The party has come upon a group. It joins the running fight, or else its own starts here."""
    group = draft.get(encounter, Encounter)
    if group.stage is Stage.PREPARED and running_fight(draft):
        reinforcements.join(draft, encounter)
    else:
        encounter_setup.drop_posts(draft, encounter)
        start(draft, encounter)


def show_group(draft: Draft, encounter: Id) -> None:
    """Let the players see a group that the party has come upon, with no fight."""
    encounter_setup.drop_posts(draft, encounter)
    make_current(draft, encounter)


def next_turn(draft: Draft) -> None:
    """Pass the turn on, or start the encounter that is current and has not begun."""
    fight = current_encounter(draft)
    if not fight or fight.stage is Stage.ENDED:
        raise Refusal("No fight is running. Type “add 3 thugs” in the command bar to start one.")
    if fight.stage is Stage.PREPARED:
        start(draft, fight.id)
    else:
        system_of(draft).turns.next_turn(draft, fight.id)
        moves_and_reminders.remind_of_zones(draft)
        if draft.get(fight.id, Encounter).round > fight.round:
            scheduled_events.pass_round(draft)


def end(draft: Draft) -> None:
    fight, turns = require_running(draft), system_of(draft).turns
    turns.end(draft, fight.id)
    over = turns.without_turns(draft.get(fight.id, Encounter))
    over = draft.put(replace(over, stage=Stage.ENDED, reminders=(), rounds_played=fight.round))
    draft.put(replace(draft.campaign, map=over.map or draft.campaign.map))
    draft.tell(Noted(" ".join(fight_endings.account(draft, over))))
    draft.tell(Heading(f"{fight.name} ends"))
    scheduled_events.pass_round(draft)


def reset(draft: Draft, encounter: Id) -> None:
    """Put a played encounter back as it was prepared. Characters and individuals stay as hurt."""
    system, fight = system_of(draft), draft.get(encounter, Encounter)
    if fight.stage is Stage.PREPARED:
        return
    reinforcements.recall(draft, fight)
    send_back_reinforcements(draft, encounter)
    fight = draft.get(encounter, Encounter)
    encounter_setup.clear_away(draft, encounter)
    opened = {member.creature for member in fight.opening.roster}
    names = dict(fight.opening.names)
    for extra in extras(draft, encounter):
        if extra.id in opened:
            # It gets its old number back, and keeps a name that the narrator has given it.
            old = names.get(extra.id, extra.name)
            name = old if name_and_number(old)[0] == roster.base_name(extra) else extra.name
            draft.put(replace(system.creatures.as_new(extra), name=name, revealed=False))
        else:
            draft.remove(extra.id)
    for state in fight.opening.starting_states:
        if renewed := draft.find(state.creature, Creature):
            draft.put(replace(renewed, wounds=state.wounds, statuses=state.statuses))
    for lost in fight.opening.looted:
        if (robbed := draft.find(lost.creature, Creature)) and robbed.owner == encounter:
            belongings.add(draft, robbed.id, lost.items, lost.coins)
    spots = (each for each in fight.opening.tokens if draft.lookup(each.creature))
    again = replace(
        system.turns.without_turns(fight),
        stage=Stage.PREPARED,
        roster=tuple(each for each in fight.opening.roster if draft.lookup(each.creature)),
        setup=Setup(tuple(spots), fight.opening.zones),
        map=fight.opening.map or fight.map,
        opening=PreparedState(),
        reminders=(),
        reinforcements=(),
        rounds_played=0,
    )
    draft.put(again)
    encounter_setup.rewind(draft, encounter)
    system.turns.after_reset(draft, encounter)


def send_back_reinforcements(draft: Draft, encounter: Id) -> None:
    """Have the groups that joined a fight wait in their own rooms again."""
    for group in filter(draft.lookup, draft.get(encounter, Encounter).reinforcements):
        reset(draft, group)


def add(draft: Draft, creature: Creature, count: int = 1, side: Side = Side.ENEMY) -> list[Id]:
    """Bring creatures to the current encounter, or else start a fight where the party is."""
    fight = current_encounter(draft)
    if fight and fight.stage is not Stage.ENDED:
        return roster.add_to_roster(draft, fight.id, creature, count, side)
    fight = system_of(draft).turns.new_encounter(f"Fight with {creature.name}")
    encounter = draft.put(replace(fight, map=places.table_map(draft))).id
    ids = roster.add_to_roster(draft, encounter, creature, count, side)
    start(draft, encounter)
    return ids


def reorder(draft: Draft, creature: Id, before: Id | None) -> None:
    """Move a creature in the running fight. The party keeps its new order for later fights."""
    if fight := current_encounter(draft):
        before = _first_movable(lineup(draft, fight.id), before)
    if fight := running_fight(draft):
        system_of(draft).turns.reorder(draft, fight.id, creature, before)
    ids = [id for id in draft.campaign.party_order if id != creature]
    if len(ids) < len(draft.campaign.party_order) and creature != before:
        ids.insert(ids.index(before) if before in ids else len(ids), creature)
        draft.put(replace(draft.campaign, party_order=tuple(ids)))


def set_turn(draft: Draft, slot: int) -> None:
    fight = require_running(draft)
    system_of(draft).turns.set_turn(draft, fight.id, fight.round, slot)
    moves_and_reminders.remind_of_zones(draft)


def set_round(draft: Draft) -> None:
    fight, system = require_running(draft), system_of(draft)
    round = draft.ask.amount("round", system.round_word, max(fight.round, 1), low=1)
    system.turns.set_turn(draft, fight.id, round, None)


def resolve_reminder(draft: Draft, reminder: Reminder) -> None:
    """Do what a reminder waits for. Its own answers are for the caller to supply."""
    if all(each.id != reminder.id for each in reminders.waiting(draft)):
        raise Refusal("That reminder is no longer waiting.")
    if reminder.at:
        moves_and_reminders.resolve_move_reminder(draft, reminder, reminder.at)
        return
    offered = system_of(draft).actions.offered(draft, reminder.actor, reminder.targets)
    action = next((action for action in offered if action.key == reminder.action), None)
    if action is None:
        raise Refusal("That can no longer be done.")
    skip_reminder(draft, reminder)
    action.edit(draft)


def skip_reminder(draft: Draft, reminder: Reminder) -> None:
    reminders.drop(draft, lambda each: each.id == reminder.id)


def require_running(documents: Documents) -> Encounter:
    if fight := running_fight(documents):
        return fight
    raise Refusal("No fight is running.")


def extras(documents: Documents, encounter: Id) -> list[Creature]:
    return [each for each in documents.all(Creature) if each.owner == encounter]


def lineup(documents: Documents, encounter: Id) -> list[TurnRow]:
    """The turn order. That of a fight not yet begun includes the party, as it will then."""
    fight, draft = documents.get(encounter, Encounter), scratch(documents)
    if fight.stage is Stage.PREPARED:
        draft.put(_with_party(documents, fight))
    return list(system_of(documents).turns.lineup(draft, encounter))


def _first_movable(rows: list[TurnRow], start: Id | None) -> Id | None:
    """To drop a creature before a row whose place the rules fix is to drop it before the next."""
    onward = list(dropwhile(lambda row: row.creature != start, rows))
    return next((row.creature for row in onward if row.movable), None) if onward else start


def _with_party(documents: Documents, fight: Encounter) -> Encounter:
    present = (fight.member(each.id) or Member(each.id, Side.PARTY) for each in party(documents))
    npcs = (each for each in fight.roster if each.creature not in documents.campaign.party_order)
    called = summoned_by(documents, tuple(each.id for each in party(documents)))
    free = (Member(e.id, Side.PARTY) for e in called if not e.owner and not fight.member(e.id))
    return replace(fight, roster=(*present, *npcs, *free))
