"""The places that a campaign already has, for a generator to build on."""

from collections.abc import Sequence

from narrator_desk.generators.interface import Option
from narrator_desk.model.documents import Documents, by_name, numbered_names
from narrator_desk.model.journal import Page, Place
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.markdown_secrets import excerpt, passages


def keyed_places(documents: Documents) -> list[Place]:
    """Those with the keys to a map's rooms."""
    keyed = {pin.page for map in documents.all(BattleMap) for pin in map.rooms}
    return [each for each in documents.all(Place) if each.id in keyed]


def page_option(key: str, label: str, pages: Sequence[Page]) -> Option:
    """The newest is the default."""
    pages = [each for each in pages if not each.filing.archived]
    choices = numbered_names([("None", ""), *((each.name, each.id) for each in by_name(pages))])
    return Option(key, label, pages[-1].id if pages else "", choices)


def first_passage(page: Page | None) -> str:
    """To read aloud, as a quote in Markdown. That of a generated place is its rumour."""
    text = page.text if page else ""
    return next((excerpt(text, *span) for span in passages(text)), "")
