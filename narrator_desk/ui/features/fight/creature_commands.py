"""The Creature menu: what the narrator does to whoever is selected."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from narrator_desk.campaign import (
    document_edits,
    fights,
    outcome_edits,
    outcome_prompts,
    reinforcements,
    roster,
)
from narrator_desk.campaign.players import aliases
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import (
    Encounter,
    Side,
    Standing,
    current_encounter,
    running_fight,
)
from narrator_desk.model.temperaments import Temperament
from narrator_desk.refusal import Refusal
from narrator_desk.tactics.edits import set_temperament
from narrator_desk.ui.core.command import Command, Menu, SelectionEdit, on_selection
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.face_picker import pick_for_selection
from narrator_desk.ui.kit.popup_menus import fill_menu

_STANDINGS = {
    "Flee": Standing.FLED,
    "Surrender": Standing.SURRENDERED,
    "Be captured": Standing.CAPTURED,
    "Rejoin the fight": Standing.FIGHTING,
}


def commands(desk: Desk) -> Iterator[Command]:
    row = partial(on_selection, desk)
    yield row("damage", "Damage…", outcome_prompts.damage, "D")
    yield row("heal", "Heal…", outcome_prompts.heal, "H")
    yield row("condition", "Condition…", outcome_prompts.condition, "C")
    yield row("tag", "Tag…", outcome_prompts.tag, "Shift+C")
    for counter in desk.system.counters:
        adjust = partial(outcome_prompts.adjust, counter=counter)
        yield row(f"change {counter.value}", f"{counter}…", adjust, submenu="Change")
    yield row("check", "Check…", lambda draft, ids: desk.system.actions.check(ids).edit(draft), "K")
    yield row("hide", "Hide or reveal", _toggle_hidden, "Shift+H", starts_group=True)
    yield row("reveal name", aliases.REVEAL, aliases.reveal_name)
    yield row("hide name", aliases.HIDE, aliases.hide_name)
    for side in Side:
        change = _on_roster(roster.set_side, side)
        yield row(f"side {side.value}", f"Change sides: {side}", change, submenu="Side")
    for each in *Temperament, None:
        title = f"Temperament: {each or 'As its role has it'}"
        change = partial(set_temperament, temperament=each)
        yield row(
            f"temperament {each.value if each else 'usual'}", title, change, submenu="Temperament"
        )
    for title, standing in _STANDINGS.items():
        become = _on_roster(roster.set_standing, standing)
        yield row(f"become {standing.value}", title, become, submenu="Leave or rejoin")
    yield row("remove", "Remove from the encounter", _on_roster(roster.remove_from_roster), "Del")
    yield row("its fight", "Start or resume its fight", _start_its_fight, starts_group=True)
    yield row("reinforce", "Bring its group into this fight", _reinforce)
    yield row("take turn", "Make it their turn", _take_turn, "Shift+Space")
    yield row("earlier", "Earlier in the order", partial(_shift, by=-1), "Alt+Up")
    yield row("later", "Later in the order", partial(_shift, by=1), "Alt+Down")
    edit = partial(_open, desk)
    yield Command(Menu.CREATURE, "edit sheet", "Edit the sheet", edit, ("F2",), starts_group=True)
    pick_face = partial(pick_for_selection, desk)
    yield Command(Menu.CREATURE, "token face", "Token glyph, colour or portrait…", pick_face)
    yield row("keep", "Keep as a named individual…", _keep)
    yield row("copy to bestiary", "Copy to the bestiary", _copy_to_bestiary)


def show_menu(desk: Desk, at: QPoint) -> None:
    """The Creature menu, under a way to end each condition and tag that the selected bear."""
    ids, menu = desk.subjects(), QMenu(desk.window)
    statuses = {
        s.key: s.name for id in ids for s in desk.documents.get(id, Creature).shown_statuses
    }
    for key, name in statuses.items():
        end = partial(outcome_edits.remove_status, targets=ids, key=key)
        fill_menu(menu, [(f"End {name}", partial(desk.do, f"End {name}", end))])
    menu.addSeparator()
    menu.addActions(desk.window.menus[Menu.CREATURE].actions())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at)


def _toggle_hidden(draft: Draft, ids: Sequence[Id]) -> None:
    groups = (draft.get(id, Encounter) for id in roster.by_encounter(draft, ids))
    hidden = all(m.hidden for group in groups for m in group.roster if m.creature in ids)
    _on_roster(roster.set_hidden, not hidden)(draft, ids)


def _on_roster(edit: Callable[..., object], *how: object) -> SelectionEdit:
    def on_each(draft: Draft, ids: Sequence[Id]) -> None:
        for encounter, members in roster.by_encounter(draft, ids).items():
            edit(draft, encounter, members, *how)

    return on_each


def _start_its_fight(draft: Draft, ids: Sequence[Id]) -> None:
    own = places.encounter_of(draft, ids[-1])
    if not own or own is running_fight(draft):
        raise Refusal("Select a creature that waits on the map, or one of a paused fight.")
    fights.start(draft, own.id)


def _reinforce(draft: Draft, ids: Sequence[Id]) -> None:
    own = places.encounter_of(draft, ids[-1])
    if not own or not places.is_waiting(draft, own.id):
        raise Refusal("Select a creature that waits on the map.")
    reinforcements.join(draft, own.id)


def _take_turn(draft: Draft, ids: Sequence[Id]) -> None:
    slots = fights.lineup(draft, fights.require_running(draft).id)
    rows = [number for number, slot in enumerate(slots) if slot.creature == ids[-1]]
    if not rows:
        raise Refusal("That creature is not in the fight.")
    fights.set_turn(draft, rows[0])


def _shift(draft: Draft, ids: Sequence[Id], by: int) -> None:
    encounter, order = current_encounter(draft), list(draft.campaign.party_order)
    if encounter and (slots := fights.lineup(draft, encounter.id)):
        order = [slot.creature for slot in slots if slot.movable and not slot.again]
    if ids[-1] not in order:
        raise Refusal("The rules set this creature’s place. Edit its sheet to change that.")
    place = max(order.index(ids[-1]) + by, 0)
    order.remove(ids[-1])
    fights.reorder(draft, ids[-1], order[place] if place < len(order) else None)


def _keep(draft: Draft, ids: Sequence[Id]) -> None:
    if draft.get(ids[-1], Creature).role is not Role.EXTRA:
        raise Refusal("That creature is an individual already.")
    roster.keep_as_individual(draft, ids[-1])


def _copy_to_bestiary(draft: Draft, ids: Sequence[Id]) -> None:
    if draft.get(ids[-1], Creature).role is Role.CHARACTER:
        raise Refusal("The bestiary holds NPCs, not player characters.")
    document_edits.to_statblock(draft, ids[-1])


def _open(desk: Desk) -> None:
    if ids := desk.subjects():
        desk.open(desk.documents.get(ids[-1], Creature))
    else:
        desk.say("Select a creature first.")
