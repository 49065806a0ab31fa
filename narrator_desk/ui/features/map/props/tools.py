"""The tools that place, scatter and erase props."""

from collections.abc import Sequence
from functools import cached_property, partial

from msgspec.structs import replace
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

from narrator_desk.campaign.map import prop_edits, stairs
from narrator_desk.grid import paint_shapes
from narrator_desk.grid.light_types import Light
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.model.map.prop_kinds import LEVELS, level_of, prop_sets, stacking
from narrator_desk.model.map.props import CoverGrade, Prop, index_of
from narrator_desk.ui.core.background_task import run_in_background
from narrator_desk.ui.core.picture_files import ask_for_picture
from narrator_desk.ui.drawing.map.props.layer import draw_prop
from narrator_desk.ui.features.map.board_and_tool_base import (
    Board,
    BoardPart,
    Keys,
    Mode,
    Pointer,
    Tool,
)
from narrator_desk.ui.features.map.props import link_menu
from narrator_desk.ui.features.map.props.hand import Hand
from narrator_desk.ui.features.map.props.own_pictures import own_props, read_picture
from narrator_desk.ui.features.map.props.palette import MIXES, Entry, Palette
from narrator_desk.ui.features.map.props.selection import NUDGE, QUARTER, PropSelection
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.brush import Eraser
from narrator_desk.ui.features.map.tools.option_fields import (
    bind_field,
    choice,
    text_field,
    with_label,
    with_tooltip,
)
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Checkbox, Choice, Number, OptionalNumber
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.layout import STRETCH, row
from narrator_desk.ui.kit.theme import px

_COVER = {"No cover": None} | {f"{grade.label} cover": grade for grade in CoverGrade}
_UNDERFOOT = {
    None: None,
    Footing.FIRM: Ground.WOOD,
    Footing.ROUGH: Ground.RUBBLE,
    Footing.SLIPPERY: Ground.ICE,
    Footing.IMPASSABLE: Ground.CHASM,
}
_FOOTINGS = {str(footing or "As the ground"): footing for footing in _UNDERFOOT}
_LIGHTS = {"No light": 0} | {f"Lights {tiles}": tiles for tiles in (2, 3, 4, 5, 6, 8, 12)}
_DENSITIES = {"Thin": 0.08, "Medium": 0.3, "Thick": 0.8}


