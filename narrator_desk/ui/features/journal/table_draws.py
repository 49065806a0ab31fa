"""Drawing on a table where it stands in a page, and on one that Dice Roller's notation names."""

from collections.abc import Callable
from functools import partial

from narrator_desk.campaign.tables import editing, rolling
from narrator_desk.exchange.vault import page_tables
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Page
from narrator_desk.model.tables.dice_roller import read_roller
from narrator_desk.model.tables.mentions import Mention
from narrator_desk.model.tables.secret_text import for_narrator
from narrator_desk.model.tables.table import Table
from narrator_desk.ui.core import random_table_actions
from narrator_desk.ui.core.clicked_dice import roll_dice
from narrator_desk.ui.core.desk import Desk


def draw_standing(desk: Desk, table: Table, times: str = "1") -> None:
    """One that was typed into the page becomes a random table when it is first drawn on."""

    def kept(draft: Draft) -> Table:
        own = page_tables.by_page(draft).get(table.place.partition("^")[0], {})
        if table.place in own:
            return own[table.place]
        new = page_tables.put(draft, table, None)
        editing.resolve_links(draft, random_table_actions.bundled(desk))
        return new

    _draw(desk, table.name, kept, times)


def follow_roller(desk: Desk, page: Id, formula: str) -> None:
    roller = read_roller(formula, page)
    if not isinstance(roller, Mention):
        desk.say(f"The desk cannot roll {roller}.")
    elif not roller.is_link:
        roll_dice(desk, roller.count)
    elif isinstance(table := random_table_actions.links(desk).target(roller), Table):
        _draw(desk, table.name, lambda _: table, roller.count or "1")
    elif found := _standing_at(desk, roller.key.partition("/")[0]):
        draw_standing(desk, found, roller.count or "1")
    else:
        desk.say(f"There is no table “{roller.name}”. Import the note that has it.")


def _standing_at(desk: Desk, place: str) -> Table | None:
    documents, key = desk.documents, place.partition("^")[0]
    pages = (each for each in documents.all(Page) if page_tables.page_key(each.id) == key)
    standing = (each for page in pages for each in page_tables.tables_of(documents, page, [place]))
    return next((each.table for each in standing if each.table.place == place), None)


def _draw(desk: Desk, name: str, table: Callable[[Draft], Table], times: str) -> None:
    """The page stays in front, and the result is said."""
    results: list[str] = []
    draw = partial(rolling.draw, bundled=random_table_actions.bundled(desk), times=times)

    def edit(draft: Draft) -> None:
        results[:] = draw(draft, table(draft).id).results

    if desk.do(f"Draw on {name}", edit):
        desk.say(f"{name}: {'; '.join(map(for_narrator, results))}")
