"""The link from a form to the campaign."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.players.visible_creatures import shown
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.encounters import current_encounter
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.deferred_save import typed_into
from narrator_desk.ui.kit.form import Form


def autosave(desk: Desk, form: Form) -> Form:
    """Have a form's edits saved as they are made. A run of typing in one field is one step."""

    def save(document: Document) -> None:
        field, changes = QApplication.focusWidget(), _changes(form.value, document)
        typing = isinstance(field, QLineEdit | QPlainTextEdit | QAbstractSpinBox)
        run = (document.id, id(field), *changes) if typing else None

        def edit(draft: Draft) -> None:
            # Only what it changed, since a field that was waiting may have been saved first.
            latest = document_edits.latest_version(draft, document)
            document_edits.save(draft, replace(latest, **changes))

        do = partial(desk.do, f"Edit {form.value.name}", edit, run=run)
        if desk.deferred.is_waiting() or (
            typed_into() and _players_would_see(desk, form.value, document)
        ):
            desk.deferred.when_typed(do)
        else:
            do()

    form.edited.connect(save)
    return form


def _changes(old: Document, new: Document) -> dict[str, object]:
    values = ((name, getattr(new, name)) for name in new.__struct_fields__)
    return {name: value for name, value in values if value != getattr(old, name)}


def _players_would_see(desk: Desk, old: Document, new: Document) -> bool:
    """Of what can be typed, their screen has a creature's name, its size and its Health."""
    documents, watching = desk.documents, desk.players.live_screen
    if not (isinstance(old, Creature) and isinstance(new, Creature)):
        return False
    named = new.name != old.name
    if not ((watching or (named and current_encounter(documents))) and new.id in shown(documents)):
        return False
    (draft := scratch(documents)).put(new)
    after = new.footprint, desk.system.creatures.vitals(draft, new.id)
    return named or after != (old.footprint, desk.vitals(new.id))