class _PalettePanel(BoardPart):
    """The one palette of all three tools, and what choosing from it does."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._hand = board.part(Hand)
        self._unplaced: dict[str, Prop] = {}
        self._came_for_a_mix = False
        """Whether the palette took up the scatter brush, and so may put it down again."""
        turn = Button("Turn", self._turn, "snug", "R, or Shift+R for a little")
        hidden = Checkbox("Lay hidden", "Players do not see the next ones until you show them")
        bind_field(hidden, self._hand.hidden, partial(setattr, self._hand, "hidden"))
        hint = "Use a PNG, JPEG or WebP as a prop"
        own = Button("Your own picture…", self._choose_picture, "snug", hint)
        self.palette = Palette(self._hand.asset, row(hidden, STRETCH, turn), own)
        self.palette.picked.connect(self._take)
        self.palette.taken.connect(board.focus_wanted)
        board.tool_changed.connect(partial(setattr, self, "_came_for_a_mix", False))
        board.own(self.palette)

    def refresh(self) -> None:
        self.palette.show_own(list((self._unplaced | own_props(self.desk.documents)).values()))

    def _turn(self) -> None:
        self.board.part(PropTool).turn(QUARTER)

    def _take(self, entry: Entry) -> None:
        board, typing = self.board, QApplication.focusWidget()
        scatters = isinstance(board.tool, ScatterTool) and not self._came_for_a_mix
        self._hand.props, self._hand.linking = entry.props, None
        board.part(ScatterTool).mix = entry.props
        if entry.group == MIXES:
            self._hand.props = entry.props[:1]
        board.use(
            ScatterTool if entry.group == MIXES or (scatters and not entry.props[1:]) else PropTool
        )
        self._came_for_a_mix = entry.group == MIXES and not scatters
        if typing and self.palette.isAncestorOf(typing):
            typing.setFocus()

    def _choose_picture(self) -> None:
        if path := ask_for_picture(self.palette, "Choose a picture for a prop"):
            run_in_background(self.desk, partial(read_picture, path), self._take_picture)

    def _take_picture(self, found: tuple[Prop, bytes]) -> None:
        prop, data = found
        assert prop.picture
        self._hand.pictures[prop.picture], self._unplaced[prop.picture] = data, prop
        self._take(Entry(prop.name, "", (), (prop,)))


class _PaletteTool(Tool):
    modes = (Mode.PROPS,)

    @cached_property
    def hand(self) -> Hand:
        return self.board.part(Hand)

    def panel(self) -> Palette:
        return self.board.part(_PalettePanel).palette

    def refresh(self) -> None:
        self.board.part(_PalettePanel).refresh()

    def keys(self) -> Keys:
        return {"X": self.panel().begin_search}


class PropTool(_PaletteTool):
    hint = "Click to place a prop, or drag for a larger one. R turns it. Click one to change it."
    icon = "M2.5 2.5h11v11h-11zM2.5 2.5l11 11M5.5 2.5v3M10.5 10.5v3"
    _pressed: Pointer | None = None

    @cached_property
    def selection(self) -> PropSelection:
        selection = self.board.part(PropSelection)
        selection.on_change = self._display
        return selection

    def refresh(self) -> None:
        super().refresh()
        self.selection.let_go()
        self._display()

    def cancel(self) -> bool:
        busy = bool(self._pressed or self.selection.is_gripped or self.hand.linking)
        self._pressed = self.hand.linking = None
        self.selection.let_go()
        return busy

    def press(self, at: Pointer) -> None:
        selection, other = self.selection, self._in_the_way(at)
        if self.hand.linking:
            self._pressed = at
        elif selection.grip(at, other):
            if other and not selection.is_by_a_corner:
                selection.select(other)
        elif selection.prop:
            selection.select(None)
        else:
            self._pressed = at

    def move(self, at: Pointer) -> None:
        self.selection.drag(at)

    def release(self, at: Pointer) -> None:
        self.selection.drop(at)
        if not self._pressed:
            return
        props, self._pressed = self._laid(at), None
        if (
            not self.board.map.box.holds(at.point)
            and props[0].box[2:] == self.hand.props[0].box[2:]
        ):
            self.desk.say("That is off the map.")
        elif self.hand.linking:
            link_menu.finish(self.board, self.selection.under(at.point), props[0])
        else:
            self.hand.put_down(props, "Place props" if props[1:] else "Place a prop")

    def right_click(self, at: Pointer) -> None:
        self.selection.select(prop := self.selection.under(at.point))
        if prop:
            links = link_menu.menu_items(self.board, prop, PropTool)
            items = *links, *self.selection.wear_items(prop), *self.selection.menu_items(prop)
            self.board.menu_wanted.emit(at.point, list(items))

    def keys(self) -> Keys:
        turns = {"R": partial(self.turn, QUARTER), "Shift+R": partial(self.turn, NUDGE)}
        paste = {"Ctrl+V": self.paste} if self.selection.copied else {}
        return {**super().keys(), **turns, **paste, **self.selection.keys()}

    def turn(self, degrees: int) -> None:
        (self.selection.turn if self.selection.prop else self.hand.turn)(degrees)

    def paste(self) -> None:
        if copied := self.selection.copied:
            self.hand.props = (copied,)
            self.board.use(PropTool)

    def options(self) -> list[QWidget]:
        self._display()
        return self._fields

    def paint(self, painter: QPainter) -> None:
        board, at = self.board, self.board.pointer
        self.selection.paint(painter)
        if not at or self.selection.prop or self.selection.is_gripped:
            return
        if not self._pressed and (other := self._in_the_way(at)):
            preview_outlines.frame(painter, board, other.box)
            return
        props = self.hand.as_laid(self._laid(at))
        painter.save()
        painter.setTransform(board.camera.transform, combine=True)
        painter.setOpacity(0.8)
        for prop in sorted(props, key=stacking):
            draw_prop(painter, prop, self.hand.asset, within=board.in_view())
        painter.restore()
        preview_outlines.frame(painter, board, prop_edits.bounds(props))
        if self.hand.linking:
            preview_outlines.pointer_text(painter, board, "Click where it comes out")

    def _in_the_way(self, at: Pointer) -> Prop | None:
        """What a click selects. A chair goes on a rug, and a candle on a table."""
        under = self.selection.under(at.point)
        if under and self.hand.linking:
            return under if stairs.can_lead(under) else None
        held = min(LEVELS.index(level_of(each)) for each in self.hand.props)
        lower = under and LEVELS.index(level_of(under)) < held
        stacks = lower and under and (level_of(under) == "floor" or LEVELS[held] == "top")
        return None if stacks or self.hand.props[1:] else under

    def _laid(self, at: Pointer) -> Sequence[Prop]:
        """About the pointer or, in a drag, stretched along it."""
        props, area, start = self.hand.props, self.board.map.box, self._pressed
        if start and start.tile != at.tile and not props[1:]:
            box, prop = Box.between(start.tile, at.tile).overlap(area), props[0]
            if box.width and box.height:
                long = prop.width - prop.height or (-1 if prop.is_sideways else 1)
                crosswise = long * (box.width - box.height) < 0
                return [(prop.turned(QUARTER) if crosswise else prop).on(box)]
        box, (x, y) = prop_edits.bounds(props), at.tile
        dx, dy = x - box.x - (box.width - 1) // 2, y - box.y - (box.height - 1) // 2
        return prop_edits.kept_within([each.shifted(dx, dy) for each in props], area)

    def _display(self) -> None:
        if self.board.tool is self:
            first, *others = [self.selection.prop] if self.selection.prop else self.hand.props
            self._form.display(Prop(id="", x=0, y=0, name="") if others else first)
            for field in self._fields:
                field.setEnabled(not others)

    def _change(self, prop: Prop) -> None:
        """The selected one or, when there is none, the one in hand."""
        if self.selection.prop:
            field = QApplication.focusWidget()
            typing = (prop.id, field) if isinstance(field, QLineEdit | QAbstractSpinBox) else None
            self.selection.change("Change a prop", prop, typing)
        else:
            self.hand.props = (prop, *self.hand.props[1:])
            self._display()

    @cached_property
    def _form(self) -> Form:
        """It is never shown: the toolbar lays out its fields."""
        form = Form()
        footing = form.link(
            Choice(_FOOTINGS),
            lambda prop: prop.underfoot.footing if prop.underfoot else None,
            lambda chosen: form.change(underfoot=_UNDERFOOT[chosen]),
        )
        light = form.link(
            Choice(_LIGHTS),
            lambda prop: round(prop.shine.radius) if prop.shine else 0,
            lambda tiles: form.change(shine=_shining(form.value.shine, tiles)),
        )
        durability = OptionalNumber("Durability")
        durability.setFixedWidth(px(88))
        self._fields: list[QWidget] = [
            form.bind(text_field("Name", 110), "name", name="Name of the prop"),
            with_tooltip("Cover that it gives", form.bind(Choice(_COVER), "grade")),
            with_tooltip("Footing", footing),
            with_tooltip("Light that it gives, in tiles", light),
            with_tooltip("Durability", form.bind(durability, "durability")),
        ]
        form.edited.connect(self._change)
        self.board.own(form, *self._fields)
        return form


def _shining(old: Light | None, tiles: int) -> Light | None:
    return replace(old or Light(0, 0, 0, 0), bright=tiles // 2, dim=tiles) if tiles else None


class _PropBrush(_PaletteTool):
    first_size: int
    _reached: Tile | None = None

    @cached_property
    def size(self) -> Number:
        self.board.own(size := Number(1, 25, 56))
        bind_field(size, self.first_size, self.board.update)
        return size

    def sweep(self, tiles: Region, at: Pointer) -> None:
        raise NotImplementedError

    def press(self, at: Pointer) -> None:
        self.cancel()
        self._reached = at.tile
        self.sweep(self._stroke(at.tile, at.tile), at)

    def move(self, at: Pointer) -> None:
        if self._reached and self._reached != at.tile:
            stroke, self._reached = self._stroke(self._reached, at.tile), at.tile
            self.sweep(stroke, at)

    def cancel(self) -> bool:
        busy, self._reached = self._reached is not None, None
        return busy

    def keys(self) -> Keys:
        return {**super().keys(), "[": self.size.stepDown, "]": self.size.stepUp}

    def options(self) -> list[QWidget]:
        return [with_label("Size", self.size)]

    def paint(self, painter: QPainter) -> None:
        if at := self.board.pointer:
            preview_outlines.outline(painter, self.board, self._stroke(at.tile, at.tile))

    def _stroke(self, a: Tile, b: Tile) -> Region:
        return paint_shapes.line(a, b, self.size.value())


class ScatterTool(_PropBrush):
    first_size = 7
    hint = "Drag to plant a wood, or to strew any prop. It keeps to the ground that you start on."
    icon = "M5 2 2 8h6zM5 8v2M11.5 6 8.5 12h6zM11.5 12v2M11 2.5h1M3 13.5h1"
    density = _DENSITIES["Medium"]
    _scattering: prop_edits.Scattering | None = None

    @cached_property
    def mix(self) -> Sequence[Prop]:
        return next(each for each in prop_sets() if each.mix).props()

    def sweep(self, tiles: Region, at: Pointer) -> None:
        board, map = self.board, self.board.map
        if not self._scattering and map.box.holds(at.tile):
            ground, seed = Ground(map.ground.at(at.tile)), hash((at.tile, len(map.props)))
            mix = self.hand.as_laid(self.mix)
            self._scattering = prop_edits.Scattering(board.field, mix, ground, self.density, seed)
        if self._scattering:
            self._scattering.spread(tiles)
            board.sketch(partial(prop_edits.put, id=map.id, props=self._scattering.props))

    def release(self, at: Pointer) -> None:
        self.move(at)
        scattering = self._scattering
        if self.cancel() and scattering:
            self.hand.put_down(scattering.props, "Scatter props")

    def cancel(self) -> bool:
        self._scattering = None
        return super().cancel()

    def options(self) -> list[QWidget]:
        density = choice(_DENSITIES, self.density, partial(setattr, self, "density"))
        return [*super().options(), with_tooltip("Density", density)]


class PropEraser(_PropBrush):
    first_size = 1
    hint = "Drag over props to remove them. [ and ] change its size."
    icon = Eraser.icon
    _erased: frozenset[Id] = frozenset()

    def sweep(self, tiles: Region, at: Pointer) -> None:
        map = self.board.map
        near = index_of(map.props).meeting(tiles.box)
        self._erased |= {e.id for e in near if any(tile in tiles for tile in e.box.tiles())}
        self.board.sketch(partial(prop_edits.remove, id=map.id, props=self._erased))

    def release(self, at: Pointer) -> None:
        self.move(at)
        removal = partial(prop_edits.remove, id=self.board.map.id, props=self._erased)
        if self.cancel():
            self.board.commit("Erase props", removal)

    def cancel(self) -> bool:
        self._erased = frozenset()
        return super().cancel()
