"""Print and share: what, on which paper, how it will look, and where it goes."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QPointF, QSize, Qt, Slot
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QDialog, QWidget

from narrator_desk.campaign.map import editing
from narrator_desk.campaign.players.reachable_tiles import NoEntrance, is_outside_rooms
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.map.battle_map import BattleMap, Entrance
from narrator_desk.model.shops import Shop
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.exports import Export, Paper, PrintJob, Version, Writing
from narrator_desk.ui.core.feature import exports_of
from narrator_desk.ui.core.save_as import ExportJob, ask_where, job_of
from narrator_desk.ui.drawing.paper.document_to_pages import has_players_version, printout
from narrator_desk.ui.drawing.paper.map_image import MapImage
from narrator_desk.ui.drawing.paper.pages import PrintedPage, paper_called
from narrator_desk.ui.drawing.paper.printer_and_pdf import print_pages, set_paper
from narrator_desk.ui.features.sharing import pdf_png_and_pack_exports
from narrator_desk.ui.features.sharing.document_picker import DocumentPicker
from narrator_desk.ui.features.sharing.entrance_picker import EntrancePicker
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.dialogs import present
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.fields import Choice
from narrator_desk.ui.kit.form import labelled
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import STRETCH, column, row
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.sliced_task import SlicedTask, Steps
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.timers import single_shot

_SCALES = {"One inch a tile": False, "On one page": True}
_COPIES = {"The players’": Version.PLAYERS, Version.NARRATOR.label: Version.NARRATOR}
_COPIES_OF_MAPS = Version.PLAYERS, Version.SEEN, Version.NARRATOR
_PAUSE_MS = 300
_GAP, _LARGEST = 16, 1.0


class ShareDialog(QDialog):
    """It leaves the desk in play, and follows the campaign as that changes."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window)
        self.setWindowTitle("Print and share")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk, settings = desk, desk.settings
        self._job = job_of(desk)
        self.picker, self.preview = DocumentPicker(), PagePreview()
        self._empty, self.status = EmptyState(""), hint()
        self.entrance, self._question = EntrancePicker(), Label("", wrap=True)
        self._paper, self._version, self._scale = Choice(Paper), Choice(), Choice(_SCALES)
        self._paper.display(Paper.named(settings.text("paper")) or paper_called(None))
        self._scale.display(False)
        self._wanted = Version.PLAYERS
        """Of anything that has more than one."""
        self._copy, self._size = labelled("Copy", self._version), labelled("Size", self._scale)
        self._other = MenuButton("Save as ▾", self._other_files)
        self._other.setToolTip("A pack, Markdown, or one map or creature as a picture")
        self._pdf = Button("Save as PDF…", partial(self._save, pdf_png_and_pack_exports.PDF))
        self._print = Button("Print…", self._send, "primary")
        self._assemble(desk.window.size())
        self._previewing = SlicedTask(self)
        self._previewing.paused.connect(self._show_progress)
        self._change_timer = single_shot(self, lambda: self.choose(self.picker.ticked))
        desk.changed.connect(self._on_change)
        self.picker.changed.connect(self._refresh)
        self._paper.edited.connect(lambda paper: settings.put("paper", paper.value))
        self._version.edited.connect(partial(setattr, self, "_wanted"))
        self.entrance.picked.connect(self._mark_entrance)
        for option in self._paper, self._version, self._scale:
            option.edited.connect(self._refresh)

    def choose(self, ids: Iterable[Id], own_copy: bool = False) -> None:
        self._wanted = Version.NARRATOR if own_copy else self._wanted
        self._job = job_of(self._desk)
        self.picker.display(self._job.documents, ids)
        self._refresh()

    def _assemble(self, room: QSize) -> None:
        options = row(labelled("Paper", self._paper), self._copy, self._size, STRETCH, gap=12)
        asking = self._question, (self.entrance, 1)
        view = column(options, (self.preview, 1), (self._empty, 1), *asking)
        self._print.setMinimumWidth(px(110))
        close = Button("Close", self.reject)
        foot = row((self.status, 1), close, self._other, self._pdf, self._print)
        body = row((self.picker, 3), (view, 7), gap=12)
        self.setLayout(column((body, 1), foot, gap=10, margin=12))
        self.resize(QSize(px(1180), px(940)).boundedTo(room - QSize(60, 60)))

    def _on_change(self) -> None:
        self._change_timer.start(_PAUSE_MS)

    def _refresh(self) -> None:
        chosen = [each for id in self.picker.ticked if (each := self._job.documents.lookup(id))]
        any_map = any(isinstance(each, BattleMap) for each in chosen)
        public = bool(chosen) and all(map(has_players_version, chosen))
        only_shops = all(isinstance(each, Shop) for each in chosen)
        version = self._wanted if public else Version.NARRATOR
        if public and (only_shops or (version is Version.SEEN and not any_map)):
            version = Version.PLAYERS
        self._version.options = _COPIES_OF_MAPS if any_map else _COPIES
        self._version.display(version)
        self._copy.setVisible(public and not only_shops)
        self._size.setVisible(any_map)
        paper, fitted = self._paper.value(), self._scale.value()
        self._job = replace(self._job, chosen=chosen, paper=paper, version=version, fitted=fitted)
        self._other.setEnabled(bool(self._other_files()))
        self._previewing.start(self._lay_out())

    def _lay_out(self) -> Steps:
        job = self._job
        try:
            try:
                pages = yield from printout(job)
            except NoEntrance as unknown:
                self._ask_for_entrance(unknown.map)
                return
        except Refusal as refusal:
            self._show([], str(refusal))
            return
        self._show(pages, "Tick what you want to print or share.")
        whose = "your own copy" if job.version is Version.NARRATOR else "for the players"
        if pages:
            about = pdf_png_and_pack_exports.described(job.chosen)
            self.status.setText(f"{pluralised(len(pages), 'page')}: {about}, {whose}.")

    def _ask_for_entrance(self, map: BattleMap) -> None:
        self.entrance.display(MapImage.of(replace(self._job, version=Version.NARRATOR), map))
        self._show([], "")
        self._question.setText(
            f"Where does the party come into {map.name}? Click a tile. "
            "The players’ copy holds what they can reach from there without a secret door."
        )
        self._empty.hide()
        self._question.show()
        self.entrance.show()

    def _mark_entrance(self, map: Id, tile: Tile) -> None:
        edit = partial(editing.place_feature, id=map, feature=Entrance(x=tile[0], y=tile[1]))
        if is_outside_rooms(self._desk.documents.get(map, BattleMap), tile):
            self.status.setText("That is outside the rooms. Click the floor.")
        elif self._desk.do("Mark the entrance", edit):
            self.choose(self.picker.ticked)
        else:
            self.status.setText("The party cannot stand there. Click the floor.")

    def _show_progress(self, progress: str) -> None:
        """The old pages go at once, lest the narrator print those for the new."""
        self._show([], progress)

    def _show(self, pages: list[PrintedPage], otherwise: str) -> None:
        self.preview.display(pages)
        self._empty.words.setText(otherwise)
        self._empty.show_if(not pages, self.preview)
        self.status.clear()
        self._question.hide()
        self.entrance.hide()
        for button in self._pdf, self._print:
            button.setEnabled(bool(pages))

    def _other_files(self) -> list[MenuItem]:
        """A kind of file that has no players' copy is offered as the narrator's, and says so."""
        entries: list[MenuItem] = []
        own = replace(self._job, version=Version.NARRATOR)
        for each in exports_of(self._desk.system):
            if each in (
                pdf_png_and_pack_exports.PDF,
                pdf_png_and_pack_exports.CAMPAIGN_FILE,
            ):  # Each has a command of its own.
                continue
            if each.suits(self._job):
                entries.append((f"{each.title}…", partial(self._save, each)))
            elif each.suits(own):
                entries.append((f"{each.title}, narrator’s copy…", partial(self._save, each, own)))
        return entries

    def _save(self, export: Export, job: PrintJob | None = None) -> None:
        job = job or self._job
        if path := ask_where(
            self, self._desk.settings, export, pdf_png_and_pack_exports.proposed_name(job)
        ):
            done = f"Saved {path.name} in {path.parent}."
            self._export(f"Saving {path.name}", export.saving(job, path), done)

    def _send(self) -> None:
        if steps := send_to_printer(self, self.preview.pages):
            self._export("Printing", _without_notices(steps), "Sent to the printer.")

    def _export(self, doing: str, steps: Writing, done: str) -> None:
        job = ExportJob(self, doing)
        job.succeeded.connect(self._on_success)
        job.succeeded.connect(self._desk.said)
        job.start(steps, done)

    @Slot(str)
    def _on_success(self, words: str) -> None:
        """A slot, so that it is not called once this window has been closed."""
        self.status.setText(words)


