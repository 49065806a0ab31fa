"""A map on one page with its key, and at one inch a tile on as many as it takes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from narrator_desk.campaign.map.encounter_setup import as_if_current
from narrator_desk.campaign.map.rooms import rooms_of
from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import Documents
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.faces import Face
from narrator_desk.model.map.battle_map import BattleMap, MapLabel
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.ui.core.exports import NARRATORS_COPY, Paper, PrintJob, Version
from narrator_desk.ui.core.widgets.avatar import Avatar
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.paper.columns import paginate
from narrator_desk.ui.drawing.paper.low_ink_map import draw_disc, draw_map
from narrator_desk.ui.drawing.paper.map_image import MapImage
from narrator_desk.ui.drawing.paper.pages import INCH, MARGIN, PrintedPage, caption, font, size_of
from narrator_desk.ui.drawing.paper.text_blocks import (
    Block,
    LaidOutBlock,
    avatar_picture,
    section,
    text,
    title,
)
from narrator_desk.ui.drawing.tokens import TokenPicture
from narrator_desk.ui.kit import theme

_EDGE, _FOOT = INCH / 4, 16
"""What printers cannot reach, and the line under a sheet's tiles."""
_GAP = 20
_LONGEST_KEY = 0.3
"""The share of the page that a key may take before it gets pages of its own."""


def creatures_of(documents: Documents, fight: Encounter, map: BattleMap) -> list[PlacedCreature]:
    """Those on a map who are in an encounter, or would be once it began."""
    everyone = Battlefield.of(as_if_current(documents, fight.id), map).creatures.values()
    return [each for each in everyone if each.token.encounter == fight.id]


def map_pages(
    job: PrintJob, map: BattleMap, fitted: bool, fights: Sequence[Encounter] = ()
) -> list[PrintedPage]:
    """With encounters, the first page shows where their creatures stand."""
    image = MapImage.of(job, map)
    sideways, sheets = (False, {}) if fitted else _sheets(image, job.paper)
    creatures = [each for fight in fights for each in creatures_of(job.documents, fight, map)]
    if image.map.rooms:  # A key tells of the place, wherever the party has got to.
        party = job.documents.campaign.party_order
        creatures = [each for each in creatures if each.id not in party]
    names = image.map.name, *(fight.name for fight in fights if len(fights) == 1)
    name = " · ".join(dict.fromkeys(names))
    copy = NARRATORS_COPY if job.version is Version.NARRATOR else ""
    needless = len(sheets) == 1 and not _key(job, image.map)
    draw_sheet = partial(_draw_sheet, image, job.paper, sideways, copy)
    first = () if needless else _overview(job, image, name, copy, sheets, creatures)
    rest = (PrintedPage(job.paper, partial(draw_sheet, *each), sideways) for each in sheets.items())
    return [*first, *rest]


