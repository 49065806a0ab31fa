"""The Players pane: the player screen's preview, and every control for it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from narrator_desk.campaign.players.update_knowledge import Privacy
from narrator_desk.campaign.players.visible_creatures import awaits_tokens, public_creatures
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.document_filter import choice_labels
from narrator_desk.model.documents import Id, by_name, distinct_names
from narrator_desk.model.encounters import current_encounter
from narrator_desk.model.handout_in_progress import TypedHandout
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import Fog
from narrator_desk.model.wording import short_list
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.monitors import TILES, read_diagonal
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.player_screen_control import PlayerScreenControl
from narrator_desk.ui.features.player_screen.commands import monitor_menu_items, toggle_miniatures
from narrator_desk.ui.features.player_screen.handout_form import HandoutForm, PageTurner
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.fields import Checkbox, Choice, MultiChoice, ParsedText, Segments
from narrator_desk.ui.kit.form import labelled, section
from narrator_desk.ui.kit.labels import hint
from narrator_desk.ui.kit.layout import STRETCH, Flow, column, row, scrolled
from narrator_desk.ui.kit.painting import CENTRE, draw_text
from narrator_desk.ui.kit.theme import DARK, TextStyle, px
from narrator_desk.ui.kit.timers import single_shot

_SWITCHES = {
    "order": "Turn order",
    "rolls": "Rolls",
    "character_tokens": "Player tokens",
    "motion": "Motion",
}
_MOST_LISTED = 8
_LAG_MS = 120
_WORDS = {"closed": "The player screen is closed", "blank": "Blank: players see nothing"}


class PlayersPane(Pane):
    shows = (*Pane.shows, BattleMap, Fog, TypedHandout)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._remote = remote = desk.players
        self.preview, self.handouts = Thumbnail(remote), HandoutForm(desk)
        self._open = Button("", remote.toggle)
        self._blank = Button("Blank", remote.toggle_blank, hint="Show nothing (F8)")
        self._freeze = Button("Freeze", remote.toggle_frozen, hint="Hold the picture (F9)")
        self._back = Button("Back to the game", partial(remote.show, None), "primary")
        self._turner = PageTurner(remote.turn_page)
        self._secrets = hint()
        self._tokenless = Button("Play without tokens", partial(desk.run, "without tokens"))
        self._privacy = Segments(Privacy, "segment")
        self._privacy.edited.connect(remote.set_privacy)
        where = MenuButton("Monitor ▾", partial(monitor_menu_items, remote))
        page = column(
            self.preview,
            Flow(self._open, self._blank, self._freeze, where, gap=4),
            row(STRETCH, self._turner, STRETCH),
            self._back,
            self._secrets,
            self._tokenless,
            section("Rolls", row(self._privacy, STRETCH)),
            section("Handout", self.handouts),
            section("Showing", self._choices()),
            section("Camera", self._camera()),
            STRETCH,
            gap=8,
            margin=10,
        )
        self.setLayout(column(scrolled(page)))
        remote.changed.connect(self.refresh)

    def follow_narrator(self) -> None:
        pass

    def refresh(self) -> None:
        remote = self._remote
        state, live_screen = remote.state, remote.live_screen
        self.captioned.emit(remote.status())
        self._open.set_text("Close" if live_screen else "Open", "The player screen (F7)")
        for button, on in (self._blank, state.blank), (self._freeze, state.frozen):
            button.setEnabled(bool(live_screen))
            button.set_checked(on and bool(live_screen))
        self._back.setVisible(bool(live_screen and state.card))
        self._turner.display(*live_screen.pages if live_screen else (0, 1))
        self.handouts.refresh()
        self._secrets.set_or_hide("\n".join(self._hidden_summary()))
        self._tokenless.setVisible(awaits_tokens(self.desk.documents))
        self._privacy.display(self.desk.session.privacy)
        self._map.display(state.map if self.desk.documents.find(state.map, BattleMap) else "")
        self._eyes.display(tuple(id for id in self._viewers().values() if id in state.eyes))
        if not state.eyes:
            self._eyes.setText("The whole party ▾")
        for field, flag in self._switches.items():
            flag.display(getattr(state, field))
        self._overview.set_checked(state.overview)
        self._miniatures.display(state.miniatures)
        self.diagonal.setEnabled(bool(live_screen))
        self.diagonal.display(live_screen and remote.monitors.diagonal(live_screen.monitor))
        self._tile.display(remote.monitors.tile)

    def begin_naming(self) -> None:
        self.handouts.title.setFocus()

    def _choices(self) -> QLayout:
        update = self._remote.update
        maps = partial(self.desk.documents.all, BattleMap)
        self._map = Choice(lambda: {"Where the party is": "", **choice_labels(by_name(maps()))})
        self._map.edited.connect(lambda id: update(map=id or None))
        self._eyes = MultiChoice(self._viewers)
        self._eyes.edited.connect(lambda ids: update(eyes=frozenset(ids)))
        self._switches = {field: Checkbox(label) for field, label in _SWITCHES.items()}
        for field, flag in self._switches.items():
            flag.edited.connect(lambda on, field=field: update(**{field: on}))
        whose = row((labelled("Map", self._map), 1), (labelled("Whose sight", self._eyes), 1))
        return column(whose, Flow(*self._switches.values()))

    def _camera(self) -> QLayout:
        remote = self._remote
        self._overview = Button("Overview", remote.toggle_overview, hint="All that they know")
        frame = partial(self.desk.run, "use FrameTool")
        buttons = Flow(
            Button("Frame", frame, hint="Drag their camera on your map"),
            Button("Follow", remote.follow_party, hint="Let their camera follow the party"),
            self._overview,
            Button("Rotate", remote.rotate, hint="Turn their map by a quarter"),
            gap=4,
        )
        self._miniatures = Checkbox("Real miniatures", "Draw tiles at their true size")
        self._miniatures.edited.connect(lambda _: toggle_miniatures(self.desk))
        self.diagonal = ParsedText(read_diagonal, lambda n: f"{n:g}" if n else "", "inches")
        self.diagonal.edited.connect(remote.set_diagonal)
        self._tile = Choice(tuple(TILES))
        self._tile.edited.connect(remote.set_tile)
        sizes = row((labelled("TV diagonal", self.diagonal), 1), (labelled("Tile", self._tile), 1))
        return column(buttons, self._miniatures, sizes)

    def _viewers(self) -> dict[str, Id]:
        return distinct_names(party(self.desk.documents))

    def _hidden_summary(self) -> Iterator[str]:
        """Whom the players do not see, and whom they know by another name or number."""
        documents = self.desk.documents
        fight = current_encounter(documents)
        visible = public_creatures(documents, self._remote.state.eyes)
        names = {id: creature.name for id, creature in visible.items()}
        roster = [documents.get(id, Creature) for id in fight.fighting()] if fight else []
        unseen = [each.name for each in roster if each.id not in names]
        others = [f"{e.name} as {names[e.id]}" for e in roster if names.get(e.id, e.name) != e.name]
        waiting = [each.name for each in places.waiting_nearby(documents)]
        lists = {"Not shown": unseen, "Waiting, and not shown": waiting, "They know": others}
        for heading, found in lists.items():
            if found:
                yield f"{heading}: {short_list(found, _MOST_LISTED)}."
        if awaits_tokens(documents):
            yield "Enemies show once they are on the map and in sight."


class Thumbnail(QWidget):
    """It shrinks the very image that the players have, a moment after the desk is drawn."""

    def __init__(self, remote: PlayerScreenControl) -> None:
        super().__init__()
        self._remote = remote
        self.image = QImage()
        self._lag = single_shot(self, self._shrink)
        self.setAccessibleName("Preview of the player screen")
        # A height that followed the width would toggle the pane's scroll bar without end.
        self.setFixedHeight(px(190))
        remote.redrawn.connect(self._shrink_soon)
        remote.changed.connect(self._shrink_soon)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(DARK.field))
            place = QRect(self.rect().topLeft(), self.image.deviceIndependentSize().toSize())
            place.moveCenter(self.rect().center())
            painter.drawImage(place.topLeft(), self.image)
            words = _WORDS.get(self._remote.status(), "")
            draw_text(painter, self.rect(), words, TextStyle.BODY, DARK.dim, CENTRE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._shrink_soon()

    def showEvent(self, event: QShowEvent) -> None:
        self._shrink_soon()

    def _shrink_soon(self) -> None:
        if not self._lag.isActive():
            self._lag.start(_LAG_MS)

    def _shrink(self) -> None:
        live_screen, ratio = self._remote.live_screen, self.devicePixelRatioF()
        self.image = QImage()
        if live_screen and self.isVisible():
            fit = Qt.AspectRatioMode.KeepAspectRatio
            smooth = Qt.TransformationMode.SmoothTransformation
            self.image = live_screen.image.scaled(self.size() * ratio, fit, smooth)
            self.image.setDevicePixelRatio(ratio)
        self.update()
