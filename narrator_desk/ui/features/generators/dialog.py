"""The one preview of every generator, in a window that leaves the desk in play."""

import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from html import escape
from urllib.parse import quote

from msgspec.structs import replace
from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from narrator_desk.generators.interface import (
    SEEDS,
    Generated,
    Generator,
    Option,
    Part,
    Recipe,
    Section,
)
from narrator_desk.generators.registry import GENERATORS
from narrator_desk.model.documents import Document
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.generators.fitter import Fitter
from narrator_desk.ui.features.generators.map_preview import MapPreview
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Choice, Number, Segments, Text
from narrator_desk.ui.kit.labels import Label, caption, hint
from narrator_desk.ui.kit.layout import Flow, column, framed, row
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.timers import single_shot

_TYPING_MS = 250
_CREATES = "Enter creates it. One Undo takes it all back."


def show_generator(desk: Desk, key: str, options: Mapping[str, str | int] = {}) -> None:
    """`options` take the place of the defaults."""
    assert isinstance(desk.window, QWidget)
    GeneratorDialog(desk, GENERATORS[key], options, desk.window).show()


class GeneratorDialog(QDialog):
    def __init__(
        self, desk: Desk, generator: Generator, options: Mapping[str, str | int], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(generator.title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk, self._generator, self._window = desk, generator, parent
        self.recipe = Recipe(secrets.randbelow(SEEDS), options)
        self.made: Generated | None = None
        self._later = single_shot(self, self._try)
        self.fitter, self._create_when_fitted = Fitter(self), False
        self.fitter.ended.connect(self._fitted)
        self.finished.connect(self.fitter.close)
        self.map, self.text = MapPreview(desk), QTextBrowser()
        self.map.room_clicked.connect(self._show_room)
        self.text.setAccessibleName("Preview")
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.setOpenLinks(False)
        self.text.anchorClicked.connect(self._reroll)
        self._trouble = Label(ink="bad", wrap=True)
        self._seed = Number(0, SEEDS - 1, 90, "Seed")
        self._seed.edited.connect(self._reseed)
        self._create = Button("Create", self._commit, "primary")
        self._create.setMinimumWidth(px(110))
        another = Button("Another", self._another, hint="Roll all of it again (F5)")
        another.setShortcut("F5")
        fields = [self._field(each) for each in generator.options(desk.documents)]
        head = Flow(*fields, _labelled("Seed", self._seed), another, gap=10)
        self._status = hint()
        foot = row((self._status, 1), Button("Cancel", self.reject), self._create)
        body = row((self.map, 4), (self.text, 3), gap=10)
        self.setLayout(column(framed(head), self._trouble, (body, 1), foot, gap=8, margin=10))
        self._create.setDefault(True)
        (self.findChild(Text) or self._create).setFocus()
        desk.changed.connect(self._try_soon)
        self._try()
        room = parent.size()
        has_map = self.map.isVisibleTo(self)
        width = room.width() - px(60) if has_map else px(720)
        tallest = px(700) if self.made and self.made.target and not has_map else room.height()
        self.resize(min(width, room.width()), min(room.height() - px(60), tallest))
        self.move(parent.geometry().center() - self.rect().center())

    def _field(self, option: Option) -> QWidget:
        editor: Choice | Number | Segments | Text = Text()
        if option.choices is not None:
            editor = (Segments if option.buttons else Choice)(option.choices)
        elif option.numbers:
            editor = Number(option.numbers[0], option.numbers[-1])
        editor.display(self.recipe.options.get(option.key, option.default))  # type: ignore[arg-type]
        editor.edited.connect(partial(self._set, option.key))
        if isinstance(editor, Choice):
            editor.list_closed.connect(self._create.setFocus)
        elif isinstance(editor, Segments):
            editor.edited.connect(lambda _: self._create.setFocus())
        return _labelled(option.label, editor)

    def _set(self, key: str, value: str | int) -> None:
        self.recipe = replace(self.recipe, options={**self.recipe.options, key: value})
        self._try_soon()

    def _reseed(self, seed: int) -> None:
        self.recipe = Recipe(seed, self.recipe.options)
        self._try_soon()

    def _another(self) -> None:
        self.recipe = Recipe(secrets.randbelow(SEEDS), self.recipe.options)
        self._try()
        self.text.verticalScrollBar().setValue(0)

    def _reroll(self, link: QUrl) -> None:
        by_keyboard = self.text.textCursor().hasSelection()
        self.recipe = self.recipe.rerolled(link.path())
        self._try()
        if not by_keyboard:
            self._create.setFocus()

    def _try_soon(self, _change: object = None) -> None:
        self.fitter.drop()
        self._later.start(_TYPING_MS)

    def _try(self) -> None:
        self._later.stop()
        self.recipe, self._create_when_fitted = replace(self.recipe, ferocity=0, fit=None), False
        self._preview()

    def _preview(self) -> None:
        self.fitter.drop()
        trial, trouble = scratch(self._desk.documents), ""
        try:
            self.made = self._generator.run(trial, self.recipe)
        except Refusal as refusal:
            self.made, trouble = None, str(refusal)
        self._seed.display(self.recipe.seed)
        self._trouble.set_or_hide(trouble)
        self._create.setEnabled(bool(self.made))
        self.map.display(trial, trial.find(self.made.opens if self.made else None, BattleMap))
        scrolled_to = self.text.verticalScrollBar().value()
        self.text.setHtml(_html(self.made.sections if self.made else ()))
        self.text.verticalScrollBar().setValue(scrolled_to)
        if self.made and self.made.target and not self.recipe.fit:
            self.fitter.start(trial, self.made.target, self.recipe)
        self._show_status()

    def _fitted(self, recipe: Recipe | None, trouble: str) -> None:
        if recipe:
            self.recipe = recipe
            self._preview()
        else:
            self._trouble.set_or_hide(trouble)
            self._show_status()
        if self._create_when_fitted and not self.fitter.busy:
            self._commit()

    def _show_status(self) -> None:
        status = "A forecast is fitting it to the party…" if self.fitter.busy else _CREATES
        if self._create_when_fitted:
            status = "It will be created when the forecast ends. Enter takes the estimate now."
        self._status.setText(status)

    def _show_room(self, number: int) -> None:
        self.text.scrollToAnchor(str(number))

    def _commit(self) -> None:
        if self._later.isActive():
            self._try()
        if self.isHidden() or not self.made:  # Hidden by the first half of a double click.
            return
        if self.fitter.busy and not self._create_when_fitted:
            self._create_when_fitted = True
            self._show_status()
            return
        desk, made = self._desk, list[Generated]()

        def edit(draft: Draft) -> None:
            made.append(self._generator.run(draft, self.recipe))

        if desk.do(f"Generate {self.made.name}", edit):
            self._later.stop()
            self.accept()
            self._window.activateWindow()
            desk.open(desk.documents.get(made[-1].opens, Document))


def _labelled(label: str, field: QWidget) -> QWidget:
    field.setAccessibleName(label)
    return framed(row(caption(label), field))


def _html(sections: Sequence[Section]) -> str:
    """A heading that begins with a number is an anchor of that name."""
    colours, rows = theme.colours, []
    for each in sections:
        if each.heading:
            anchor, words = quote(each.heading.partition(".")[0]), escape(each.heading)
            style = f"color: {colours.accent_text}; padding-top: {px(12)}px"
            rows.append(
                f'<td colspan="3" style="{style}"><a name="{anchor}"><b>{words}</b></a></td>'
            )
        rows += map(_cells, each.parts)
    lines = "".join(f"<tr>{cells}</tr>" for cells in rows)
    return f'<table width="100%" cellspacing="0" cellpadding="{px(3)}">{lines}</table>'


def _cells(part: Part) -> str:
    colours = theme.colours
    again = f'<a href="part:{quote(part.key)}" style="color: {colours.accent_text}">Reroll</a>'
    return (
        f'<td style="color: {colours.dim}; white-space: pre">{escape(part.label)}</td>'
        f'<td width="100%" style="white-space: pre-wrap">{escape(part.text)}</td>'
        f'<td style="white-space: pre">{again if part.key else ""}</td>'
    )
