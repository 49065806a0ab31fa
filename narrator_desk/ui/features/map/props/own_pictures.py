"""A narrator's own picture as a prop."""

from pathlib import Path

from msgspec.structs import replace

from narrator_desk.exchange.file_reading import read_bytes
from narrator_desk.exchange.picture_decoding import background_of
from narrator_desk.model.documents import Documents, by_name
from narrator_desk.model.draft import asset_name
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.props import Prop
from narrator_desk.ui.core.picture_files import png_of, shrunk
from narrator_desk.ui.drawing.map.props.sprites import PICTURE_SIDE

_LONGEST = 4


def read_picture(path: Path) -> tuple[Prop, bytes]:
    """One tile across its shorter side. One that is sharper than it is ever drawn is shrunk."""
    picture = background_of(data := read_bytes(path))
    name = picture.asset
    if max(picture.pixels) > PICTURE_SIDE:
        data = png_of(shrunk(data, PICTURE_SIDE, PICTURE_SIDE))
        name = asset_name(data, "png")
    width, height = (min(round(side / min(picture.pixels)), _LONGEST) for side in picture.pixels)
    return Prop(x=0, y=0, name=path.stem, picture=name, width=width, height=height), data


def own_props(documents: Documents) -> dict[str, Prop]:
    """One for each picture that is on some map, by its asset."""
    placed = (each for map in by_name(documents.all(BattleMap)) for each in map.props)
    plain = (replace(e, id="", x=0, y=0, link=None) for e in placed if e.picture)
    return {each.picture: each for each in plain if each.picture}
