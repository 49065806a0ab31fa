"""The link from a form to the campaign."""

from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit

from narrator_desk.campaign import library
from narrator_desk.model.documents import Document
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.widgets.form import Form


def saving(desk: Desk, form: Form) -> Form:
    """Have a form's edits saved as they are made. A run of typing in one field is one step."""

    def save(document: Document) -> None:
        field = QApplication.focusWidget()
        typing = isinstance(field, QLineEdit | QPlainTextEdit | QAbstractSpinBox)
        run = (document.id, id(field), _differences(form.value, document)) if typing else None
        desk.do(f"Edit {form.value.name}", lambda draft: library.save(draft, document), run=run)

    form.edited.connect(save)
    return form


def _differences(old: Document, new: Document) -> tuple[str, ...]:
    return tuple(name for name in new.__struct_fields__ if getattr(old, name) != getattr(new, name))
