"""Vehicles: their builds, and what their crews do with them."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import asdict, replace

from narrator_desk.grid.tiles import Box
from narrator_desk.model import places
from narrator_desk.model.creatures import Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Healing
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.rules.moves import token_at
from narrator_desk.rules.mythlight import counters, outcomes
from narrator_desk.rules.mythlight.abilities import ability_text, powers
from narrator_desk.rules.mythlight.catalogue_entries import Gear
from narrator_desk.rules.mythlight.constants import MORE
from narrator_desk.rules.mythlight.documents import Combatant, Vehicle
from narrator_desk.rules.mythlight.enums import ActionType, Feat, VehicleBuild
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.followers import boarding, relations
from narrator_desk.rules.mythlight.rolling import checks
from narrator_desk.rules.system import Action, ActionVerb


class BuildFigures(Struct, frozen=True):
    length: int
    width: int
    seats: int
    armor: int
    movement: int
    slots: int


BUILDS = {
    VehicleBuild.MEDIUM: BuildFigures(1, 1, seats=2, armor=8, movement=6, slots=0),
    VehicleBuild.BIG: BuildFigures(4, 4, seats=5, armor=13, movement=10, slots=1),
    VehicleBuild.LARGE: BuildFigures(6, 2, seats=8, armor=17, movement=8, slots=2),
}
_REPAIRED_IN_THE_FIELD = 2
_VEHICLE = "Vehicle"


def new_vehicle(name: str, build: VehicleBuild = VehicleBuild.BIG) -> Vehicle:
    return rebuilt(Vehicle(name=name, role=Role.INDIVIDUAL, health=20, capacity=40), build)


def rebuilt(vehicle: Vehicle, build: VehicleBuild) -> Vehicle:
    """With the rulebook's figures for that build."""
    fields = asdict(BUILDS[build])
    del fields["slots"]
    return replace(vehicle, build=build, **fields)


def problems(vehicle: Vehicle) -> list[str]:
    slots = BUILDS[vehicle.build].slots
    full = f"A {vehicle.build} vehicle has {pluralised(slots, 'modification slot')}."
    return [full] if len(vehicle.gear) > slots else []


def actions(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    id, vehicle = creature.id, relations.carrier(documents, creature)
    if isinstance(vehicle, Vehicle):
        yield from _crew_actions(documents, id, vehicle, targets)
    aimed_at = documents.find(targets[-1], Vehicle) if targets else None
    broken = aimed_at or vehicle
    if isinstance(broken, Vehicle) and broken.wounds and action_economy.fight_of(documents, id):
        mend = partial(repair, actor=id, id=broken.id)
        yield Action("repair", f"Repair {broken.name}", mend, _VEHICLE if vehicle else MORE)


def deploy(draft: Draft, actor: Id, id: Id, modification: Gear, targets: Sequence[Id]) -> None:
    powers.use(draft, actor, modification, targets, owner=id)
    counters.burn_fuel(draft, id)


def turn(draft: Draft, id: Id) -> None:
    """A quarter turn about its middle, which costs nothing."""
    field = Battlefield.under(draft, id)
    vehicle = draft.get(id, Vehicle)
    vehicle = draft.put(replace(vehicle, turned=not vehicle.turned))
    draft.narrate(vehicle, "turns")
    if not field:
        return
    placed, (across, down), edge = field.creatures[id], vehicle.footprint, field.map.box
    if across > edge.width or down > edge.height:
        raise Refusal(f"{vehicle.name} would be off the map.")
    x = min(max(placed.box.x + int((down - across) / 2), 0), edge.width - across)
    y = min(max(placed.box.y + int((across - down) / 2), 0), edge.height - down)
    for other in field.creatures.values():
        if other.box.meets(Box(x, y, across, down)) and not other.linked_to(placed):
            draft.flag(f"{other.creature.name} is in that space.")
    places.put_tokens(draft, [token_at(placed, (x, y))], on_top=True)
    boarding.seat_riders(draft, id)


def take_the_wheel(draft: Draft, actor: Id, id: Id) -> None:
    action_economy.spend(draft, actor)
    vehicle = draft.get(id, Vehicle)
    draft.put(replace(vehicle, riders=(actor, *(each for each in vehicle.riders if each != actor))))
    boarding.seat_riders(draft, id)
    draft.narrate(actor, f"drives {vehicle.name}")


def set_visible(draft: Draft, actor: Id, id: Id, visible: bool) -> None:
    vehicle = draft.get(id, Vehicle)
    others = tuple(each for each in vehicle.visible if each != actor)
    draft.put(replace(vehicle, visible=(*others, actor) if visible else others))
    what = "can be seen in" if visible else "keeps out of sight in"
    draft.narrate(actor, f"{what} {vehicle.name}")


def repair(draft: Draft, actor: Id, id: Id) -> None:
    """In the thick of a fight, which mends far less than a project does."""
    action_economy.spend(draft, actor)
    amount = draft.ask.amount("durability", "Durability", _REPAIRED_IN_THE_FIELD)
    if checks.passes(draft, actor, Feat.TINKER):
        outcomes.heal(draft, id, Healing(amount), actor, cause="repairs")


def _crew_actions(
    documents: Documents, id: Id, vehicle: Vehicle, targets: Sequence[Id]
) -> Iterator[Action]:
    for number, gear in enumerate(vehicle.gear):
        if gear.use is not ActionType.PASSIVE:
            edit = partial(deploy, actor=id, id=vehicle.id, modification=gear, targets=targets)
            label = f"Deploy {powers.label(documents, vehicle, gear)}"
            harms = powers.may_harm(documents, gear)
            about = partial(ability_text.about, documents, vehicle, gear)
            using = partial(Action, verb=ActionVerb.USE, title=gear.name, about=about)
            yield using(f"deploy {number}", label, edit, _VEHICLE, harms=harms)
    if vehicle.length != vehicle.width:
        yield Action("turn", f"Turn {vehicle.name}", partial(turn, id=vehicle.id), _VEHICLE)
    if (driver := relations.rider(documents, vehicle)) and driver.id != id:
        drive = partial(take_the_wheel, actor=id, id=vehicle.id)
        yield Action("drive", "Take the wheel", drive, _VEHICLE)
    if vehicle.build is VehicleBuild.LARGE:
        seen = id in vehicle.visible
        show = partial(set_visible, actor=id, id=vehicle.id, visible=not seen)
        yield Action("show", "Keep out of sight" if seen else "Come into view", show, _VEHICLE)
