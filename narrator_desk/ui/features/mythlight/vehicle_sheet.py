"""A vehicle's sheet."""

from PySide6.QtWidgets import QWidget

from narrator_desk.rules.mythlight.catalogue_entries import Gear
from narrator_desk.rules.mythlight.characters import equipment
from narrator_desk.rules.mythlight.characters.npc_budgets import Budget
from narrator_desk.rules.mythlight.documents import Vehicle
from narrator_desk.rules.mythlight.enums import VehicleBuild
from narrator_desk.rules.mythlight.followers import vehicles
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.mythlight import sheet_sections
from narrator_desk.ui.features.mythlight.npc_sheet import individual, party_chances
from narrator_desk.ui.kit.fields import MultilineText, Number, Segments, Text
from narrator_desk.ui.kit.form import Form, labelled, section
from narrator_desk.ui.kit.labels import caption
from narrator_desk.ui.kit.layout import column, row

_FIGURES = (
    {"Durability": ("health", 1), "Armor": ("armor", 0), "Movement": ("movement", 0)},
    {"Length": ("length", 1), "Width": ("width", 1), "Seats": ("seats", 1)},
    {"Fuel": ("fuel", 0), "Fuel for a Move": ("thirst", 0), "Capacity": ("capacity", 0)},
)
_LONGEST = 30


def vehicle_form(desk: Desk) -> Form:
    def rebuild(chosen: VehicleBuild) -> None:
        if chosen is not form.value.build:
            form.edited.emit(vehicles.rebuilt(form.value, chosen))

    form, build = Form(), Segments(VehicleBuild)
    form.link(build, lambda vehicle: vehicle.build, rebuild)

    def number(label: str, field: str, low: int) -> tuple[QWidget, int]:
        high = _LONGEST if field in ("length", "width") else 9999
        return form.field(label, Number(low, high, None), field), 1

    figures = (row(*(number(label, *each) for label, each in line.items())) for line in _FIGURES)
    blank = Gear(name="Modification", sort=GearType.MODIFICATION)
    slots = sheet_sections.budget(form, "slots", _slots)
    cargo = form.live_label(caption(), lambda each: equipment.cargo(desk.documents, each).text)
    return form.with_sections(
        row((form.field("Name", Text(), "name"), 1), labelled("Build", build)),
        column(next(figures), party_chances(desk, form), *figures, individual(form)),
        section("Damage", sheet_sections.defences(desk, form)),
        sheet_sections.gear(desk, form, "Modifications", blank, slots),
        section("Cargo", sheet_sections.inventory(desk, form), corner=cargo),
        section("Notes", form.bind(MultilineText(), "notes")),
    )


def _slots(vehicle: Vehicle) -> Budget:
    return Budget(len(vehicle.gear), vehicles.BUILDS[vehicle.build].slots)
