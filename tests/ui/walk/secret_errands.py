"""What a narrator does next to a secret: showing, disguising, recapping and exporting."""

from functools import partial

from PySide6.QtWidgets import QAbstractButton, QLineEdit, QTextEdit

from narrator_desk.campaign.players.aliases import KNOWN_AS, given_alias
from narrator_desk.model.creatures import Creature
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.journal import Page, Person, evenings_of
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import fog_of
from narrator_desk.model.shops import Shop
from narrator_desk.model.tables.table import Table
from narrator_desk.ui.core.feature import pane_for
from narrator_desk.ui.features.map.props.selection import PropSelection
from narrator_desk.ui.features.map.props.tools import PropTool
from narrator_desk.ui.features.map.tools.label import LabelTool
from narrator_desk.ui.features.sharing.dialog import ShareDialog
from tests.ui.walk import tasks
from tests.ui.walk.controls import Step, controls_of
from tests.ui.walk.markers import markers_in

_SELECTING = "Shift+Down", "Shift+Down", "Shift+Right", "Shift+End", "Shift+Up", "Ctrl+Shift+End"


def show_a_page(walk):
    """All of it or a selection, which may well begin or end inside a secret."""
    pane = yield from _open_any(walk, walk.desk.documents.all(Page))
    for editor in _controls(pane, QTextEdit)[:1]:
        yield walk.gestures.click(editor, walk.gestures.spot(editor))
        keys = walk.random.choices(_SELECTING, k=walk.random.choice([0, 2, 6]))
        yield Step(f"select by {keys}", partial(walk.hands.keys, *keys))
        yield _command(walk, "Show the open page")


def show_a_draw(walk):
    pane = yield from _open_any(walk, walk.desk.documents.all(Table))
    for words in "Draw", "Show players":
        for button in _buttons(pane, words)[:1]:
            yield walk.gestures.click(button)


def change_an_alias(walk):
    """Deleting one must not show the true name, whether or not the field is then left."""
    documents = walk.desk.documents
    everyone = *documents.all(Creature), *documents.all(Person)
    pane = yield from _open_any(walk, [each for each in everyone if given_alias(documents, each)])
    for field in (e for e in _controls(pane, QLineEdit) if e.accessibleName() == KNOWN_AS):
        yield from walk.gestures.use(field)
        yield Step("delete the alias", partial(walk.hands.keys, "Ctrl+A", "Backspace"))
        yield walk.gestures.key(walk.random.choice(["Return", "Tab", "Escape"]))
        break


def handle_an_npc(walk):
    """Any command of the Creature menu, on one who is hidden or goes by an alias."""
    documents = walk.desk.documents
    secret = [each for each in documents.all(Creature) if markers_in(each.name)]
    if here := [each for each in secret if each.owner == documents.campaign.encounter]:
        npc = walk.random.choice(here)
        yield Step(f"select {npc.name}", partial(walk.desk.select, [npc.id]))
        rows = [each for each in walk.window.commands if each.menu.startswith("Creature")]
        row = walk.pick(rows, lambda each: f"command {each.title}")
        yield Step(f"command {row.title!r}", row.run)
        yield from tasks.confirm(walk)


def write_a_pin(walk):
    """Beside a token, where the players would see it. The tool's options are for the next one."""
    pane = (yield from tasks.go_to(walk, "map")).pane
    board, gestures = pane.board, walk.gestures
    if not (pieces := list(board.field.creatures.values())):
        return
    yield Step("take up the label tool", lambda: (board.use(LabelTool), board.fit()))
    for button in _buttons(pane, "Pin, for you alone"):
        yield gestures.click(button)
    yield gestures.click(
        pane.canvas, board.camera.pixel(walk.random.choice(pieces).box.centre).toPoint()
    )
    note = board.part(LabelTool).selected
    if note and note.secret and isinstance(pane.focusWidget(), QLineEdit):
        yield Step("write a pin", partial(walk.hands.write, walk.markers.new("pin")))
        yield gestures.key(walk.random.choice(["Return", "Tab", "Escape"]))
        for button in _buttons(pane, "Label, for everyone"):
            yield gestures.click(button)
        yield from tasks.potter(walk, pane.toolbar, walk.random.choice([0, 2]))


