"""Printing and exporting, in the Campaign menu."""

from collections.abc import Iterator
from functools import partial

from narrator_desk.model.documents import CAMPAIGN, Id
from narrator_desk.model.journal import evenings_of
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature, lazy


def commands(desk: Desk) -> Iterator[Command]:
    share = partial(lazy("sharing.dialog:open_dialog"), desk)

    def share_one(id: Id | None, otherwise: str, own_copy: bool = False) -> None:
        if id and (document := desk.documents.lookup(id)) and document.kind_name:
            share([id], own_copy)
        else:
            desk.say(otherwise)

    def what_is_open() -> None:
        share(desk.selection or ([desk.latest.id] if desk.latest else []))

    def plan() -> None:
        share_one(evenings_of(desk.documents).plan, "Make a session plan first.")

    def encounter() -> None:
        shown = desk.preparing if desk.in_preparation else desk.documents.campaign.encounter
        share_one(shown or desk.preparing, "Make an encounter first.")

    def map() -> None:
        share_one(desk.show_pane("map").document().id, "Make or import a map first.")

    def booklet(page: Id | None = None) -> None:
        if not page and (pins := desk.show_pane("map").document().rooms):
            page = pins[0].page
        share_one(page, "No room of this map has a key yet.", True)

    row, printing = partial(Command, Menu.CAMPAIGN), partial(Command, f"{Menu.CAMPAIGN}/Print")
    yield row("share", "Print or share…", what_is_open, ("Ctrl+Shift+S",), starts_group=True)
    yield printing("print party", "Print the party sheet…", partial(share, [CAMPAIGN]))
    yield printing("print plan", "Print the session pack…", plan)
    yield printing("print encounter", "Print the encounter…", encounter)
    yield printing("print booklet", "Print the keyed booklet…", booklet)
    yield printing("print map", "Print or export the map…", map)
    yield row("save campaign", "Save the campaign as one file…", partial(_save_campaign, desk))


def _save_campaign(desk: Desk) -> None:
    from narrator_desk.ui.core.save_as import save_as  # Not needed to start.

    remark = "It holds every secret, so it is not for players."
    save_as(desk, desk.documents.campaign, ".narrator", remark)


FEATURE = Feature(commands=commands, exports=lazy("sharing.pdf_png_and_pack_exports:exports"))