class PagePreview(QAbstractScrollArea):
    """The pages as they will print. Only those in view are drawn."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.pages: Sequence[PrintedPage] = ()
        self._scale = 1.0
        self._tops = [0.0]
        self._drawn: dict[int, QImage] = {}

    def display(self, pages: Sequence[PrintedPage]) -> None:
        self.pages = pages
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, scrolled = self.viewport(), self.verticalScrollBar().value()
        first = max(bisect(self._tops, scrolled) - 1, 0)
        last = min(bisect(self._tops, scrolled + view.height()), len(self.pages))
        self._drawn = {n: self._drawn.get(n) or self._picture(n) for n in range(first, last)}
        with QPainter(view) as painter:
            painter.fillRect(view.rect(), QColor(theme.colours.line))
            for number, image in self._drawn.items():
                left = (view.width() - image.deviceIndependentSize().width()) // 2
                painter.drawImage(QPointF(left, round(self._tops[number]) - scrolled), image)

    def _picture(self, number: int) -> QImage:
        image = self.pages[number].picture(self._scale * self.devicePixelRatioF())
        image.setDevicePixelRatio(self.devicePixelRatioF())
        return image

    def _lay_out(self) -> None:
        view, sizes = self.viewport(), [page.size for page in self.pages]
        widest = max((size.width() for size in sizes), default=1)
        self._scale = min(max(view.width() - 2 * _GAP, 50) / widest, _LARGEST)
        heights = (size.height() * self._scale + _GAP for size in sizes)
        self._tops, self._drawn = list(accumulate(heights, initial=_GAP)), {}
        bar = self.verticalScrollBar()
        bar.setRange(0, max(round(self._tops[-1]) - view.height(), 0))
        bar.setPageStep(view.height())
        bar.setSingleStep(40)
        view.update()


def _without_notices(steps: Steps) -> Writing:
    yield from steps
    return []


def send_to_printer(parent: QWidget, pages: Sequence[PrintedPage]) -> Steps | None:
    """Ask which printer. Nothing is sent until the steps are taken."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setFullPage(True)
    set_paper(printer, pages[0])
    dialog = QPrintDialog(printer, parent)
    # Some print services pick out a range themselves, and it must not be picked out twice.
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    return print_pages(pages, printer) if dialog.exec() else None


def open_dialog(desk: Desk, ids: Iterable[Id], own_copy: bool = False) -> None:
    dialog = present(desk.window, ShareDialog, partial(ShareDialog, desk), QWidget.isVisible)
    dialog.choose(ids, own_copy)
