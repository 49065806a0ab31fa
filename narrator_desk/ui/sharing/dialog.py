"""Print and share: what, on which paper, how it will look, and where it goes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtWidgets import QDialog, QWidget

from narrator_desk.model.documents import Document, Id
from narrator_desk.model.map.maps import BattleMap
from narrator_desk.model.wording import counted, few
from narrator_desk.refusal import Refusal
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.paper import exports
from narrator_desk.ui.paper.job import Paper, Version
from narrator_desk.ui.paper.leaves import Leaf, paper_called
from narrator_desk.ui.paper.printouts import printout
from narrator_desk.ui.settings import Settings
from narrator_desk.ui.sharing.delivery import Delivery
from narrator_desk.ui.sharing.picker import Picker, name_of
from narrator_desk.ui.sharing.preview import Pages
from narrator_desk.ui.sharing.saving import ask_where, job_of, send_to_printer
from narrator_desk.ui.theme import px
from narrator_desk.ui.widgets.buttons import Button, MenuButton, MenuEntry
from narrator_desk.ui.widgets.empty import Empty
from narrator_desk.ui.widgets.fields import Choice
from narrator_desk.ui.widgets.form import labelled
from narrator_desk.ui.widgets.layout import STRETCH, column, row
from narrator_desk.ui.widgets.text import hint
from narrator_desk.ui.widgets.timing import Chore, Steps, once

_SCALES = {"One inch a tile": False, "On one page": True}
_SHOWS = {
    Version.NARRATOR: "The map has its secrets on it.",
    Version.PLAYERS: "No pins, hidden hazards, secret doors or rooms behind them.",
    Version.SEEN: "The map shows what the player screen does, without creatures.",
}
_PAUSE_MS = 300


class ShareDialog(QDialog):
    """It leaves the desk in play, and follows the campaign as that changes."""

    def __init__(self, desk: Desk, settings: Settings, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print and share")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk, self._settings = desk, settings
        self._job = job_of(desk)
        self.picker, self.pages, self._empty, self.status = Picker(), Pages(), Empty(""), hint()
        self._paper, self._version, self._scale = Choice(Paper), Choice(Version), Choice(_SCALES)
        remembered = settings.text("paper")
        self._paper.load(paper_called(remembered if remembered in tuple(Paper) else None))
        self._version.load(Version.NARRATOR)
        self._scale.load(False)
        self._of_maps = labelled("Version of the map", self._version), labelled("Size", self._scale)
        self._other = MenuButton("Save as ▾", self._other_files)
        self._other.setToolTip("A pack, Markdown, or one map or creature as a picture")
        self._pdf = Button("Save as PDF…", partial(self._save, exports.PDF))
        self._print = Button("Print…", self._send, "primary")
        self._assemble(parent.size())
        self._setting_out = Chore(self)
        self._setting_out.paused.connect(self._show_progress)
        self._catching_up = once(self, lambda: self.choose(self.picker.ticked))
        desk.changed.connect(self._on_change)
        self.picker.changed.connect(self._refresh)
        self._paper.edited.connect(lambda: settings.put("paper", self._paper.currentText()))
        for option in self._paper, self._version, self._scale:
            option.edited.connect(self._refresh)

    def choose(self, ids: Iterable[Id]) -> None:
        self._job = job_of(self._desk)
        self.picker.load(self._job.documents, ids)
        self._refresh()

    def _assemble(self, room: QSize) -> None:
        options = row(labelled("Paper", self._paper), *self._of_maps, STRETCH, gap=12)
        view = column(options, (self.pages, 1), (self._empty, 1))
        self._print.setMinimumWidth(px(110))
        close = Button("Close", self.reject)
        foot = row((self.status, 1), close, self._other, self._pdf, self._print)
        body = row((self.picker, 3), (view, 7), gap=12)
        self.setLayout(column((body, 1), foot, gap=10, margin=12))
        self.resize(QSize(px(1180), px(940)).boundedTo(room - QSize(60, 60)))

    def _on_change(self) -> None:
        self._catching_up.start(_PAUSE_MS)

    def _refresh(self) -> None:
        chosen = [each for id in self.picker.ticked if (each := self._job.documents.lookup(id))]
        maps = any(isinstance(each, BattleMap) for each in chosen)
        version = Version(self._version.currentText()) if maps else Version.NARRATOR
        paper, fitted = Paper(self._paper.currentText()), _SCALES[self._scale.currentText()]
        self._job = replace(self._job, chosen=chosen, paper=paper, version=version, fitted=fitted)
        for option in self._of_maps:
            option.setVisible(maps)
        self._other.setEnabled(bool(self._other_files()))
        self._setting_out.start(self._preview(f"{_described(chosen)}. {_SHOWS[version] * maps}"))

    def _preview(self, about: str) -> Steps:
        try:
            leaves = yield from printout(self._job)
        except Refusal as refusal:
            self._show([], str(refusal))
            return
        self._show(leaves, "Tick what you want to print or share.")
        self.status.setText(f"{counted(len(leaves), 'page')}: {about}" * bool(leaves))

    def _show_progress(self, progress: str) -> None:
        """The old pages go at once, lest the narrator print those for the new."""
        self._show([], progress)

    def _show(self, leaves: list[Leaf], otherwise: str) -> None:
        self.pages.load(leaves)
        self._empty.words.setText(otherwise)
        self._empty.stand_in(not leaves, self.pages)
        self.status.clear()
        for button in self._pdf, self._print:
            button.setEnabled(bool(leaves))

    def _other_files(self) -> list[MenuEntry]:
        suiting = (each for each in exports.OTHERS if each.suits(self._job))
        return [(f"{each.title}…", partial(self._save, each)) for each in suiting]

    def _save(self, export: exports.Export) -> None:
        job = self._job
        name = _described(job.chosen) + " for players" * (job.version is not Version.NARRATOR)
        if path := ask_where(self, self._settings, export, name):
            done = f"Saved {path.name} in {path.parent}."
            self._deliver(f"Saving {path.name}", exports.saving(job, path), done)

    def _send(self) -> None:
        if steps := send_to_printer(self, self.pages.leaves):
            self._deliver("Printing", steps, "Sent to the printer.")

    def _deliver(self, doing: str, steps: Steps, done: str) -> None:
        delivery = Delivery(self, doing)
        delivery.delivered.connect(self._on_delivered)
        delivery.delivered.connect(self._desk.said)
        delivery.start(steps, done)

    @Slot(str)
    def _on_delivered(self, words: str) -> None:
        """A slot, so that it is not called once this window has been closed."""
        self.status.setText(words)


def _described(chosen: Sequence[Document]) -> str:
    return few([name_of(each) for each in chosen], 1)
