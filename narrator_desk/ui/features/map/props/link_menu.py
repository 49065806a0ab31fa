"""What a right click offers on stairs: to link them to a map, and to take creatures along them."""

from collections.abc import Iterator, Sequence
from functools import partial

from narrator_desk.campaign.map import stairs
from narrator_desk.model.document_filter import choice_labels
from narrator_desk.model.documents import Id, by_name, new_id
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.props import Prop
from narrator_desk.ui.features.map.board_and_tool_base import Board, Mode, Tool
from narrator_desk.ui.features.map.props.hand import Hand, LinkStart
from narrator_desk.ui.features.map.tools.room import Room
from narrator_desk.ui.kit.popup_menus import MenuItem


def menu_items(board: Board, prop: Prop, placing: type[Tool]) -> Iterator[MenuItem]:
    """`placing` is the tool that puts down the other end."""
    desk, map = board.desk, board.map.id
    if there := stairs.leads_to(desk.documents, prop):
        if party := stairs.party_on(board.documents, board.field):
            yield f"Take the party to {there.name}", partial(_cross, board, prop, there.id, party)
        if chosen := desk.selection:
            title = f"Take the selection to {there.name}"
            yield title, partial(_cross, board, prop, there.id, chosen)
        yield f"Look at {there.name}", partial(board.open, there.id)
        unlink = partial(stairs.unlink, map=map, prop=prop.id)
        yield "Unlink it", partial(board.commit, "Unlink two maps", unlink)
    elif stairs.can_lead(prop):
        yield "Link to a new map", partial(_link_to_new_map, board, prop)
        others = choice_labels(by_name(e for e in desk.documents.all(BattleMap) if e.id != map))
        items = [(name, partial(_begin, board, prop, id, placing)) for name, id in others.items()]
        if items:
            yield "Link to another map…", partial(board.menu_wanted.emit, prop.box.centre, items)
    else:
        return
    yield None


def finish(board: Board, clicked: Prop | None, new: Prop) -> None:
    """Link to the stairs that were clicked, or else to new ones."""
    start = board.part(Hand).linking
    if start and start.map != board.map.id:
        end = clicked if clicked and stairs.can_lead(clicked) else new
        link = partial(stairs.link, **start._asdict(), other_map=board.map.id, other_end=end)
        board.commit("Link two maps", link)
    board.use(board.tools[0])


def _begin(board: Board, prop: Prop, other_map: Id, placing: type[Tool]) -> None:
    start, hand = LinkStart(board.map.id, prop.id), board.part(Hand)
    board.open(other_map)
    hand.props = (stairs.new_other_end(prop),)
    board.use(placing)
    hand.linking = start
    board.desk.say("Click where it comes out, or click stairs that are already there.")


def _link_to_new_map(board: Board, prop: Prop) -> None:
    edit = partial(stairs.link_to_new_map, map=board.map.id, prop=prop.id, new_map=(id := new_id()))
    if board.desk.do("Link to a new map", edit):
        board.open(id)
        board.use(Room, Mode.TERRAIN)


def _cross(board: Board, prop: Prop, there: Id, creatures: Sequence[Id]) -> None:
    edit = partial(stairs.take_across, map=board.map.id, prop=prop.id, creatures=creatures)
    if board.desk.do("Go to another map", board.on_tokens(edit)):
        board.open(there)
