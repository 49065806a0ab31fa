"""The picture of the map on show, decoded once for the narrator's map and the players' screen."""

from collections.abc import Callable, Iterable
from weakref import WeakValueDictionary

from PySide6.QtCore import QObject, Signal

from narrator_desk.model.map.battle_map import Background
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.background_task import Task
from narrator_desk.ui.drawing.map.image_pyramid import ImagePyramid, decode


class _Decoding(Task):
    """It has no owner, and lasts for as long as some loader holds it."""

    def __init__(self, data: bytes) -> None:
        super().__init__()
        self.picture: ImagePyramid | None = None
        self.trouble = ""
        self.finished.connect(self._keep)
        self.refused.connect(self._give_up)
        self.start(lambda _report: decode(data))

    def _keep(self, picture: ImagePyramid) -> None:
        self.picture = picture

    def _give_up(self, reason: str) -> None:
        self.trouble = reason


# An asset is named for its contents, so a name means one picture in every campaign.
_in_use: WeakValueDictionary[str, _Decoding] = WeakValueDictionary()


class BackgroundLoader(QObject):
    loaded = Signal()
    """A picture that was asked for is ready to be asked for again."""

    def __init__(
        self, owner: QObject, asset: Callable[[str], bytes], say: Callable[[str], object]
    ) -> None:
        super().__init__(owner)
        self._asset, self._say = asset, say
        self._decoding: dict[str, _Decoding] = {}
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
                if not (decoding := self._shared(asset)).busy:
                    if decoding.trouble:
                        raise Refusal(decoding.trouble)
                    self._pictures[asset] = decoding.picture
            except Refusal as refusal:
                self._pictures[asset] = None
                self._say(str(refusal))
        return {asset: self._pictures.get(asset) for asset in assets}

    def _shared(self, asset: str) -> _Decoding:
        if asset not in self._decoding:
            decoding = _in_use.get(asset) or _Decoding(self._asset(asset))
            _in_use[asset] = self._decoding[asset] = decoding
            decoding.ended.connect(self.loaded)
        return self._decoding[asset]
