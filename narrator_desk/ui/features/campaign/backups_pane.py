"""The campaign as it was at earlier times."""

from collections.abc import Sequence

from narrator_desk.model.name_search import name_key
from narrator_desk.refusal import Refusal
from narrator_desk.store.backup_archive import Backup
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.backup_list import backup_list, backup_rows, likeliest, time_of
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Text
from narrator_desk.ui.kit.labels import hint
from narrator_desk.ui.kit.layout import STRETCH, column, row


class BackupsPane(Pane):
    shows = ()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._backups: Sequence[Backup] = ()
        self.search = Text("Search the backups")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._filter)
        self.list = backup_list(())
        self.list.taken.connect(self._restore)
        self.restore = Button("Restore", self._restore, "primary")
        about = hint(
            "The desk backs up on opening, every ten minutes of change, and before an import or a "
            "restore. Restoring takes the log back too, and is a step that Undo takes back."
        )
        foot = row(Button("Back up now", self._back_up), STRETCH, self.restore)
        self.setLayout(column(about, self.search, (self.list, 1), foot, margin=10))

    def refresh(self) -> None:
        self.desk.store.flush()
        self._backups = self.desk.store.backups()
        self._filter()

    def follow_narrator(self) -> None:
        pass

    def _filter(self) -> None:
        """Newest first, and no near matches: the selected row is one click from restored."""
        words = name_key(self.search.text()).split()
        rows = backup_rows(self._backups)
        self.list.display([r for r in rows if all(w in name_key(f"{r[0]} {r[1]}") for w in words)])
        self.list.setCurrentRow(likeliest([backup for *_, backup in self.list.rows]))
        self.restore.setEnabled(bool(self.list.rows))

    def follow_view(self, in_view: bool) -> None:
        if in_view:
            self.refresh()

    def _back_up(self) -> None:
        self.desk.say(self.desk.store.back_up_now("On request"))
        self.search.clear()
        self.refresh()

    def _restore(self) -> None:
        if backup := self.list.current():
            try:
                self.desk.restore(backup)
            except Refusal as refusal:
                self.desk.say(str(refusal))
            else:
                blank = " The player screen is blank until you press F8."
                note = blank if self.desk.players.live_screen else ""
                self.desk.say(f"Restored the backup of {time_of(backup)}.{note}")
            self.refresh()
