"""The tool that is in hand during play."""

from PySide6.QtCore import Qt

from narrator_desk.ui.map.tool import Mode, Tool


class Select(Tool):
    name, modes, key = "Select", (Mode.SELECT,), "V"
    cursor = Qt.CursorShape.ArrowCursor
