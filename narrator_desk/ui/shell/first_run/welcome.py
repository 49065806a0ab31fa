"""The ways to begin, shown for as long as no campaign is open."""

from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QLabel, QLayout

from narrator_desk.exchange import new_campaigns
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.refusal import Refusal
from narrator_desk.resource_paths import resource
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.rules.system import RuleSystem
from narrator_desk.store.folder import campaign_folder_of
from narrator_desk.store.recovery import BackedUpCampaign, list_campaigns
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.item_list import ItemList
from narrator_desk.ui.kit.labels import Label, caption
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.shell import help_menu
from narrator_desk.ui.shell.first_run.drop_dialog import DropDialog
from narrator_desk.ui.shell.recovery_dialogs import whereabouts


class CampaignOpener(Protocol):
    settings: Settings

    def new(self) -> None: ...
    def create(self, system: RuleSystem, name: str | None) -> None: ...
    def open(self, path: Path) -> None: ...
    def browse(self) -> None: ...
    def browse_file(self) -> None: ...
    def bring_back(self, first: BackedUpCampaign | None = None) -> None: ...


class Welcome(DropDialog):
    def __init__(self, opener: CampaignOpener) -> None:
        super().__init__(None, "Welcome to Narrator Desk")
        self._opener = opener
        self.dropped.connect(lambda paths: opener.open(paths[0]))
        self.campaigns: ItemList[BackedUpCampaign | Path] = ItemList("Your campaigns")
        self.campaigns.display(_campaign_rows(opener.settings.recent))
        still_kept = "Take it off this list. Bring back a campaign still has its backups"
        self._forget_button = Button("Forget", self._forget, hint=still_kept)
        games = filter(new_campaigns.has_sample, SYSTEMS.values())
        known = self.campaigns.rows
        samples = [self._sample(game, first=not (n or known)) for n, game in enumerate(games)]
        manual = Button("Manual", partial(help_menu.manual, self), "flat")
        own = caption("Or begin your own campaign, or open one that you have")
        promise = caption("Everything is saved as you go, and nothing goes online.")
        whole = column(
            _header(),
            *self._known_campaigns(),
            column(caption("Try a sample, with a fight ready to play"), row(*samples, gap=12)),
            column(own, self._own_games()),
            row(promise, STRETCH, manual),
            gap=22,
            margin=28,
        )
        whole.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(whole)
        (self.campaigns if self.campaigns.rows else samples[0]).setFocus()

    def _sample(self, system: RuleSystem, first: bool) -> QFrame:
        begin = partial(self._opener.create, system, None)
        button = Button(f"Open the {system.name} sample", begin, "primary" if first else "plain")
        name = DocumentIndex(new_campaigns.sample(system)).campaign.name
        title = Label(name, TextStyle.TITLE, wrap=True)
        words = column(Label(system.name, TextStyle.SMALL, "accent"), title, gap=2)
        card = framed(column(words, STRETCH, button, gap=18, margin=16), "box")
        card.setFixedWidth(px(280))
        card.setFocusProxy(button)
        return card

    def _own_games(self) -> QLayout:
        opener, one_file = self._opener, "A campaign saved as one .narrator file"
        folder = Button("Open a folder…", opener.browse, hint="A campaign on this computer")
        file = Button("Open a file…", opener.browse_file, hint=one_file)
        return row(Button("New campaign…", opener.new), folder, file, gap=12)

    def _known_campaigns(self) -> list[QLayout]:
        campaigns = self.campaigns
        if not campaigns.rows:
            return []
        campaigns.currentRowChanged.connect(self._on_selected)
        campaigns.setCurrentRow(0)
        most = 3.5 if self.screen().availableSize().height() > px(660) else 1.5
        rows = min(len(campaigns.rows), most)
        campaigns.setFixedHeight(round(campaigns.row_height() * rows) + px(6))
        campaigns.taken.connect(self._open)
        backups = Button("Backups…", self._show_backups)
        open = Button("Open", self._open, "primary")
        buttons = row(caption("Your campaigns"), STRETCH, self._forget_button, backups, open)
        return [column(buttons, campaigns)]

    def _open(self) -> None:
        match self.campaigns.current():
            case BackedUpCampaign(is_gone=True):
                self._show_backups()
            case BackedUpCampaign(folder=folder) | (Path() as folder):
                self._opener.open(folder)

    def _on_selected(self) -> None:
        chosen = self.campaigns.current()
        self._forget_button.setEnabled(isinstance(chosen, BackedUpCampaign) and chosen.is_gone)

    def _forget(self) -> None:
        if isinstance(chosen := self.campaigns.current(), BackedUpCampaign):
            if not campaign_folder_of(chosen.folder):
                self._opener.settings.forget(chosen.folder)
            chosen.forget()
            self.campaigns.display(_campaign_rows(self._opener.settings.recent))
            self.campaigns.setCurrentRow(0)
            self._on_selected()

    def _show_backups(self) -> None:
        chosen = self.campaigns.current()
        self._opener.bring_back(chosen if isinstance(chosen, BackedUpCampaign) else None)


def _campaign_rows(recent: list[Path]) -> list[tuple[str, str, BackedUpCampaign | Path]]:
    """Every campaign that has a backup, and any other that was in use lately."""
    try:
        campaigns = list_campaigns()
    except Refusal:
        campaigns = []
    folders = {each.folder for each in campaigns}
    others = [each for each in recent if each not in folders and campaign_folder_of(each)]
    return [
        *((each.name, str(each), each) for each in others),
        *((each.name, whereabouts(each), each) for each in campaigns if not each.is_forgotten),
    ]


def _header() -> QLayout:
    icon = QLabel()
    icon.setPixmap(QIcon(str(resource("icon.svg"))).pixmap(QSize(px(64), px(64))))
    words = Label("The fight, the map and your notes, on one desk.", ink="dim")
    names = column(STRETCH, Label("Narrator Desk", TextStyle.FIGURE), words, STRETCH, gap=2)
    return row(icon, (names, 1), gap=16)
