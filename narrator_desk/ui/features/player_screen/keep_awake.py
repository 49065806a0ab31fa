"""Keeping the displays from sleeping while the players have a screen."""

from threading import Event, Thread


class KeepAwake:
    """On a thread of its own, since a desktop can be slow to answer. One that cannot is let be."""

    def __init__(self) -> None:
        self._released = Event()
        self.thread = Thread(target=self._hold, name="keep awake", daemon=True)
        self.thread.start()

    def release(self) -> None:
        self._released.set()

    def _hold(self) -> None:
        from wakepy import keep

        with keep.presenting(on_fail="pass"):
            self._released.wait()
