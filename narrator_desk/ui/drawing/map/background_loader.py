"""The picture of the map on show, decoded once for the narrator's map and the players' screen."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from weakref import WeakValueDictionary

from narrator_desk.model.map.battle_map import Background
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.task import begin
from narrator_desk.ui.drawing.map.image_pyramid import ImagePyramid, decode

# An asset is named for its contents, so a name means one picture in every campaign.
_in_use: WeakValueDictionary[str, Future[ImagePyramid]] = WeakValueDictionary()


class BackgroundLoader:
    def __init__(self, asset: Callable[[str], bytes], say: Callable[[str], object]) -> None:
        self._asset, self._say = asset, say
        self._decoding: dict[str, Future[ImagePyramid]] = {}
        self._pictures: dict[str, ImagePyramid | None] = {}

    @property
    def waiting(self) -> bool:
        return not self._decoding.keys() <= self._pictures.keys()

    def of(self, background: Background | None) -> ImagePyramid | None:
        return next(iter(self.all_of([background] if background else []).values()), None)

    def all_of(self, backgrounds: Iterable[Background]) -> dict[str, ImagePyramid | None]:
        """By asset, each nothing until it is decoded. A lost or damaged one is told of once."""
        assets = {each.asset for each in backgrounds}
        self._decoding = {name: each for name, each in self._decoding.items() if name in assets}
        self._pictures = {name: each for name, each in self._pictures.items() if name in assets}
        for asset in assets - self._pictures.keys():
            try:
                if (decoding := self._shared(asset)).done():
                    self._pictures[asset] = decoding.result()
            except Refusal as refusal:
                self._pictures[asset] = None
                self._say(str(refusal))
        return {asset: self._pictures.get(asset) for asset in assets}

    def _shared(self, asset: str) -> Future[ImagePyramid]:
        decoding = _in_use.get(asset) or begin(partial(decode, self._asset(asset)))
        _in_use[asset] = self._decoding[asset] = decoding
        return decoding
