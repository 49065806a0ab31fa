"""What a narrator might do next. Each errand yields steps, and is dropped if its window goes."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QTableView, QTextEdit, QToolBar
from shiboken6 import isValid

from narrator_desk.ui.core.feature import pane_for
from narrator_desk.ui.features.map.board_and_tool_base import NO_MAP
from tests.ui.walk import words
from tests.ui.walk.controls import Step, controls_of, name_of

_UPHEAVALS = ("Campaign/Recent", "View/Text size")
_SELDOM = (
    *("Duplicate campaign", "Quit", "Light theme", "Dark theme"),
    *("End the fight", "Pause the fight"),
)
_SIZES = (1366, 768), (1600, 900), (1920, 1080), (1080, 1500), (900, 600)


def command(walk):
    """Any row of the command table, and then some of whatever it has brought up."""
    row = walk.pick(walk.window.commands, lambda each: f"command {each.title}")
    if (row.menu in _UPHEAVALS or row.title in _SELDOM) and walk.random.random() < 0.6:
        return
    yield Step(f"command {row.title!r}", row.run)
    if focus := QApplication.focusWidget():
        docks = walk.window.workspaces.docks.values()
        yield from potter(walk, next((d.pane for d in docks if d.isAncestorOf(focus)), None), 4)
    yield from confirm(walk)


def order(walk):
    yield ordering(walk, words.order(walk.random, walk.desk))
    if walk.window.bar.hasFocus():
        yield walk.gestures.key("Escape")
    elif walk.window.workspaces.docks["clock"].in_view:
        yield from potter(walk, walk.window.workspaces.docks["clock"], 3)


def visit(walk):
    """Stay a while in one pane."""
    key = walk.pick(list(walk.window.workspaces.docks), lambda each: f"pane {each}")
    dock = yield from go_to(walk, key)
    area = dock if walk.random.random() < 0.2 else dock.pane
    yield from potter(walk, area, walk.random.randint(4, 20))
    yield from confirm(walk)


def edit(walk):
    """Open any document, and work on it. Rare kinds get as much as common ones."""
    documents = list(walk.desk.documents)
    kind = walk.pick(list(dict.fromkeys(map(type, documents))), lambda each: each.__name__)
    document = walk.random.choice([each for each in documents if type(each) is kind])
    if document.kind_name:
        yield Step(f"open {document.name!r}", partial(walk.desk.open, document))
        dock = walk.window.workspaces.docks[pane_for(walk.desk.system, document).key]
        yield from potter(walk, dock.pane, walk.random.randint(6, 24))


def write(walk):
    """Keys, words and pasting, in whatever takes them in a pane."""
    key = walk.random.choice(["journal", "journal", "tables", "sheet", "shops"])
    dock = yield from go_to(walk, key)
    kinds = QTextEdit | QPlainTextEdit | QTableView
    if not (areas := [each for each in controls_of(dock) if isinstance(each, kinds)]):
        return
    yield walk.gestures.handle(walk.random.choice(areas))
    for _ in range(walk.random.randint(3, 12)):
        text, way = walk.random.choice(words.TEXTS), walk.random.random()
        if way < 0.15:
            yield Step("paste", lambda: (walk.computer.copy(), walk.hands.keys("Ctrl+V")))
        elif way < 0.5:
            yield Step(f"write {text!r}", partial(walk.hands.write, text))
        else:
            yield walk.gestures.key()


def fight(walk):
    """Pick a target and a deed, answer its questions, roll, apply, and pass the turn."""
    gestures, random = walk.gestures, walk.random
    rows = (yield from go_to(walk, "turn order")).pane.list
    if rows.isVisible():
        yield gestures.click(rows, gestures.spot(rows))
    action = (yield from go_to(walk, "action")).pane
    if action.chooser.isVisible() and random.random() < 0.8:
        yield from gestures.use(walk.pick(action.chooser.buttons.shown, name_of))
    yield from confirm(walk)
    if random.random() < 0.7:
        yield Step("command 'Next turn'", partial(walk.desk.run, "next turn"))
        yield from confirm(walk)


def move_a_token(walk):
    pane = (yield from go_to(walk, "map")).pane
    board, canvas = pane.board, pane.canvas
    if board.field.creatures:
        yield Step("take up the first tool", lambda: (board.use(board.tools[0]), board.fit()))
    for _ in range(3):
        if pieces := list(board.field.creatures.values()):
            at = board.camera.pixel(walk.random.choice(pieces).box.centre).toPoint()
            gesture = walk.random.choice([walk.gestures.drag, walk.gestures.handle])
            yield gesture(canvas, at)


def draw(walk):
    """Work the map with any tool, its options and its keys."""
    gestures, random = walk.gestures, walk.random
    dock = yield from go_to(walk, "map")
    board, canvas = dock.pane.board, dock.pane.canvas
    if board.map is NO_MAP:
        yield from potter(walk, dock, 1)
        return
    tool = walk.pick(board.tools, lambda each: f"tool {each.name}")
    yield Step(f"take up {tool.name}", partial(board.use, tool))
    yield from potter(walk, dock.pane.toolbar, random.choice([0, 0, 1, 2]))
    for _ in range(random.randint(2, 6)):
        tile = QPointF(
            random.random() * board.map.box.width, random.random() * board.map.box.height
        )
        at = board.camera.transform.map(tile).toPoint()
        at = at if canvas.rect().contains(at) else gestures.spot(canvas)
        yield random.choice([gestures.drag, gestures.handle])(canvas, at)
        if (keys := list(board.tool.keys())) and random.random() < 0.4:
            yield gestures.key(random.choice(keys))


def change_of_mind(walk):
    for key, most in ("Ctrl+Z", 4), ("Ctrl+Shift+Z", 5):
        for _ in range(walk.random.randint(1, most)):
            yield walk.gestures.key(key)


def fidget(walk):
    """Keys, the top bar, and the mouse anywhere at all: on splitters and title bars too."""
    window, gestures = walk.window, walk.gestures
    yield gestures.key()
    keys = [key for each in window.commands if each.menu != "Campaign" for key in each.shortcuts]
    yield gestures.key(walk.random.choice(keys))
    yield gestures.handle(window)
    yield from potter(walk, window.findChild(QToolBar, "top bar"), 1)


def rearrange(walk):
    size = walk.random.choice(_SIZES)
    yield Step(f"resize to {size}", partial(walk.window.resize, *size))
    workspace = walk.random.choice(["run", "run", "prepare", "downtime"])
    for key in f"{workspace} workspace", "reset workspace":
        yield Step(f"command {key!r}", partial(walk.desk.run, key))


def drop_a_file(walk):
    path = walk.computer.file()
    yield Step(f"drop {path.name}", partial(walk.narrator.drop, [path]))


def show_the_players(walk):
    """Whatever else has been done to their screen, it is mostly live."""
    if walk.desk.players.status() != "live":
        yield Step("show the players the game", partial(walk.desk.players.show, None))


ERRANDS = {
    command: 40,
    order: 20,
    visit: 8,
    edit: 6,
    write: 4,
    fight: 18,
    move_a_token: 5,
    draw: 7,
    change_of_mind: 3,
    fidget: 5,
    rearrange: 2,
    drop_a_file: 1,
    show_the_players: 8,
}
"""And how often each is run."""


def ordering(walk, text):
    def give():
        walk.window.activateWindow()
        walk.hands.keys("Ctrl+K")
        walk.hands.write(text)
        walk.hands.keys(*["Down"] * walk.random.choice([0, 0, 0, 1, 2]), "Return")

    return Step(f"order {text!r}", give)


def potter(walk, area, count):
    """Use some of the controls in a pane or a dialog, for as long as it is there."""
    for _ in range(count):
        if area and isValid(area) and (controls := controls_of(area)):
            yield from walk.gestures.use(walk.pick(controls, name_of))


def see_to(walk, dialog):
    """Dialogs come before any errand, and are closed if the walk has not found the way out."""
    yield from potter(walk, dialog, walk.random.randint(1, 10))
    if isValid(dialog) and dialog.isVisible() and walk.random.random() < 0.6:
        yield walk.gestures.key("Return")
    if isValid(dialog) and dialog.isVisible():
        yield Step(f"close {dialog.windowTitle()!r}", dialog.close)


def answer(walk, prompt):
    """A prompt, such as a handout's preview, is mostly agreed to."""
    yield from potter(walk, prompt, walk.random.choice([0, 0, 0, 2]))
    if isValid(prompt) and prompt.is_open:
        keys = map(walk.gestures.key, ["Return", "Return", "Escape"])
        yield walk.random.choice([walk.gestures.click(prompt.agree), *keys])


def open_dialog():
    shown = (w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible())
    return QApplication.activeModalWidget() or min(shown, key=QDialog.windowTitle, default=None)


def go_to(walk, key):
    dock = walk.window.workspaces.docks[key]
    if not dock.in_view:
        yield Step(f"go to {key}", partial(walk.window.show_pane, key, True))
    return dock


def confirm(walk):
    """Carry through whatever waits in the Action pane."""
    dock = walk.window.workspaces.docks["action"]
    if dock.in_view and dock.pane.confirm.isVisible():
        yield from potter(walk, dock.pane.questions, walk.random.choice([0, 0, 1, 3]))
        for _ in range(2):
            if dock.in_view and dock.pane.confirm.isVisible():
                yield walk.gestures.click(dock.pane.confirm)
