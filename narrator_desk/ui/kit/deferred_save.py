"""Holding back a save until the field that is being typed into is finished."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QWidget,
)

_typed_into: list[QLineEdit] = []


def typed_into() -> QLineEdit | None:
    """The field whose keystroke has brought about the edit that is being handled, if one has."""
    return _typed_into[-1] if _typed_into else None


@contextmanager
def typing_in(field: QLineEdit) -> Iterator[None]:
    """An arrow key or a suggestion sets a whole value, which leaves a field unmodified."""
    _typed_into.extend([field] if field.isModified() else [])
    try:
        yield
    finally:
        _typed_into.clear()


class DeferredSave(QObject):
    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._typing: tuple[QLineEdit, Callable[[], object]] | None = None
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._on_focus)

    def when_typed(self, save: Callable[[], object]) -> None:
        """Save what the players would see, but not before the field that is in use is finished.

        A later call takes the place of this one, as a longer word takes that of its beginning.
        """
        if not self.is_waiting():
            self.flush()
        if not (field := typed_into()):
            save()
            return
        if not self._typing:
            self._on_enter = field.returnPressed.connect(self.flush)
        self._typing = field, save

    def is_waiting(self) -> bool:
        """Whether the keystroke in hand is in a field that `when_typed` is waiting for."""
        return self._typing is not None and self._typing[0] is typed_into()

    def flush(self) -> None:
        if typing := self._typing:
            self._typing = None
            QObject.disconnect(self._on_enter)
            typing[1]()

    def _on_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        """A look at another program gives the keyboard to nothing, and finishes no field."""
        if self._typing and new:
            field = self._typing[0]
            if new not in (field, field.focusProxy()):
                self.flush()