def _sheets(image: MapImage, paper: Paper) -> tuple[bool, dict[str, Box]]:
    """Whichever way up takes fewer. One that would be blank is left out."""

    def cut(sideways: bool) -> tuple[bool, dict[str, Box]]:
        size, whole = size_of(paper, sideways), image.drawn.box
        across = int((size.width() - 2 * _EDGE) // INCH)
        down = int((size.height() - 2 * _EDGE - _FOOT) // INCH)
        rows, columns = range(whole.y, whole.bottom, down), range(whole.x, whole.right, across)
        boxes = {
            f"{_letters(column)}{row + 1}": Box(x, y, across, down).overlap(whole)
            for (row, y), (column, x) in product(enumerate(rows), enumerate(columns))
        }
        return sideways, {name: box for name, box in boxes.items() if image.drawn.over(box).any()}

    return min(cut(False), cut(True), key=lambda way: len(way[1]))


def _letters(number: int) -> str:
    return (_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


def _draw_sheet(
    image: MapImage, paper: Paper, sideways: bool, copy: str, name: str, box: Box, painter: QPainter
) -> None:
    size = size_of(paper, sideways)
    left = (size.width() - (size.width() - 2 * _EDGE) // INCH * INCH) / 2
    area = QRectF(left, _EDGE, box.width * INCH, box.height * INCH)
    _draw_map_area(painter, image, box, area)
    painter.setPen(pen(QColor(theme.PAPER_RULE), 0.6, dash=4))
    painter.drawRect(area)
    foot = QRectF(left, area.bottom() + 5, size.width() - 2 * left, _FOOT - 4)
    words = " · ".join(filter(None, (f"Sheet {name}", copy, image.map.name)))
    caption(painter, foot, words, "Print at actual size: a square is one inch")


def _overview(
    job: PrintJob,
    image: MapImage,
    name: str,
    copy: str,
    sheets: Mapping[str, Box],
    creatures: Sequence[PlacedCreature],
) -> Iterator[PrintedPage]:
    box = image.drawn.box
    size = size_of(job.paper, sideways := box.width > box.height * 1.25)
    page = QRectF(QPointF(), size).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
    about = f"{box.width}×{box.height} tiles", copy
    laid = "Lay the sheets out as marked, and trim them along the dashes" * bool(sheets)
    head = LaidOutBlock(Block("", title(name or "Map", *about, laid)), page.width())
    listed, faces = _token_key(job, creatures)
    key = LaidOutBlock(Block(f"Key to {name}", _key(job, image.map) + listed, faces), page.width())
    apart = key.height > page.height() * _LONGEST_KEY
    room = page.adjusted(0, head.height + _GAP, 0, -_GAP - (0 if apart else key.height))
    dots = min(room.width() / box.width, room.height() / box.height, INCH)
    area = QRectF(0, room.top(), box.width * dots, box.height * dots)
    area.moveLeft(room.center().x() - area.width() / 2)

    def draw(painter: QPainter) -> None:
        _draw_map_area(painter, image, box, area)
        _draw_tokens(painter, job, creatures, box, area)
        for pin in image.map.rooms:
            if any(each.box.holds((pin.x, pin.y)) for each in creatures):
                beside = QPointF(pin.x - box.x + 0.5, pin.y - box.y + 0.5) * dots
                _draw_mark(painter, area.topLeft() + beside, str(pin.number), dots)
        _draw_outlines(painter, sheets, box, area)
        painter.translate(page.topLeft())
        head.draw(painter, 0, head.height)
        if not apart:
            painter.translate(0, area.bottom() + _GAP - page.top())
            key.draw(painter, 0, key.height)

    yield PrintedPage(job.paper, draw, sideways)
    if apart:
        whole_key = Block(key.block.name, title(key.block.name, copy) + key.block.html, faces)
        yield from paginate([whole_key], job.paper, name)


def _key(job: PrintJob, map: BattleMap) -> str:
    rooms = " · ".join(room.title for room in rooms_of(job.documents, map))
    pins = [("Rooms", rooms)] if rooms else []
    pins += ((mark, pin.text) for mark, pin in _pins(map).items())
    hazards = ", ".join(e.name + " (hidden)" * (not e.revealed) for e in map.hazards if e.name)
    return section("", [*pins, *([("Hazards", hazards)] if hazards else [])])


def _in_ink(
    job: PrintJob, creatures: Sequence[PlacedCreature]
) -> Iterator[tuple[PlacedCreature, Avatar]]:
    """With no colour to tell them apart, those who would look alike go by their first letters."""
    avatars = [Avatar.of(job.documents, each.creature, each.member.side) for each in creatures]
    inked = [replace(each, face=Face(each.face.icon, "grey")) for each in avatars]
    alike = Counter(inked)
    for placed, avatar in zip(creatures, inked, strict=True):
        letters = Face(placed.creature.name[:2], "grey")
        yield placed, replace(avatar, face=letters) if alike[avatar] > 1 else avatar


def _token_key(job: PrintJob, creatures: Sequence[PlacedCreature]) -> tuple[str, dict[str, QImage]]:
    """Each face once, with the names of all who have it, and the pictures that it needs."""
    names: dict[Avatar, list[str]] = {}
    for placed, avatar in _in_ink(job, creatures):
        names.setdefault(replace(avatar, number=0), []).append(placed.creature.name)
    faces = {f"face{n}": avatar_picture(each, job.images, 16) for n, each in enumerate(names)}
    listed = " &nbsp; ".join(
        f'<img src="{face}" style="vertical-align: middle">&nbsp;{text(", ".join(alike))}'
        for face, alike in zip(faces, names.values(), strict=True)
    )
    return listed and f'<p class="line"><b>Tokens</b> {listed}</p>', faces


def _draw_tokens(
    painter: QPainter, job: PrintJob, creatures: Sequence[PlacedCreature], box: Box, area: QRectF
) -> None:
    dots = area.width() / box.width
    for placed, avatar in (each for each in _in_ink(job, creatures) if each[0].box.meets(box)):
        footprint = QRectF(*(n * dots for n in placed.box.shifted(-box.x, -box.y)))
        picture = TokenPicture(avatar=avatar, ink=True)
        picture.paint(painter, footprint.translated(area.topLeft()), dots, job.images)


def _pins(map: BattleMap) -> dict[str, MapLabel]:
    """By their marks, which are letters where the rooms have the numbers."""
    pins = enumerate(note for note in map.notes if note.secret)
    return {_letters(n).lower() if map.rooms else str(n + 1): pin for n, pin in pins}


def _draw_map_area(painter: QPainter, image: MapImage, box: Box, area: QRectF) -> None:
    dots = area.width() / box.width

    def at(x: float, y: float) -> QPointF:
        return QPointF(x - box.x, y - box.y) * dots

    painter.save()
    painter.translate(area.topLeft())
    draw_map(painter, image, box, dots)
    painter.setClipRect(QRectF(QPointF(), area.size()).adjusted(-4, -4, 4, 4))
    near = box.grown(3)
    for note in (e for e in image.map.notes if e.words and not e.secret and near.holds((e.x, e.y))):
        _draw_label(painter, at(note.x, note.y), note.words, round(min(max(dots / 3, 9), 20)))
    numbers = ((str(pin.number), pin) for pin in image.map.rooms)
    for mark, pin in (*_pins(image.map).items(), *numbers):
        if near.holds((pin.x, pin.y)):
            _draw_mark(painter, at(pin.x, pin.y), mark, dots)
    painter.restore()


def _draw_mark(painter: QPainter, at: QPointF, mark: str, dots: float) -> None:
    draw_disc(painter, at, max(dots / 6, 10), mark, theme.PAPER_ACCENT)


def _draw_label(painter: QPainter, at: QPointF, words: str, size: int) -> None:
    painter.setFont(font(size, bold=True, words=words))
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    plate = painter.boundingRect(QRectF(0, 0, size * 18, size), flags, words)
    plate.moveCenter(at)
    painter.fillRect(plate.adjusted(-3, -1, 3, 1), theme.faded(theme.PAPER, 0.85))
    painter.setPen(QColor(theme.PAPER_INK))
    painter.drawText(plate.adjusted(-1, 0, 1, 0), flags, words)


def _draw_outlines(painter: QPainter, sheets: Mapping[str, Box], box: Box, area: QRectF) -> None:
    dots = area.width() / box.width
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(QColor(theme.PAPER_OUTLINE), 0.8))
    painter.setFont(font(round(min(max(dots * 2.5, 3), 12)), bold=True))
    plate = theme.faded(theme.PAPER, 0.85)
    for name, sheet in sheets.items():
        within = QRectF(*(n * dots for n in sheet.shifted(-box.x, -box.y)))
        place = within.translated(area.topLeft())
        painter.drawRect(place)
        tag = painter.boundingRect(place.translated(min(dots, 4), 1), 0, name)
        painter.fillRect(tag, plate)
        painter.drawText(tag, Qt.TextFlag.TextDontClip, name)
