"""What a new campaign is asked for: a name, a game, and the party as rows or as sheets."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from narrator_desk.campaign import document_edits
from narrator_desk.exchange.file_reading import storable_name
from narrator_desk.exchange.import_characters import edition_of_sheets
from narrator_desk.model.draft import Draft
from narrator_desk.resource_paths import resource
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.rules.system import RuleSystem
from narrator_desk.store import paths
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.change_edition import EditionFields
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Segments, Text
from narrator_desk.ui.kit.form import labelled
from narrator_desk.ui.kit.labels import ElidedLabel, Label, hint
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row, scrolled
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.kit.unsent_text import UnsentText, set_scope
from narrator_desk.ui.shell.first_run.drop_dialog import DropDialog
from narrator_desk.ui.shell.first_run.party_rows import PartyRows


class NewCampaign(DropDialog):
    """Its result is `CREATE`, `SAMPLE`, or 0 if it was cancelled."""

    CREATE, SAMPLE = 1, 2

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, "New campaign")
        self.system = next(iter(SYSTEMS.values()))
        self.files: list[Path] = []
        self.unsent = UnsentText(self, paths.data_folder() / "new-campaign.json")
        self._name = Text("My campaign")
        set_scope(self._name, "campaign")
        # A field would take a dropped file for text, and write its path.
        self._name.setAcceptDrops(False)
        self._game = Segments({system.name: key for key, system in SYSTEMS.items()})
        self._editions = EditionFields()
        self._is_edition_chosen = False
        self._rows = PartyRows(self.system)
        self._party = column(self._rows, STRETCH, margin=8)
        self._list = scrolled(self._party)
        self._how, self._sheets = hint(), Button("Choose sheets…", self._browse)
        self._taken = ElidedLabel("", TextStyle.SMALL, "accent")
        self._forget = Button("Leave them out", lambda: self._set_files([]), "flat")
        self._steps = Label(wrap=True)
        self._steps.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        why = hint("Every trait, spell and item is here already. This adds the author’s wording.")
        heading = Label("The author’s text, if you want it", TextStyle.STRONG)
        self._catalogues = framed(column(heading, why, self._steps, gap=4, margin=10), "box")
        self._assemble()
        self._game.edited.connect(self._set_game)
        self._editions.edition.edited.connect(self._keep_edition)
        self.dropped.connect(self._add_files)
        self._set_game(self.system.key)
        self._set_files([])
        self._name.setFocus()

    @property
    def name(self) -> str:
        return self._name.text().strip() or self._name.placeholderText()

    @property
    def edition(self) -> tuple[str, bool]:
        """Its key, and whether it is a One Shot."""
        fields = self._editions
        return (fields.key, fields.one_shot.isChecked()) if self.system.editions else ("", False)

    def bring_party(self, desk: Desk) -> None:
        """Add the characters that were typed, and show the files' preview."""
        party = list(self._rows.characters(desk.documents))

        def add(draft: Draft) -> None:
            for character in party:
                document_edits.save(draft, character)

        self.unsent.clear()
        if party:
            desk.do("Add the party", add)
            desk.show_pane("party")
        if self.files:
            desk.run("import files", self.files)

    def done(self, result: int) -> None:
        """What was typed is here again next time, unless a campaign has been made of it."""
        self.unsent.flush()
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.done(self.CREATE)
        else:
            super().keyPressEvent(event)

    def _assemble(self) -> None:
        self._party.addWidget(self._catalogues)
        self._list.setMinimumHeight(px(76))
        sheets = row(self._sheets, (self._taken, 1), self._forget)
        party = column(Label("The party", TextStyle.STRONG), self._how, (self._list, 1), sheets)
        sample = Button("Open its sample instead", partial(self.done, self.SAMPLE), "flat")
        create = Button("Create", partial(self.done, self.CREATE), "primary")
        buttons = row(sample, STRETCH, create, Button("Cancel", self.reject))
        top = row((labelled("Name", self._name), 1), labelled("Game", self._game), gap=12)
        self.setLayout(column(top, self._editions, (party, 1), buttons, gap=14, margin=16))
        self.resize(px(600), min(px(560), self.screen().availableSize().height() - px(40)))

    def _set_game(self, key: str) -> None:
        self.system = SYSTEMS[key]
        self._game.display(key)
        self._editions.setVisible(bool(self.system.editions))
        self._propose_edition()
        asked = (
            f"name, {self.system.party.kind_word.lower()} and level"
            if self.system.party
            else "name"
        )
        dropping = ", or drop the players’ sheets here" if self.system.sheets else ""
        self._how.setText(f"Give each character’s {asked}{dropping}.")
        self._sheets.setVisible(bool(self.system.sheets))
        self._catalogues.setVisible(bool(self.system.catalogues))
        self._steps.setText(_catalogue_steps(self.system) if self.system.catalogues else "")

    def _keep_edition(self) -> None:
        self._is_edition_chosen = True
        self._propose_edition()

    def _propose_edition(self) -> None:
        """That of the sheets or else the latest, until the narrator has chosen."""
        if (editions := self.system.editions) and not self._is_edition_chosen:
            *_, latest = editions.labels
            self._editions.offer(editions, edition_of_sheets(self.system, self.files) or latest)
        self._rows.offer(self.system, self.edition[0])

    def _browse(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, "Choose the players’ sheets")
        self._add_files([Path(name) for name in names])

    def _add_files(self, files: Sequence[Path]) -> None:
        self._set_files(list(dict.fromkeys([*self.files, *files])))

    def _set_files(self, files: list[Path]) -> None:
        self.files = files
        names = ", ".join(storable_name(file.name) for file in files)
        self._taken.setText(f"{len(files)} to import: {names}" if files else "")
        self._forget.setVisible(bool(files))
        self._propose_edition()


def _catalogue_steps(system: RuleSystem) -> str:
    steps = resource("catalogues", f"{system.key}.txt").read_text(encoding="utf-8").splitlines()
    return "\n".join(f"{number}.  {step}" for number, step in enumerate(steps, start=1))
