"""The props that the next click puts down."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from narrator_desk.campaign.map import prop_edits
from narrator_desk.model.documents import Id
from narrator_desk.model.map.prop_kinds import new_prop
from narrator_desk.model.map.props import Prop
from narrator_desk.ui.features.map.board_and_tool_base import Board, BoardPart


class LinkStart(NamedTuple):
    map: Id
    prop: Id


class Hand(BoardPart):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.hidden = False
        """Whether all that is put down is hidden from the players."""
        self.pictures: dict[str, bytes] = {}
        """The narrator's own, which join the campaign when they are first put down."""
        self.linking: LinkStart | None = None
        """The stairs whose other end is in hand."""

    @cached_property
    def props(self) -> Sequence[Prop]:
        return (new_prop("crate"),)

    def asset(self, name: str) -> bytes:
        return self.pictures.get(name) or self.desk.store.asset(name)

    def turn(self, degrees: int) -> None:
        """A set turns only by quarters."""
        first, *others = self.props
        self.props = prop_edits.turned_together(self.props) if others else [first.turned(degrees)]
        self.board.update()

    def as_laid(self, props: Sequence[Prop]) -> list[Prop]:
        return [replace(each, hidden=each.hidden or self.hidden) for each in props]

    def put_down(self, props: Sequence[Prop], step: str) -> None:
        map, new = self.board.map.id, [prop_edits.copy_of(each) for each in self.as_laid(props)]
        self.board.commit(step, lambda draft: prop_edits.put(draft, map, new, self.pictures))
