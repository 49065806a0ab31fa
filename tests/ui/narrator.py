"""Works the real window as a narrator would: by clicks and keys, reading what is on screen."""

import time

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea, QWidget

from narrator_desk.ui.features.importing.dialog import ImportDialog
from narrator_desk.ui.kit.search_popup import SearchPopup

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Narrator:
    def __init__(self, shell):
        self.shell = shell

    @property
    def window(self):
        return self.shell.window

    @property
    def desk(self):
        return self.window.desk

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()

    def sit_down(self, width=1366, height=768):
        self.window.showNormal()
        self.window.resize(width, height)
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.window.workspaces.reset()
        self.desk.finished.emit()
        self.settle()

    def pane(self, title):
        pane = self.window.show_pane(self.dock(title).objectName())
        self.settle()
        return pane

    def dock(self, title):
        docks = self.window.workspaces.docks.values()
        return next(dock for dock in docks if dock.windowTitle() == title)

    def command(self, title):
        next(each for each in self.window.commands if each.title == title).run()

    def named(self, name):
        (document,) = (each for each in self.desk.documents if each.name == name)
        return document

    def press(self, *keys):
        """Keys such as `Space` or `Ctrl+Z`, sent the way the keyboard sends them."""
        for key in keys:
            chord = QKeySequence(key)[0]
            QTest.keyClick(self._focus(), chord.key(), chord.keyboardModifiers())
            self.settle()

    def type(self, text):
        window, suggested = QApplication.activeWindow(), False
        for letter in text:
            QTest.keyClicks(self._focus(), letter)
            suggested |= bool(QApplication.activePopupWidget())
        # With no window manager, nothing hands the keyboard back once suggestions have closed.
        if window and suggested and not QApplication.activePopupWidget():
            window.activateWindow()
        self.settle()

    def order(self, text):
        self.press("Ctrl+K")
        self.type(text)
        self.press("Return")

    def find(self, name, within=None):
        """The first control on screen with this name or text, or else one scrolled to `within`."""
        named = [
            widget
            for widget in (within or self.window).findChildren(QWidget)
            if name == widget.accessibleName()
            or (isinstance(widget, QAbstractButton) and name == widget.text())
        ]
        for widget in named:
            if not widget.visibleRegion().isEmpty():
                return widget
        for widget in named:
            if widget.isVisible() and within:
                for area in within.findChildren(QScrollArea):
                    area.ensureWidgetVisible(widget)
                return widget
        raise AssertionError(f"Nothing on screen is called {name!r}")

    def click(self, name, within=None):
        widget = self.find(name, within)
        QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        self.settle()

    def fill(self, name, text, within=None):
        field = self.find(name, within)
        if (popup := QApplication.activePopupWidget()) and popup.objectName() == "suggestions":
            popup.hide()
        field.activateWindow()
        field.setFocus()
        self.settle()
        self.press("Ctrl+A")
        self.type(str(text))

    def choose(self, name, option, within=None):
        box = self.find(name, within)
        box.showPopup()
        if isinstance(QApplication.activePopupWidget(), SearchPopup):
            self.pick_from_menu(option)
            return
        box.view().setCurrentIndex(box.model().index(box.findText(option), 0))
        assert box.findText(option) >= 0, option
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.window.activateWindow()
        self.settle()

    def pick_from_menu(self, text):
        menu = QApplication.activePopupWidget()
        if isinstance(menu, SearchPopup):
            (item,) = menu.list.findItems(text, Qt.MatchFlag.MatchExactly)
            menu.list.scrollToItem(item)
            middle = menu.list.visualItemRect(item).center()
            QTest.mouseClick(menu.list.viewport(), LEFT, pos=middle)
        else:
            (action,) = (action for action in menu.actions() if action.text() == text)
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.window.activateWindow()
        self.settle()

    def pick(self, word, *path, within=None):
        """Click a word, then go down through the menus that it opens."""
        self.click(word, within or self.pane("Sheet"))
        for text in path:
            menu = QApplication.activePopupWidget()
            if isinstance(menu, SearchPopup):
                self.pick_from_menu(text)
                continue
            (action,) = (e for e in menu.actions() if e.text().removesuffix("\t✓") == text)
            menu.setActiveAction(action)  # This opens it, if it is a menu.
            if QApplication.activePopupWidget() is menu:
                QTest.keyClick(menu, Qt.Key.Key_Return)
            self.settle()
        if not QApplication.activePopupWidget():
            self.window.activateWindow()
            self.settle()

    def drop(self, paths, onto=None):
        mime = QMimeData()
        mime.setUrls([QUrl.fromLocalFile(path) for path in paths])
        event = QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, mime, LEFT, PLAIN)
        (onto or self.window).dropEvent(event)

    def import_preview(self):
        """Once it has read its files, which it does in the background."""
        (preview,) = (e for e in self.window.findChildren(ImportDialog) if e.isVisible())
        deadline = time.monotonic() + 30
        while "Reading " in self.reads(preview) and time.monotonic() < deadline:
            QTest.qWait(10)
        return preview

    def row_middle(self, name, rows=None):
        rows = rows or self.pane("Turn order").list
        number = [row.creature.name for row in rows.rows].index(name)
        rows.scrollToItem(rows.item(number))
        return rows.visualItemRect(rows.item(number)).center()

    def select(self, name, modifier=PLAIN, rows=None):
        rows = rows or self.pane("Turn order").list
        QTest.mouseClick(rows.viewport(), LEFT, modifier, self.row_middle(name, rows))
        self.settle()

    def turn_order(self):
        rows = self.pane("Turn order").list
        return [rows.item(number).text() for number in range(rows.count())]

    def row(self, name):
        return next(text for text in self.turn_order() if text.startswith(f"{name},"))

    def active(self):
        rows = self.pane("Turn order").list.rows
        return next((row.creature.name for row in rows if row.slot.phase.name == "ACTIVE"), None)

    def log(self):
        return self.pane("Log").text.toPlainText()

    def reads(self, within):
        labels = within.findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisibleTo(within))

    def _focus(self):
        if popup := QApplication.activePopupWidget():
            return popup.focusWidget() or popup
        return QApplication.focusWidget() or self.window