def lay_a_hidden_prop(walk):
    """Beside a token. Neither it nor its name may reach the players."""
    pane = (yield from tasks.go_to(walk, "map")).pane
    board, gestures = pane.board, walk.gestures
    if not (pieces := list(board.field.creatures.values())):
        return
    yield Step("take up the prop tool", lambda: (board.use(PropTool), board.fit()))
    yield Step("search", board.part(PropTool).panel().begin_search)
    words = walk.random.choice(["secret trapdoor", "spike trap"])
    yield Step(f"look for {words}", partial(walk.hands.write, words))
    yield gestures.key("Return")
    before = {each.id for each in board.map.props}
    spot = walk.random.choice(pieces).box.shifted(1, 0).centre
    for _ in range(2):
        yield gestures.click(pane.canvas, board.camera.pixel(spot).toPoint())
    prop = board.part(PropSelection).prop
    if prop and prop.id not in before and prop.name.casefold() == words:
        for field in _controls(pane.toolbar, QLineEdit)[:1]:
            yield gestures.click(field)
            if field.hasFocus():
                yield Step("name the prop", partial(walk.hands.write, walk.markers.new("prop")))
        remembered = fog_of(walk.desk.documents, board.map).memory.props
        assert prop.id not in {each.id for each in remembered}, "The players know a hidden prop"
        yield gestures.key("Escape")


def work_on_a_secret(walk):
    """Whatever the pane of an encounter, an NPC or a person offers, such as a reset or a copy."""
    kind = walk.pick([Encounter, Creature, Person], lambda each: f"work on {each.__name__}")
    named = [e for e in walk.desk.documents.all(kind) if markers_in(e.name) and e.kind_name]
    yield from tasks.potter(walk, (yield from _open_any(walk, named)), 6)
    yield from tasks.confirm(walk)


def use_a_room_key(walk):
    """Its buttons show a passage, start a fight, spring a trap and hand out loot."""
    yield _command(walk, "Open the room’s key")
    yield from tasks.potter(walk, walk.window.workspaces.docks["tonight"].pane, 5)
    yield from tasks.confirm(walk)


def make_a_note(walk):
    yield tasks.ordering(walk, f"{walk.random.choice(['note', 'tag'])} {walk.markers.new('log')}")
    if walk.window.bar.hasFocus():
        yield walk.gestures.key("Escape")


def show_the_recap(walk):
    """The next evening begins at once, so that most of a walk is played in one."""
    if not evenings_of(walk.desk.documents).playing:
        yield _command(walk, "Start the evening")
        yield from tasks.fight(walk)
    for title in "End the evening", "Show the open page", "Start the evening":
        yield _command(walk, title)


def export_for_players(walk):
    documents = walk.desk.documents
    kind = walk.pick([BattleMap, Shop, Person], lambda each: f"export {each.__name__}")
    for document in walk.random.sample(documents.all(kind), bool(documents.all(kind))):

        def save(document=document):
            _command(walk, "Print or share").take()
            dialog = next(e for e in walk.window.findChildren(ShareDialog) if e.isVisible())
            dialog.choose([document.id])
            walk.wait_for(lambda: _buttons(dialog, "Save as PDF…"))
            for button in _buttons(dialog, "Save as PDF…"):
                walk.gestures.click(button).take()
            dialog.close()

        yield Step(f"save {document.name!r} as a PDF", save)


ERRANDS = {
    show_the_recap: 1,
    show_a_page: 3,
    show_a_draw: 2,
    change_an_alias: 2,
    handle_an_npc: 4,
    write_a_pin: 1,
    lay_a_hidden_prop: 1,
    work_on_a_secret: 2,
    use_a_room_key: 2,
    make_a_note: 1,
    export_for_players: 1,
}


def _open_any(walk, documents):
    if not documents:
        return None
    document = walk.random.choice(documents)
    yield Step(f"open {document.name!r}", partial(walk.desk.open, document))
    return walk.window.workspaces.docks[pane_for(walk.desk.system, document).key].pane


def _command(walk, start):
    row = next(each for each in walk.window.commands if each.title.startswith(start))
    return Step(f"command {row.title!r}", row.run)


def _controls(area, kind):
    return [each for each in controls_of(area) if isinstance(each, kind)] if area else []


def _buttons(area, words):
    return [each for each in _controls(area, QAbstractButton) if each.text() == words]
