"""What the narrator does to tokens that takes a question or two."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.campaign.map import tokens
from narrator_desk.grid.lights import Light
from narrator_desk.model.calendar import MINUTE
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.labelled_enum import Labelled


class _Lamp(Labelled):
    TORCH = "torch", "Torch"
    CANDLE = "candle", "Candle"
    LANTERN = "lantern", "Lantern"
    BEAM = "beam", "Beam lantern"
    MAGIC = "magic", "Magic light"
    NONE = "none", "None"


_LIGHTS = {
    _Lamp.TORCH: Light(0, 0, bright=3, dim=6, colour="#ffc27a"),
    _Lamp.CANDLE: Light(0, 0, bright=1, dim=3),
    _Lamp.LANTERN: Light(0, 0, bright=5, dim=9),
    _Lamp.BEAM: Light(0, 0, bright=8, dim=14, spread=60),
    _Lamp.MAGIC: Light(0, 0, bright=4, dim=8, colour="#bcd8ff"),
}
_MINUTES_OF_FUEL = {_Lamp.TORCH: 60, _Lamp.CANDLE: 60, _Lamp.LANTERN: 360, _Lamp.BEAM: 360}
_FACINGS = (
    *("East", "South-east", "South", "South-west"),
    *("West", "North-west", "North", "North-east"),
)
_FARTHEST = 60


def carry_light(draft: Draft, encounter: Id, creatures: Sequence[Id]) -> None:
    """Those who all carry one already are offered to put it out."""
    held = (draft.get(encounter, Encounter).token(id) for id in creatures)
    lit = all(token and token.light for token in held)
    kind = draft.ask.pick("light", "Light", _Lamp, _Lamp.NONE if lit else _Lamp.TORCH)
    minutes = _MINUTES_OF_FUEL.get(kind, 0)
    if light := _LIGHTS.get(kind):
        bright = draft.ask.amount("bright", "Bright, in tiles", round(light.bright), high=_FARTHEST)
        dim = draft.ask.amount("dim", "Dim, in tiles", round(light.dim), high=_FARTHEST)
        facing = draft.ask.position("facing", "Facing", _FACINGS) if light.spread < 360 else 0
        light = replace(light, bright=bright, dim=dim, facing=45 * facing)
        minutes = draft.ask.amount("minutes", "Minutes it lasts, or 0 for ever", minutes, high=9999)
    tokens.give_light(draft, encounter, creatures, light, minutes * MINUTE)
