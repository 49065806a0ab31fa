"""All that is about to be imported, in a window that leaves the desk in play."""

from collections.abc import Sequence
from concurrent.futures import wait

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QDialog, QWidget

from narrator_desk.model.documents import Document
from narrator_desk.model.draft import Draft
from narrator_desk.model.questions import Answers
from narrator_desk.model.wording import pluralised, short_list
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.importing.file_card import FileCard
from narrator_desk.ui.features.importing.import_job import ImportJob
from narrator_desk.ui.features.importing.show_imported import show
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.form import in_tab_order
from narrator_desk.ui.kit.labels import hint
from narrator_desk.ui.kit.layout import STRETCH, column, row, scrolled
from narrator_desk.ui.kit.theme import px

# Small files are waited for, so that the preview opens complete.
_PATIENCE_SECONDS = 0.15
_POLL_MILLISECONDS = 40
_MOST_NAMED = 6


class ImportPreview(QDialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk, self._window = desk, parent
        self.cards: list[FileCard] = []
        self._list = column(gap=8)
        self._page = scrolled(column(self._list, STRETCH, gap=0, margin=10))
        self._status = hint()
        self._import = Button("Import", self._commit, "primary")
        foot = row((self._status, 1), Button("Cancel", self.reject), self._import, margin=10)
        self.setLayout(column((self._page, 1), foot, gap=0))
        self._import.setDefault(True)
        self._import.setMinimumWidth(px(150))
        self._poll = QTimer(self)
        self._poll.timeout.connect(self._collect)
        desk.changed.connect(self._refresh)

    def add(self, arrivals: Sequence[ImportJob]) -> None:
        for arrival in arrivals:
            card = FileCard(arrival, self._leave_out)
            card.answered.connect(self._refresh)
            self.cards.append(card)
            self._list.addWidget(card)
            card.show()
        wait([arrival.reading for arrival in arrivals], _PATIENCE_SECONDS)
        self._poll.start(_POLL_MILLISECONDS)
        self._collect()
        self._refresh()
        self._fit()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._poll.stop()
            for card in self.cards:
                card.arrival.cancel()

    def _collect(self) -> None:
        for card in self.cards:
            card.show_progress()
        came = [card for card in self.cards if card.arrival.collect()]
        if came:
            self._refresh()
            self._fit()
        if not self._waiting():
            self._poll.stop()
            if not self._page.isAncestorOf(self.focusWidget()) or not self.isVisible():
                self._import.setFocus()

    def _waiting(self) -> int:
        return sum(card.arrival.waiting for card in self.cards)

    def _land(self, draft: Draft) -> list[Document]:
        landed = (card.arrival.land(draft, self._desk.session.throw) for card in self.cards)
        return [document for document in landed if document]

    def _tried(self) -> list[Document]:
        return self._land(Draft(self._desk.documents, Answers(self._desk.session.throw)))

    def _refresh(self) -> None:
        ready, waiting = len(self._tried()), self._waiting()
        for card in self.cards:
            card.refresh()
        in_tab_order(self)
        self._import.put(f"Import {pluralised(ready, 'file')}" if ready > 1 else "Import")
        self._import.setEnabled(bool(ready) and not waiting)
        if waiting:
            self._status.setText(f"Reading {pluralised(waiting, 'file')}…")
        else:
            undoes = "Enter imports. One Undo takes it all back."
            self._status.setText(undoes if ready else "Nothing here can be imported.")

    def _fit(self) -> None:
        room = self._window.size()
        width = min(px(720), room.width())
        cards = sum(card.heightForWidth(width - px(24)) + px(8) for card in self.cards)
        self.resize(width, max(min(cards + px(72), room.height() - px(70)), px(180)))
        self.move(self._window.geometry().center() - self.rect().center())

    def _leave_out(self, card: FileCard) -> None:
        card.arrival.cancel()
        self.cards.remove(card)
        card.hide()
        card.deleteLater()
        if not self.cards:
            self.reject()
            return
        self._refresh()
        self._import.setFocus()

    def _commit(self) -> None:
        if self.isHidden():  # By the first half of a double click.
            return
        desk, arrived = self._desk, list[Document]()
        desk.changed.disconnect(self._refresh)
        desk.store.back_up("Before importing")
        tried = self._tried()
        step = f"Import {tried[0].name if len(tried) == 1 else pluralised(len(tried), 'file')}"
        known = {each.id for each in desk.documents}
        desk.do(step, lambda draft: arrived.extend(self._land(draft)))
        # A file gives one document to show, though it may bring many of that kind.
        kinds = set(map(type, arrived))
        new = (each for each in desk.documents if type(each) in kinds and each.id not in known)
        names = {each.id: each.name for each in (*arrived, *new)}
        self.accept()
        self._window.activateWindow()
        desk.finished.emit()
        show(desk, arrived)
        desk.say(f"Imported {short_list([*names.values()], _MOST_NAMED)}.")
