"""The Mythlight menu: characters, companions and vehicles."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Stage, require_encounter, running_fight
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight.documents import Character, Combatant, Fight, Npc, Vehicle
from narrator_desk.rules.mythlight.enums import Bond
from narrator_desk.rules.mythlight.fight import turns
from narrator_desk.rules.mythlight.followers import companions, relations, vehicles
from narrator_desk.rules.mythlight.rolling import checks
from narrator_desk.ui.core import available_documents, document_actions
from narrator_desk.ui.core.command import Command, on_selection
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import lazy
from narrator_desk.ui.kit.popup_menus import pop_up_centred

build = lazy("mythlight.character_builder.window:open_builder")
"""Make a character step by step, or take one to its next level."""
_DeskEdit = Callable[[Desk, Draft], None]
_NO_PARTY = "Nobody is in the party."
_BONDS = {"Tame": Bond.TAMED, "Craft": Bond.CRAFTED, "Summon": Bond.SUMMONED}


def commands(desk: Desk) -> Iterator[Command]:
    def asking(key: str, title: str, edit: _DeskEdit, group: bool = False) -> Command:
        run = partial(desk.offer, title, partial(edit, desk))
        return Command(desk.system.name, key, f"{title}…", run, starts_group=group)

    row = partial(Command, desk.system.name)
    yield on_selection(desk, "ambush", "Start or stop lying in ambush", _toggle_ambush)
    yield on_selection(desk, "turn vehicle", "Turn the vehicle", _turn)
    yield row("create character", "Create a character…", partial(build, desk))
    yield row("level up", "Level up…", partial(_level_up, desk))
    yield asking("social check", "Social check", _persuade)
    for verb, bond in _BONDS.items():
        bind = partial(_bind, bond)
        yield asking(f"bind {bond.value}", f"{verb} a companion", bind, bond is Bond.TAMED)
    new = "New vehicle"
    yield row("new vehicle", new, lambda: document_actions.make(desk, vehicles.new_vehicle(new)))
    browse = partial(desk.show_pane, "catalogue")
    yield row("catalogue", "Traits, spells and gear", browse, starts_group=True)


def _level_up(desk: Desk) -> None:
    """Whoever is selected, or else a menu of the party."""
    ids = distinct_names(party(desk.documents))
    if selected := [id for id in desk.selection if desk.documents.find(id, Character)]:
        build(desk, selected[-1])
    elif ids:
        menu = [(f"Level up {name}", partial(build, desk, ids[name])) for name in ids]
        pop_up_centred(desk.window, menu)
    else:
        desk.say(_NO_PARTY)


def _persuade(desk: Desk, draft: Draft) -> None:
    listener = next((id for id in desk.selection if draft.find(id, Npc)), None)
    checks.persuade(draft, _character(desk, draft, "Who speaks"), listener)


def _bind(bond: Bond, desk: Desk, draft: Draft) -> None:
    controller = _character(desk, draft, "Controller")
    if bond is Bond.CRAFTED:
        durability = draft.ask.amount("durability", "Durability", 5, low=1)
        pattern = companions.new_crafted("Construct", durability)
    else:
        selected = (draft.find(id, Npc) for id in desk.selection)
        npcs = *selected, *available_documents.npcs(desk)
        beasts = {each.id: each for each in npcs if type(each) is Npc and not each.companion}
        pattern = beasts[draft.ask.choose("from", "From", distinct_names(beasts.values()))]
    name = draft.ask.words("name", "Name").strip() or pattern.name
    companions.add_companion(draft, controller, pattern, bond, name)


def _character(desk: Desk, draft: Draft, label: str) -> Id:
    """Whoever is selected, or acting, is proposed."""
    ids = distinct_names(party(draft))
    if not ids:
        raise Refusal(_NO_PARTY)
    fight = running_fight(draft)
    near = *reversed(desk.selection), fight.active if fight else None
    proposed = next((id for id in near if id in ids.values()), None)
    return draft.ask.choose("character", label, ids, proposed)


def _turn(draft: Draft, ids: Sequence[Id]) -> None:
    creature = draft.get(ids[-1], Combatant)
    vehicle = relations.carrier(draft, creature) or creature
    if not isinstance(vehicle, Vehicle):
        raise Refusal("Select a vehicle first.")
    vehicles.turn(draft, vehicle.id)


def _toggle_ambush(draft: Draft, ids: Sequence[Id]) -> None:
    fight = draft.get(require_encounter(draft).id, Fight)
    if fight.stage is not Stage.PREPARED:
        raise Refusal("An ambush is set before the fight starts.")
    turns.set_ambush(draft, fight.id, tuple(ids), not set(ids) <= set(fight.ambushers))
