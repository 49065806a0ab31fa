"""The turn order as the narrator sees it."""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Member, Stage, Standing
from narrator_desk.model.rule_language.rules import Runs
from narrator_desk.rules.creature_chips import Chip, Tone
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.abilities.read_rules import how_much_runs
from narrator_desk.rules.mythlight.documents import (
    Combatant,
    DelayKind,
    Fight,
    Npc,
    Turn,
    TurnState,
    Vehicle,
)
from narrator_desk.rules.mythlight.fight import turn_order
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.system import Phase, TurnRow

NumberedRow = tuple[TurnRow, int | None]
"""A row, with the number of its turn in the scene if it has one."""


def lineup(documents: Documents, encounter: Id) -> list[TurnRow]:
    return [row for row, _ in rows(documents, documents.get(encounter, Fight))]


def rows(documents: Documents, fight: Fight) -> list[NumberedRow]:
    begun = fight.stage is Stage.RUNNING
    if fight.stage is Stage.PREPARED:
        fight = followers.with_followers(documents, fight, fight.fighting())
    if not begun:
        states = {member.creature: TurnState() for member in fight.roster}
        fight = replace(fight, round=1, taken=(), turn_states=states)
    creatures = {m.creature: documents.get(m.creature, Combatant) for m in fight.roster}
    able = {id for id in fight.fighting() if not figures.is_down(documents, creatures[id])}
    able -= {id for id in able if isinstance(creatures[id], Vehicle)}
    members = {member.creature: member for member in fight.roster}
    found: list[NumberedRow] = []
    listed: set[Id] = set()
    for number, id, phase in _turns_shown(documents, fight, able):
        found.append((_row(documents, fight, members[id], phase, id in listed), number))
        listed.add(id)
        steered = followers.driven_by(documents, id)
        if steered and steered.id in creatures.keys() - listed:
            how = "driven" if isinstance(steered, Vehicle) else "ridden"
            found.append((TurnRow(steered.id, phase, how, follows=True), None))
            listed.add(steered.id)
    for id in sorted((id for id in creatures if id not in listed), key=lambda id: id not in able):
        phase = Phase.WAITING if id in able else Phase.OUT
        found.append((_row(documents, fight, members[id], phase, again=False), None))
    return _with_next(documents, fight, found, able) if begun else found


def schedule(documents: Documents, fight: Fight) -> list[Turn]:
    return [*fight.taken, *turn_order.upcoming(documents, fight)]


def _turns_shown(
    documents: Documents, fight: Fight, able: set[Id]
) -> Iterator[tuple[int, Id, Phase]]:
    """The turn in progress, and every other of those who are able to act."""
    turns = schedule(documents, fight)
    now = len(fight.taken) - 1 if fight.active else None
    # The skipped turn of a character who has since been revived gives way to its real one.
    last = {turn.creature: number for number, turn in enumerate(turns) if not turn.extra}
    for number, turn in enumerate(turns):
        skipped = turn.player and last[turn.creature] != number
        if number == now:
            yield number, turn.creature, Phase.ACTIVE
        elif turn.creature in able and not skipped:
            yield number, turn.creature, Phase.DONE if number < len(fight.taken) else Phase.WAITING


def _with_next(
    documents: Documents, fight: Fight, found: list[NumberedRow], able: set[Id]
) -> list[NumberedRow]:
    """Mark who is next, looking into the coming scene when this one is over."""
    waiting = [row for row in found if row[0].phase is Phase.WAITING and row[1] is not None]
    if not waiting:
        later = turn_order.upcoming(documents, turn_order.next_scene(fight))
        first = next((turn.creature for turn in later if turn.creature in able), None)
        waiting = [r for r in found if r[0].creature == first and r[0].phase is not Phase.ACTIVE]
    if waiting:
        row, number = waiting[0]
        found[found.index(waiting[0])] = replace(row, phase=Phase.NEXT), number
    return found


def _row(documents: Documents, fight: Fight, member: Member, phase: Phase, again: bool) -> TurnRow:
    creature, notes = documents.get(member.creature, Combatant), []
    if member.standing is not Standing.FIGHTING:
        notes.append(str(member.standing))
    elif isinstance(creature, Vehicle):
        notes.append("obstacle")
    elif master := followers.controller(documents, creature):
        notes.append(f"with {master.name}")
    elif isinstance(creature, Npc) and phase is not Phase.OUT:
        notes.append(_delay(fight, creature))
    if creature.id in fight.ambushers and fight.round <= 1 and not (fight.round and fight.active):
        notes.append("ambush")
    chips = () if phase is Phase.OUT else _chips(documents, fight, creature, phase)
    movable = not isinstance(creature, Npc)
    return TurnRow(creature.id, phase, " · ".join(notes), chips, again, movable)


def _delay(fight: Fight, npc: Npc) -> str:
    if npc.mount:
        return "last"
    if npc.delay.kind is DelayKind.RECURSIVE:
        return f"every {npc.delay.turns}"
    after = turn_order.fixed_position(fight, npc)
    return "joining" if after is None else f"after {after}" if after else "first"


def _chips(
    documents: Documents, fight: Fight, creature: Combatant, phase: Phase
) -> tuple[Chip, ...]:
    state = fight.turn_states[creature.id]
    chips = []
    if phase is Phase.ACTIVE:
        left = max(state.actions - state.spent, 0)
        pips = "◆" * left + "◇" * (state.actions - left)
        chips.append(Chip(f"{pips} Actions", hint=f"{left} of {state.actions} Actions left"))
        if state.attacks:
            chips.append(Chip("Attacked"))
        chips += _left_to_the_narrator(creature)
    if phase is Phase.ACTIVE or state.reactions:
        reactions = figures.reactions(documents, creature)
        left = max(reactions.value - state.reactions, 0)
        chips.append(Chip(f"{'●' * left or '○'} Reaction", hint=reactions.explain()))
    if state.held is not None:
        chips.append(Chip(f"Holds: {state.held or 'an Action'}", Tone.GOOD, state.held))
    return tuple(chips)


def _left_to_the_narrator(creature: Combatant) -> list[Chip]:
    """Traits that the desk does not run whole come to mind on their owner's turn."""
    traits = [each for each in creature.traits if each.text and how_much_runs(each) is not Runs.ALL]
    text = traits[0].name if len(traits) == 1 else f"{len(traits)} traits"
    hint = "\n\n".join(f"{each.name}: {each.text}" for each in traits)
    return [Chip(text, hint=hint)] if traits else []
