"""Working the journal as a narrator would."""

from PySide6.QtCore import QMimeData
from PySide6.QtTest import QTest

from tests.ui.narrator import LEFT


def journal(narrator):
    return narrator.pane("Journal")


def new(narrator, kind, name):
    """Leaves the cursor in its text."""
    narrator.order(f"new {kind}")
    narrator.type(name)
    narrator.press("Return")


def write(narrator, text):
    for number, line in enumerate(text.split("\n")):
        narrator.press(*["Return"][:number])
        narrator.type(line)


def click_on(narrator, editor, words):
    cursor = editor.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    editor.setTextCursor(cursor)
    editor.ensureCursorVisible()
    QTest.mouseClick(editor.viewport(), LEFT, pos=editor.cursorRect(cursor).center())
    narrator.settle()


def text(narrator):
    return narrator.named("Rumours").text


def paste(narrator, **forms):
    data = QMimeData()
    for form, content in forms.items():
        getattr(data, f"set{form}")(content)
    journal(narrator).text.insertFromMimeData(data)
