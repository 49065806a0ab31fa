"""Repairing and modifying vehicles."""

from collections.abc import Sequence

from narrator_desk.model.clock import Activity
from narrator_desk.model.creatures import Role
from narrator_desk.model.documents import Document, Documents, Id, by_name, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Healing
from narrator_desk.model.projects import Project, Requirement
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight import catalogue_copies, outcomes
from narrator_desk.rules.mythlight.catalogue_entries import Gear
from narrator_desk.rules.mythlight.documents import Vehicle
from narrator_desk.rules.mythlight.downtime.ask_project_subject import ask_subject
from narrator_desk.rules.mythlight.enums import Feat
from narrator_desk.rules.mythlight.followers.vehicles import BUILDS
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.rules.mythlight.rolling import checks

DURABILITY_AN_HOUR, _HOURS_TO_INSTALL = 10, 8


class VehicleWork(Project, frozen=True, kw_only=True, tag="mythlight vehicle work"):
    """Installs a modification or, with none, restores Durability."""

    type_label = "Vehicle"

    vehicle: Id
    modification: Gear | None = None
    durability: int = 0

    def advances_during(self, activity: Activity) -> bool:
        return activity.has_daily_routine or (activity is Activity.REST and not self.modification)

    def problems(self, documents: Documents) -> list[str]:
        vehicle = documents.find(self.vehicle, Vehicle)
        if not vehicle:
            return ["The vehicle is no longer in the campaign."]
        slots = BUILDS[vehicle.build].slots
        if self.modification and len(vehicle.gear) >= slots:
            return [f"{vehicle.name} has {pluralised(slots, 'slot')}, and none free."]
        return []

    def passes(self, draft: Draft) -> bool:
        return checks.passes(draft, self.owner, Feat.TINKER)

    def reward(self, draft: Draft) -> None:
        vehicle = draft.find(self.vehicle, Vehicle)
        if vehicle and self.modification:
            draft.put(catalogue_copies.with_added(vehicle, self.modification))
            draft.narrate(vehicle, f"gains {self.modification.name}")
        elif vehicle:
            outcomes.heal(draft, vehicle.id, Healing(self.durability), self.owner, cause="repairs")


def repair(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    vehicle = _ask_which(draft)
    lost = max(vehicle.wounds, 1)
    durability = draft.ask.amount("durability", "Durability to restore", lost, low=1)
    return VehicleWork(
        name=f"Repairs to {vehicle.name}",
        owner=id,
        vehicle=vehicle.id,
        durability=durability,
        length=-(-durability // DURABILITY_AN_HOUR),
        checked=draft.ask.whether("checked", "Needs a Tinker check"),
        needs=(Requirement("tools"),),
    )


def modify(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    vehicle = _ask_which(draft)
    listed = (g for g in catalogue if isinstance(g, Gear) and g.sort is GearType.MODIFICATION)
    name, entry = ask_subject(draft, "Modification", listed)
    return VehicleWork(
        name=f"{name} for {vehicle.name}",
        owner=id,
        vehicle=vehicle.id,
        modification=entry or Gear(name=name, sort=GearType.MODIFICATION),
        length=draft.ask.amount("hours", "Hours to install", _HOURS_TO_INSTALL, low=1),
        needs=(Requirement("tools"), Requirement("the parts")),
    )


def _ask_which(draft: Draft) -> Vehicle:
    ids = distinct_names(by_name(v for v in draft.all(Vehicle) if v.role is Role.INDIVIDUAL))
    if not ids:
        raise Refusal("There are no vehicles yet. Add one from the Mythlight menu.")
    return draft.get(draft.ask.choose("vehicle", "Vehicle", ids), Vehicle)
