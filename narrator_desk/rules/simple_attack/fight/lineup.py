"""The turn order as the narrator sees it."""

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Stage, Standing
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.chips import Chip, Tone
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.documents import Fight, InitiativeSlot, combatant
from narrator_desk.rules.simple_attack.fight import initiative
from narrator_desk.rules.system import Phase, TurnRow


def lineup(documents: Documents, encounter: Id) -> list[TurnRow]:
    fight = documents.get(encounter, Fight)
    order = fight.order
    if fight.stage is not Stage.RUNNING:
        order = tuple(InitiativeSlot(ids) for ids in initiative.gangs(documents, fight))
    coming = _coming(documents, fight)
    slots = []
    for place in order:
        phase = Phase.NEXT if place is coming else _phase(fight, place)
        present = [id for id in place.creatures if _is_in(documents, fight, id)]
        for number, id in enumerate(present):
            note = "" if number else _note(fight, place, len(present))
            chips = _chips(fight, place, id, phase)
            led = number > 0
            slots.append(TurnRow(id, phase, note, chips, movable=not led, follows=led, folds=led))
    listed = {slot.creature for slot in slots}
    return slots + [
        TurnRow(m.creature, Phase.OUT, "" if m.standing is Standing.FIGHTING else m.standing.label)
        for m in fight.roster
        if m.creature not in listed
    ]


def has_turn(fight: Fight, place: InitiativeSlot) -> bool:
    """Whether it has yet to take a turn in this round."""
    return not place.done and (fight.round > 0 or place.free_turns > 0)


def able(documents: Documents, place: InitiativeSlot) -> list[Id]:
    return [id for id in place.creatures if figures.can_act(documents, combatant(documents, id))]


def _is_in(documents: Documents, fight: Fight, id: Id) -> bool:
    return id == fight.active or not figures.is_gone(documents, combatant(documents, id))


def _coming(documents: Documents, fight: Fight) -> InitiativeSlot | None:
    """The place that is next, looking into the coming round when this one is over."""
    waiting = [place for place in fight.order if has_turn(fight, place)]
    surprising = [place for place in fight.order if place.free_turns > 1]
    coming = next((p for p in (*waiting, *surprising, *fight.order) if able(documents, p)), None)
    return None if coming and fight.active in coming.creatures else coming


def _phase(fight: Fight, place: InitiativeSlot) -> Phase:
    if fight.active in place.creatures:
        return Phase.ACTIVE
    return Phase.DONE if place.done else Phase.WAITING


def _note(fight: Fight, place: InitiativeSlot, present: int) -> str:
    notes = [f"init {place.initiative}"] if fight.stage is Stage.RUNNING else []
    notes += [f"gang of {present}"] if present > 1 else []
    return " · ".join(notes + (["delaying"] if place.begun and not place.done else []))


def _chips(fight: Fight, place: InitiativeSlot, id: Id, phase: Phase) -> tuple[Chip, ...]:
    chips = []
    if place.free_turns and id == place.creatures[0]:
        chips.append(Chip(pluralised(place.free_turns, "free turn"), Tone.GOOD, "From surprise."))
    if phase is Phase.ACTIVE and id in fight.acted:
        chips.append(Chip("Acted", hint="A turn is one action and a move."))
    return tuple(chips)
