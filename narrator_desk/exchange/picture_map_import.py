"""Plain pictures as maps: PNG, JPEG and WebP."""

import math
import re

from msgspec.structs import replace

from narrator_desk.exchange.imported_map import ImportedMap
from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.exchange.picture_decoding import _USUAL_TILE, background_of
from narrator_desk.model.map.battle_map import BattleMap


def recognises(data: bytes) -> bool:
    return re.match(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", data, re.DOTALL) is not None


def read(data: bytes, name: str, progress: OnProgress) -> ImportedMap:
    progress(0)
    background = background_of(data)
    width, height = (math.ceil(side / _USUAL_TILE) for side in background.pixels)
    progress(1)
    return ImportedMap(
        replace(BattleMap.blank(name, width, height), background=background),
        data,
        (f"The picture is laid at {_USUAL_TILE} pixels a tile. Align it to match its squares.",),
    )
