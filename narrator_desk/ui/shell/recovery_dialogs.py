"""Getting at a campaign that is damaged, gone, or still arriving from another computer."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QWidget

from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.store import recovery
from narrator_desk.store.contents import Damaged
from narrator_desk.store.folder import Incomplete, MapMissing
from narrator_desk.store.recovery import BackedUpCampaign, is_arriving
from narrator_desk.ui.core.widgets.backup_list import backup_list, backup_rows, likeliest
from narrator_desk.ui.kit import dialogs
from narrator_desk.ui.kit.item_list import ItemList
from narrator_desk.ui.kit.labels import hint
from narrator_desk.ui.kit.layout import column, row
from narrator_desk.ui.kit.theme import px

_LOOK_EVERY_MS = 1000
Retry = tuple[Path, bool]
"""The folder that is worth opening again, and whether without its missing maps."""


def offer_recovery(parent: QWidget | None, folder: Path, trouble: Refusal) -> Retry | None:
    if isinstance(trouble, Incomplete):
        return _wait_for_files(parent, folder, trouble)
    if isinstance(trouble, Damaged):
        return (folder, False) if mend(parent, folder, str(trouble)) else None
    for campaign in recovery.list_campaigns():
        if campaign.folder == folder.resolve():
            return (restored, False) if (restored := bring_back(parent, campaign)) else None
    raise trouble


def mend(parent: QWidget | None, folder: Path, trouble: str) -> bool:
    """Offer the backups of a damaged campaign, and say whether one is now in its place."""
    if not (made := recovery.backups_of(folder)):
        dialogs.choose(parent, f"{trouble} This computer has no backup of it.", (), "OK")
        return False
    message = f"{trouble} Restoring a backup sets the present version aside, and deletes nothing."
    while True:
        backups = backup_list(made)
        backups.setCurrentRow(likeliest(made))
        backups.setMinimumSize(px(640), px(230))
        if not dialogs.choose(parent, message, ("Restore",), "Cancel", backups):
            return False
        backup = backups.current() or made[0]
        try:
            recovery.recover(folder, backup)
        except Refusal as refusal:
            message, made = str(refusal), [each for each in made if each != backup]
            if not made:
                raise
        else:
            return True


def _wait_for_files(parent: QWidget | None, folder: Path, trouble: Incomplete) -> Retry | None:
    message = (
        f"{trouble}\n\nIf {folder.name} is synced, as by Dropbox, OneDrive or iCloud, files may "
        "still be arriving. It opens by itself as soon as they are here."
    )
    again, without, backup = "Try again", "Open without it", "Use a backup…"
    choices = [again]
    if isinstance(trouble, MapMissing):
        message += " If you open it now, what is missing takes its place when it comes."
        choices.append(without)
    if recovery.backups_of(folder):
        choices.append(backup)
    choice = dialogs.choose(parent, message, choices, "Cancel", _watcher(folder))
    if choice == backup and is_arriving(folder):
        mended = mend(parent, folder, "If the files arrive later, their version is offered too.")
        return (folder, False) if mended else None
    return (folder, choice == without) if choice else None


def _watcher(folder: Path) -> QWidget:
    """Unseen, it presses its dialog's first button once the files are there."""
    watcher = QWidget()
    watcher.hide()

    def look() -> None:
        if isinstance(dialog := watcher.window(), QDialog) and not is_arriving(folder):
            dialog.done(1)

    timer = QTimer(watcher)
    timer.timeout.connect(look)
    timer.start(_LOOK_EVERY_MS)
    return watcher


def bring_back(parent: QWidget | None, first: BackedUpCampaign | None = None) -> Path | None:
    """Offer every backup on this computer. Returns the folder that the chosen one is put in."""
    if not (campaigns := recovery.list_campaigns()):
        raise Refusal("This computer has no backups yet.")
    message = "Choose a campaign, and a time to go back to."
    if first and first.is_gone:
        message = (
            f"{first.name} is no longer in {first.folder}. If you have only moved it, press Cancel "
            "and open it where it is now."
        )
    picker = _Picker(campaigns, first)
    if not dialogs.choose(parent, message, ("Bring it back",), "Cancel", picker):
        return None
    campaign, backup = picker.campaigns.current(), picker.backups.current()
    if not (campaign and backup):
        return None
    return (recovery.bring_back if campaign.is_gone else recovery.copy_of)(campaign, backup)


def whereabouts(campaign: BackedUpCampaign) -> str:
    if campaign.is_gone:
        return f"Its folder is gone · backed up {campaign.newest.time:%d %b %Y}"
    return f"{campaign.newest.time:%d %b %Y} · {Path(*campaign.folder.parts[-2:])}"


class _Picker(QWidget):
    def __init__(self, campaigns: list[BackedUpCampaign], first: BackedUpCampaign | None) -> None:
        super().__init__()
        self.campaigns: ItemList[BackedUpCampaign] = ItemList("Campaigns")
        self.campaigns.display([(each.name, whereabouts(each), each) for each in campaigns])
        self.backups = backup_list(())
        self._outcome = hint()
        self.setLayout(column((row((self.campaigns, 1), (self.backups, 2)), 1), self._outcome))
        self.setMinimumSize(px(960), px(340))
        self.campaigns.currentRowChanged.connect(self._show_backups)
        self.campaigns.setCurrentRow(campaigns.index(first) if first in campaigns else 0)

    def _show_backups(self) -> None:
        if campaign := self.campaigns.current():
            made = campaign.backups()
            self.backups.display(backup_rows(made))
            self.backups.setCurrentRow(likeliest(made))
            outcome = "The one you choose opens as a copy, and the campaign stays as it is."
            if campaign.is_gone:
                outcome = "The campaign comes back as it was then, with all its backups."
            count = pluralised(len(made), "backup")
            self._outcome.setText(f"{count} of {campaign.folder}. {outcome}")
