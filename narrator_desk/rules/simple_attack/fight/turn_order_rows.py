"""The turn order as the narrator sees it."""

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Stage, Standing
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.creature_chips import Chip, Tone
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.documents import Combatant, Fight, InitiativeSlot
from narrator_desk.rules.simple_attack.fight import initiative
from narrator_desk.rules.system import Phase, TurnRow


def lineup(documents: Documents, encounter: Id) -> list[TurnRow]:
    fight = documents.get(encounter, Fight)
    order = fight.order
    if fight.stage is not Stage.RUNNING:
        order = tuple(InitiativeSlot(ids) for ids in initiative.gangs(documents, fight))
    upcoming = _next_slot(documents, fight)
    rows = []
    for slot in order:
        phase = Phase.NEXT if slot is upcoming else _phase(fight, slot)
        gang = (documents.get(id, Combatant) for id in slot.creatures)
        present = [c.id for c in gang if c.id == fight.active or not figures.is_gone(documents, c)]
        for number, id in enumerate(present):
            note = "" if number else _note(fight, slot, len(present))
            chips = _chips(fight, slot, id, phase)
            led = number > 0
            rows.append(TurnRow(id, phase, note, chips, movable=not led, follows=led, folds=led))
    listed = {row.creature for row in rows}
    return rows + [
        TurnRow(m.creature, Phase.OUT, "" if m.standing is Standing.FIGHTING else m.standing.label)
        for m in fight.roster
        if m.creature not in listed
    ]


def has_turn(fight: Fight, slot: InitiativeSlot) -> bool:
    """Whether it has yet to take a turn in this round."""
    return not slot.done and (fight.round > 0 or slot.free_turns > 0)


def able_to_act(documents: Documents, slot: InitiativeSlot) -> list[Id]:
    return [id for id in slot.creatures if figures.can_act(documents, documents.get(id, Combatant))]


def _next_slot(documents: Documents, fight: Fight) -> InitiativeSlot | None:
    """The place that is next, looking into the coming round when this one is over."""
    waiting = [slot for slot in fight.order if has_turn(fight, slot)]
    surprising = [slot for slot in fight.order if slot.free_turns > 1]
    candidates = *waiting, *surprising, *fight.order
    upcoming = next((each for each in candidates if able_to_act(documents, each)), None)
    return None if upcoming and fight.active in upcoming.creatures else upcoming


def _phase(fight: Fight, slot: InitiativeSlot) -> Phase:
    if fight.active in slot.creatures:
        return Phase.ACTIVE
    return Phase.DONE if slot.done else Phase.WAITING


def _note(fight: Fight, slot: InitiativeSlot, present: int) -> str:
    notes = [f"init {slot.initiative}"] if fight.stage is Stage.RUNNING else []
    notes += [f"gang of {present}"] if present > 1 else []
    return " · ".join(notes + (["delaying"] if slot.begun and not slot.done else []))


def _chips(fight: Fight, slot: InitiativeSlot, id: Id, phase: Phase) -> tuple[Chip, ...]:
    chips = []
    if slot.free_turns and id == slot.creatures[0]:
        chips.append(Chip(pluralised(slot.free_turns, "free turn"), Tone.GOOD, "From surprise."))
    if phase is Phase.ACTIVE and id in fight.acted:
        chips.append(Chip("Acted", hint="A turn is one action and a move."))
    return tuple(chips)
