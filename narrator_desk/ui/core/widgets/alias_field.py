"""The name that players know someone by, and the button that shows them the true one."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.players import aliases
from narrator_desk.model.draft import Draft
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Text
from narrator_desk.ui.kit.labels import caption, tooltip
from narrator_desk.ui.kit.layout import row
from narrator_desk.ui.kit.theme import px


class AliasField(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._caption, self._alias = caption(), Text()
        self._alias.setAccessibleName(aliases.KNOWN_AS)
        self._alias.setMinimumWidth(px(130))
        self._alias.edited.connect(self._on_typed)
        self._switch = Button("", self._reveal_or_hide)
        self.setLayout(row(self._caption, (self._alias, 1), self._switch))

    def display(self, someone: aliases.Someone) -> None:
        self._someone, documents = someone, self._desk.documents
        inherited = aliases.given_alias(documents, replace(someone, alias=""))
        given, in_use = someone.alias.strip() or inherited, aliases.alias_of(documents, someone)
        revealed = given and not in_use
        self._caption.setText("Revealed. Was known as" if revealed else aliases.KNOWN_AS)
        self._alias.display(someone.alias)
        self._alias.setPlaceholderText(inherited or "The true name")
        self._alias.setToolTip(tooltip(inherited and f"Its statblock’s alias is {inherited}."))
        self._switch.set_text(aliases.REVEAL if in_use else aliases.HIDE)
        self._switch.setVisible(bool(given))

    def _on_typed(self, alias: str) -> None:
        self._desk.deferred.when_typed(partial(self._set_alias, self._someone, alias.strip()))

    def _set_alias(self, someone: aliases.Someone, alias: str) -> None:
        def give(draft: Draft) -> None:
            # A statblock that came with the desk joins the campaign when it is first changed.
            document_edits.save(draft, document_edits.latest_version(draft, someone))
            aliases.set_alias(draft, someone.id, alias)

        if alias != someone.alias:
            self._desk.do(f"Alias for {someone.name}", give)
        self.display(self._someone)  # An alias that was rubbed out has come back.

    def _reveal_or_hide(self) -> None:
        desk = self._desk
        desk.typing_ended.emit()
        someone = self._someone
        in_use = aliases.alias_of(desk.documents, someone)
        edit = partial(aliases.reveal_name if in_use else aliases.hide_name, ids=[someone.id])
        desk.offer(f"{self._switch.text()}: {someone.name}", edit)
