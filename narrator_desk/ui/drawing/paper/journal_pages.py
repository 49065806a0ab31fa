"""The journal's pages on paper, and whatever else is only words."""

from collections.abc import Iterator

from narrator_desk.exchange.markdown_export import details
from narrator_desk.model.documents import Document
from narrator_desk.model.journal import IMAGE, Page
from narrator_desk.model.shops import Shop
from narrator_desk.ui.core.exports import PrintJob
from narrator_desk.ui.drawing.markdown import to_html
from narrator_desk.ui.drawing.paper.columns import column_width
from narrator_desk.ui.drawing.paper.text_blocks import Block, passage, picture, title

_TALLEST_PICTURE = 380


def page(job: PrintJob, written: Page) -> Iterator[Block]:
    width = int(column_width(job.paper)) - 2
    found = ((name, job.images(name)) for name in written.assets())
    pictures = {IMAGE + n: picture(data, width, _TALLEST_PICTURE) for n, data in found if data}
    head = title(written.name, written.kind_name.capitalize())
    fields = passage("", details(job.documents, written))
    body = to_html(written.text, job.documents.lookup)
    yield Block(written.name, head + fields + body, pictures)


def entry(job: PrintJob, document: Document) -> Iterator[Block]:
    """For a kind that has no page of its own, such as a condition or a spell."""
    head = title(document.name, document.kind_name.capitalize())
    yield Block(document.name, head + passage("", [("", document.searchable_text())]))


def shop_notes(shop: Shop) -> Block:
    """What the price list leaves out, for the narrator's own pages."""
    return Block(shop.name, title(shop.name, "Shop", shop.keeper) + passage("", [("", shop.notes)]))
