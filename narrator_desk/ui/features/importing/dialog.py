"""All that is about to be imported, in a window that leaves the desk in play."""

from collections.abc import Callable, Sequence
from time import monotonic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QDialog, QFrame, QProgressBar, QWidget

from narrator_desk.exchange.importer_interface import WithNotice
from narrator_desk.exchange.tables.imported_tables import ImportedTables
from narrator_desk.exchange.vault.imported_notes import ImportedNotes
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Document
from narrator_desk.model.draft import Draft
from narrator_desk.model.questions import Answer, Answers
from narrator_desk.model.wording import pluralised, short_list
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import pane_for
from narrator_desk.ui.core.widgets.question_controls import QuestionList
from narrator_desk.ui.features.importing.import_job import ImportJob
from narrator_desk.ui.features.importing.reading_editor import ReadingEditor
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import ElidedLabel, Label, elided_caption, hint
from narrator_desk.ui.kit.layout import STRETCH, column, row, scrolled
from narrator_desk.ui.kit.tab_order import fix_tab_order
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.kit.timers import single_shot

# Small files are waited for, so that the preview opens complete.
_PATIENCE_SECONDS = 0.15
_MOST_NAMED = 6


class ImportDialog(QDialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk, self._window = desk, parent
        self.panels: list[FilePanel] = []
        self._tried: list[Document] = []
        self._list = column(gap=8)
        self._page = scrolled(column(self._list, STRETCH, gap=0, margin=10))
        self._status = hint()
        self._import = Button("Import", self._commit, "primary")
        foot = row((self._status, 1), Button("Cancel", self.reject), self._import, margin=10)
        self.setLayout(column((self._page, 1), foot, gap=0))
        self._import.setDefault(True)
        self._import.setMinimumWidth(px(150))
        self._after_reading = single_shot(self, self._show_read)  # Once for several files.
        desk.changed.connect(self._refresh)

    def add(self, jobs: Sequence[ImportJob]) -> None:
        for job in jobs:
            panel = FilePanel(job, self._leave_out)
            panel.answered.connect(self._refresh)
            job.ended.connect(self._after_reading.start)
            self.panels.append(panel)
            self._list.addWidget(panel)
            panel.show()
        deadline = monotonic() + _PATIENCE_SECONDS
        for job in jobs:
            job.wait(max(deadline - monotonic(), 0))
        self._show_read()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._after_reading.stop()
            for panel in self.panels:
                panel.job.drop()

    def _show_read(self) -> None:
        self._after_reading.stop()
        self._refresh()
        self._fit()
        # While a large file is read, Qt leaves the keyboard on its ✕, where Enter would drop it.
        focus = self.focusWidget()
        answering = self.isVisible() and self._page.isAncestorOf(focus)
        answering &= not any(focus is panel.remove for panel in self.panels)
        if not (self._waiting() or answering):
            self._import.setFocus()

    def _waiting(self) -> int:
        return sum(panel.job.busy for panel in self.panels)

    def _import_into(self, draft: Draft) -> list[Document]:
        imported = (panel.job.import_into(draft, self._desk.session.throw) for panel in self.panels)
        return [document for document in imported if document]

    def _dry_run(self) -> list[Document]:
        return self._import_into(Draft(self._desk.documents, Answers(self._desk.session.throw)))

    def _refresh(self) -> None:
        self._tried = self._dry_run()
        ready, waiting = len(self._tried), self._waiting()
        for panel in self.panels:
            panel.refresh()
        fix_tab_order(self)
        self._import.set_text(f"Import {pluralised(ready, 'file')}" if ready > 1 else "Import")
        self._import.setEnabled(bool(ready) and not waiting)
        if waiting:
            self._status.setText(f"Reading {pluralised(waiting, 'file')}…")
        else:
            undoes = "Enter imports. One Undo takes it all back."
            self._status.setText(undoes if ready else "Nothing here can be imported.")

    def _fit(self) -> None:
        room = self._window.size()
        width = min(px(720), room.width())
        panels = sum(panel.heightForWidth(width - px(24)) + px(8) for panel in self.panels)
        self.resize(width, max(min(panels + px(72), room.height() - px(70)), px(180)))
        self.move(self._window.geometry().center() - self.rect().center())

    def _leave_out(self, panel: "FilePanel") -> None:
        panel.job.drop()
        self.panels.remove(panel)
        panel.hide()
        panel.deleteLater()
        if not self.panels:
            self.reject()
            return
        self._refresh()
        self._import.setFocus()

    def _commit(self) -> None:
        if self.isHidden():  # By the first half of a double click.
            return
        desk, imported = self._desk, list[Document]()
        desk.store.back_up_now("Before importing")
        if desk.store.backup_error:
            self._status.setText(f"Nothing was imported. {desk.store.backup_error}")
            return
        desk.changed.disconnect(self._refresh)
        tried = self._tried
        step = f"Import {tried[0].name if len(tried) == 1 else pluralised(len(tried), 'file')}"
        known = {each.id for each in desk.documents}
        desk.do(step, lambda draft: imported.extend(self._import_into(draft)))
        # A file gives one document to show, though it may bring many of that kind.
        kinds = set(map(type, imported))
        new = (each for each in desk.documents if type(each) in kinds and each.id not in known)
        names = {each.id: each.name for each in (*imported, *new)}
        self.accept()
        self._window.activateWindow()
        desk.finished.emit()
        _reveal(desk, imported)
        desk.say(f"Imported {short_list([*names.values()], _MOST_NAMED)}.")


class FilePanel(QFrame):
    answered = Signal()

    def __init__(self, job: ImportJob, leave_out: Callable[["FilePanel"], object]) -> None:
        super().__init__()
        self.setObjectName("box")
        self.job = job
        job.setParent(self)
        self._name, self._file = ElidedLabel(type=TextStyle.STRONG), elided_caption()
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setValue(0)
        job.progressed.connect(lambda share: self._bar.setValue(round(share * 100)))
        self._bar.setAccessibleName(f"Reading {job.label}")
        self._contents, self._notices = Label(wrap=True), hint()
        self._trouble = Label(ink="bad", wrap=True)
        self._questions = QuestionList()
        self._questions.answered.connect(self._answer)
        self.remove = Button("✕", lambda: leave_out(self), "flat", f"Leave out {job.label}")
        head = row(self._name, (self._file, 1), self.remove, gap=10)
        body = self._bar, self._trouble, self._contents, self._notices, self._questions
        self._reading = column()
        self.setLayout(column(head, self._reading, *body, gap=4, margin=9))

    def refresh(self) -> None:
        job, found = self.job, self.job.found
        usable = None if job.trouble else found
        self._name.setText(found.name if found else job.label)
        self._file.setText(job.label if found else "")
        self._bar.setVisible(job.busy)
        read: object = found.found if isinstance(found, WithNotice) else found
        read = read.reading if isinstance(read, ImportedNotes) else read
        if isinstance(read, ImportedTables) and read.grids and not self._reading.count():
            editor = ReadingEditor(read)
            editor.changed.connect(self.answered)
            self._reading.addWidget(editor)
            editor.show()
        self._trouble.set_or_hide(job.trouble and f"Left out. {job.trouble}")
        self._contents.set_or_hide("\n".join(usable.preview()) if usable else "")
        notices = (*job.flags, *usable.notices) if usable else ()
        self._notices.set_or_hide("\n".join(f"• {notice}" for notice in notices))
        self._questions.display(job.asked)
        self._questions.setVisible(bool(job.asked))

    def _answer(self, key: str, answer: Answer) -> None:
        self.job.given[key] = answer
        self.answered.emit()


def _reveal(desk: Desk, imported: Sequence[Document]) -> None:
    """Creatures and catalogue entries are shown in their lists. Other panes open their first."""
    entries = desk.system.catalogues.kinds if desk.system.catalogues else ()
    firsts: dict[str, Document] = {}
    for document in imported:
        if isinstance(document, Creature):
            desk.show_pane("party" if document.role is Role.CHARACTER else "bestiary")
        elif isinstance(document, entries):
            desk.show_pane("catalogue")
        else:
            firsts.setdefault(pane_for(desk.system, document).key, document)
    for document in firsts.values():
        desk.open(document)
