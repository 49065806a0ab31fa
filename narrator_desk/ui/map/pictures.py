"""The picture of the map on show, decoded once for the narrator's map and the players' screen."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from weakref import WeakValueDictionary

from narrator_desk.model.map.maps import Background
from narrator_desk.refusal import Refusal
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.map.aside import begin
from narrator_desk.ui.map.drawing.picture import Picture, decode

# An asset is named for its contents, so a name means one picture in every campaign.
_in_use: WeakValueDictionary[str, Future[Picture]] = WeakValueDictionary()


class AwaitedPicture:
    def __init__(self, desk: Callable[[], Desk]) -> None:
        """The desk is asked for each time, since the players' screen outlives any one."""
        self._desk = desk
        self._asset: str | None = None
        self._decoding: Future[Picture] | None = None
        self._picture: Picture | None = None
        self.waiting = False

    def of(self, background: Background | None) -> Picture | None:
        """Nothing until it is decoded. The narrator is told once of a lost or damaged one."""
        asset = background.asset if background else None
        try:
            if asset != self._asset:
                self._asset, self._picture, self._decoding, self.waiting = asset, None, None, False
                if asset:
                    self._decoding, self.waiting = self._shared(asset), True
            if self.waiting and self._decoding and self._decoding.done():
                self.waiting = False
                self._picture = self._decoding.result()
        except Refusal as refusal:
            self._desk().say(str(refusal))
        return self._picture

    def _shared(self, asset: str) -> Future[Picture]:
        decoding = _in_use.get(asset) or begin(partial(decode, self._desk().store.asset(asset)))
        _in_use[asset] = decoding
        return decoding
