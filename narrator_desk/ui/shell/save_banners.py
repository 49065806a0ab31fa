"""What the narrator is told about the campaign's files, without stopping play."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject

from narrator_desk.model.wording import short_list, shortened
from narrator_desk.refusal import Refusal
from narrator_desk.store.backup_archive import Backup
from narrator_desk.store.rescues_and_conflicts import ConflictedCopy
from narrator_desk.store.saver import SaveKind
from narrator_desk.ui.core.desk import BannerButton, Desk

Callback = Callable[[], object]
Buttons = Sequence[BannerButton]
_MOST_NAMED = 3
_MOST_NEWS, _LONGEST_NEWS = 6, 300
_MAY_ARRIVE = " If this folder is synced, files may still be arriving. You can play on."


class SaveBanners(QObject):
    """Keeps a banner up for each thing that is amiss. One that is dismissed stays down."""

    def __init__(self, desk: Desk, reload: Callback, move_elsewhere: Callback) -> None:
        super().__init__(desk.window)
        self._desk, self._store, self._post = desk, desk.store, desk.post
        self._reload, self._move_elsewhere = reload, move_elsewhere
        self._shown: dict[str, str] = {}
        self._offer: Backup | None = None
        desk.save_state_changed.connect(self.refresh)
        self.refresh()
        self._show_news()

    def refresh(self) -> None:
        store = self._store
        self._show_saving()
        self._show_offer(None if store.state.replaced else next(iter(store.offers), None))
        self._show_findings()
        trouble = "" if store.state.kind is SaveKind.FAILING else store.backup_error
        again = "Try again", lambda: self._desk.say(store.back_up_now("On request"))
        self._show("backup", trouble, [again, self._dismissal("backup")])

    def _show_saving(self) -> None:
        state = self._store.state
        if state.kind is SaveKind.OUTDATED:
            self._show("saving", state.message, [("Reload", self._reload)])
        elif state.kind in (SaveKind.RESCUED, SaveKind.FAILING):
            other = [("Open the other version", self._reload)] if state.replaced else []
            elsewhere = "Save somewhere else…", self._move_elsewhere
            self._show("saving", state.message, [*other, elsewhere], state.kind is SaveKind.FAILING)
        else:
            self._show("saving", "", ())

    def _show_offer(self, offer: Backup | None) -> None:
        if offer == self._offer:
            return
        self._offer = offer
        if not offer:
            self._post("rescue", "")
            return
        if isinstance(offer, ConflictedCopy):
            found = f"There is a second version of this campaign, in “{offer.label.name}”"
        else:
            found = "This computer has work that did not reach this campaign"
        last = f" Last in it: {offer.last}." if offer.last else ""
        if difference := self._store.difference(offer):
            difference = f" Restoring it {difference}."
        message = (
            f"{found}, from {offer.time:%A %d %B, %H:%M}.{last}{difference} "
            "Whichever you choose, the other stays among the backups."
        )
        buttons = (
            ("Restore it", partial(self._attempt, partial(self._desk.restore, offer))),
            ("Leave it", partial(self._attempt, partial(self._store.dismiss, offer))),
        )
        self._post("rescue", message, buttons)

    def _show_findings(self) -> None:
        findings = self._store.findings
        mended = short_list(findings.mended, _MOST_NAMED)
        message = f"Mended from a backup: {mended}." if mended else ""
        self._show("mended", message, [self._dismissal("mended")])
        if findings.missing:
            missing = short_list(findings.missing, _MOST_NAMED)
            message = f"Missing or damaged, and in no backup: {missing}."
            if self._store.is_from_elsewhere:
                message += _MAY_ARRIVE
            wait = "Do without", partial(self._attempt, self._store.waive_missing)
            self._show("missing", message, [wait])
        elif findings.arrived and not self._store.state.replaced:
            message = "The missing files have arrived. Reload to see them."
            self._show("missing", message, [("Reload", self._reload), self._dismissal("missing")])
        else:
            self._show("missing", "", ())

    def _show_news(self) -> None:
        news, self._store.news = self._store.news, []
        told = "Traits and spells now follow the desk’s own rules. The log has all of this."
        lines = (shortened(each, _LONGEST_NEWS) for each in news[:_MOST_NEWS])
        self._show("news", "\n".join((told, *lines)) if news else "", [self._dismissal("news")])

    def _dismissal(self, topic: str) -> BannerButton:
        return "Dismiss", partial(self._post, topic, "", ())

    def _attempt(self, action: Callback) -> None:
        try:
            action()
        except Refusal as refusal:
            self._desk.say(str(refusal))

    def _show(self, topic: str, message: str, buttons: Buttons, urgent: bool = False) -> None:
        if self._shown.get(topic, "") != message:
            self._shown[topic] = message
            self._post(topic, message, buttons, urgent)
