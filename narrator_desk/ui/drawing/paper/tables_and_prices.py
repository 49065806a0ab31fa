"""Tables and price lists on paper."""

from collections.abc import Iterator

from narrator_desk.campaign.players.public_types import ForSale, PriceList
from narrator_desk.model.tables.chances import dice_of, row_ranges
from narrator_desk.model.tables.mentions import Mention, MentionKind, replace_mentions
from narrator_desk.model.tables.roll_ranges import write_range
from narrator_desk.model.tables.secret_text import for_narrator
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.ui.core.exports import PrintJob
from narrator_desk.ui.drawing.paper.text_blocks import Block, card_section, table, text, title

_ROWS_AT_ONCE = 100
"""Qt takes ever longer over each row of a long table."""


def random_table(job: PrintJob, drawn: Table) -> Iterator[Block]:
    totals = [write_range(*span) for span in row_ranges(drawn)]
    rows = [pair for pair in zip(totals, drawn.rows, strict=True) if drawn.dice or pair[1].weight]
    columns = f'align="center" width="{max(map(len, totals), default=0) * 8 + 14}"', ""
    about = f"Roll {dice_of(drawn)}" if rows else "Table", drawn.theme, drawn.region
    head = title(drawn.name, *about, "" if drawn.repeats else "each result comes up once")
    head += card_section("", [("", drawn.notes)])

    def part(start: int) -> str:
        some = rows[start : start + _ROWS_AT_ONCE]
        return table(columns, ((f"<b>{total}</b>", _result(drawn, row)) for total, row in some))

    yield Block(drawn.name, head + (part(0) if rows else ""))
    for start in range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE):
        yield Block(drawn.name, part(start), runs_on=True)


def price_list(prices: PriceList) -> Iterator[Block]:
    columns = 'width="52%"', *['align="right"'] * 3
    listed = table(columns, map(_on_sale, prices.wares), ("", "Weight", "In stock", "Price"))
    head = title(prices.shop, "Price list", prices.keeper)
    body = listed if prices.wares else "Nothing is for sale."
    yield Block(prices.shop, f'{head}<div style="font-size: 15px">{body}</div>', wide=True)


def _on_sale(stocked: ForSale) -> tuple[str, ...]:
    weight = f"{stocked.weight:g}" if stocked.weight else ""
    return text(stocked.name), weight, str(stocked.in_stock), f"<b>{stocked.price}</b>"


def _result(drawn: Table, row: Row) -> str:
    words = text(for_narrator(replace_mentions(row.text, _in_words)))
    words += " <i>(lethal)</i>" * row.lethal
    return f"<s>{words}</s>" if drawn.is_used_up(row) else words


def _in_words(mention: Mention) -> str:
    name = mention.name
    if mention.kind in (MentionKind.DICE, MentionKind.COINS):
        return f"{mention.count} {name}".strip()
    if mention.kind is MentionKind.TABLE:
        return f"[roll {mention.count and f'{mention.count} times '}on {name}]"
    first, *details = (part.strip() for part in name.split(";"))
    return (mention.count and f"{mention.count} × ") + first + "".join(f" ({d})" for d in details)
