"""The game's traits, spells and gear: those imported, the narrator's own, and the desk's."""

from functools import partial

from narrator_desk.model.creatures import Creature, characters
from narrator_desk.model.documents import Document, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import shortened
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.available_documents import entries
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.document_list import DocumentList
from narrator_desk.ui.kit.buttons import MenuButton
from narrator_desk.ui.kit.labels import hint
from narrator_desk.ui.kit.layout import column, row
from narrator_desk.ui.kit.popup_menus import MenuItem

_LONGEST_CARD = 300


class CataloguePane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        assert desk.system.catalogues
        self._catalogues = desk.system.catalogues
        self.shows = self._catalogues.kinds
        self._last: Id | None = None
        """The creature whose sheet was open before an entry took its place."""
        self.entries = DocumentList(desk, "Catalogue", self._about)
        self.entries.picked.connect(desk.open)
        self.entries.counted.connect(self.captioned)
        self.give = MenuButton("Give to ▾", self._recipients, "primary")
        self.entries.taken.connect(lambda _entry: self.give.click())
        new = MenuButton("New ▾", self._new_menu)
        self.card = hint()
        self.setLayout(column((self.entries, 1), self.card, row((self.give, 1), new), margin=8))

    def refresh(self) -> None:
        self.entries.display(entries(self.desk))
        self.follow_narrator()

    def follow_narrator(self) -> None:
        opened = self.desk.opened
        if isinstance(opened, Creature):
            self._last = opened.id
        self.entries.set_current(opened.id if opened else None)
        entry = self.entries.current()
        self.give.setEnabled(entry is not None)
        self.card.set_or_hide(self._what_it_does(entry) if entry else "")

    def _about(self, entry: Document) -> str:
        catalogues = self._catalogues
        return " · ".join(filter(None, (catalogues.runs(entry).label, catalogues.summary(entry))))

    def _what_it_does(self, entry: Document) -> str:
        worded = self._catalogues.in_words(self.desk.documents, entry)
        said = f"{self._catalogues.runs(entry)}.", worded, self._catalogues.remarks(entry)
        return shortened(" ".join(filter(None, said)), _LONGEST_CARD)

    def _recipients(self) -> list[MenuItem]:
        documents, entry = self.desk.documents, self.entries.current()
        near = (documents.find(id, Creature) for id in (self._last, *self.desk.subjects()))
        recipients = {each.id: each for each in (*near, *characters(documents)) if each}
        if not (entry and recipients):
            return [("Add a character, or open an NPC, first", lambda: None)]
        return [(each.name, partial(self._give, entry, each)) for each in recipients.values()]

    def _give(self, entry: Document, recipient: Creature) -> None:
        def give(draft: Draft) -> None:
            self._catalogues.give(draft, recipient.id, entry)

        draft = self.desk.do(f"Give {entry.name} to {recipient.name}", give)
        if draft and not draft.flags:
            self.desk.say(f"{recipient.name} has {entry.name}.")

    def _new_menu(self) -> list[MenuItem]:
        return [(sort, partial(self._make, sort)) for sort in self._catalogues.type_labels]

    def _make(self, sort: str) -> None:
        document_actions.make(self.desk, self._catalogues.new_entry(sort))
