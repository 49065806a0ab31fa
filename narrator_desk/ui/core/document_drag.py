"""Dragging a document from one pane to another."""

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDrag, QPixmap
from PySide6.QtWidgets import QWidget

from narrator_desk.model.documents import Document
from narrator_desk.ui.core import available_documents
from narrator_desk.ui.core.desk import Desk

_TYPE = "application/x-narrator-desk-document"


def start_drag(source: QWidget, document: Document, picture: QPixmap) -> None:
    drag, data = QDrag(source), QMimeData()
    data.setData(_TYPE, document.id.encode())
    drag.setMimeData(data)
    drag.setPixmap(picture)
    drag.exec(Qt.DropAction.CopyAction)


def dragged_document(desk: Desk, data: QMimeData) -> Document | None:
    if not data.hasFormat(_TYPE):
        return None
    id = bytes(data.data(_TYPE).data()).decode(errors="replace")
    return available_documents.lookup(desk)(id)
