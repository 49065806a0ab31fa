"""What the narrator does to tokens that takes a question or two."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.campaign.map import tokens
from narrator_desk.grid.lights import Light
from narrator_desk.model.calendar import MINUTE
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter

_NO_LIGHT = "None"
_LIGHTS = {
    "Torch": Light(0, 0, bright=3, dim=6, colour="#ffc27a"),
    "Candle": Light(0, 0, bright=1, dim=3),
    "Lantern": Light(0, 0, bright=5, dim=9),
    "Beam lantern": Light(0, 0, bright=8, dim=14, spread=60),
    "Magic light": Light(0, 0, bright=4, dim=8, colour="#bcd8ff"),
}
_MINUTES_OF_FUEL = {"Torch": 60, "Candle": 60, "Lantern": 360, "Beam lantern": 360}
_FACINGS = (
    *("East", "South-east", "South", "South-west"),
    *("West", "North-west", "North", "North-east"),
)
_FARTHEST = 60


def carry_light(draft: Draft, encounter: Id, creatures: Sequence[Id]) -> None:
    """Those who all carry one already are offered to put it out."""
    held = (draft.get(encounter, Encounter).token(id) for id in creatures)
    lit = all(token and token.light for token in held)
    kind = draft.ask.pick("Light", (*_LIGHTS, _NO_LIGHT), _NO_LIGHT if lit else "Torch")
    minutes = _MINUTES_OF_FUEL.get(kind, 0)
    if light := _LIGHTS.get(kind):
        bright = draft.ask.amount("Bright, in tiles", round(light.bright), high=_FARTHEST)
        dim = draft.ask.amount("Dim, in tiles", round(light.dim), high=_FARTHEST)
        facing = draft.ask.pick("Facing", _FACINGS, "East") if light.spread < 360 else "East"
        light = replace(light, bright=bright, dim=dim, facing=45 * _FACINGS.index(facing))
        minutes = draft.ask.amount("Minutes it lasts, or 0 for ever", minutes, high=9999)
    tokens.give_light(draft, encounter, creatures, light, minutes * MINUTE)
