"""Changing a table: its rows, the way that they fit its dice, and the links between tables."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from math import lcm

from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.campaign.tables.links import BundledDocuments, LinkResolver
from narrator_desk.dice.notation import parse
from narrator_desk.dice.odds import odds
from narrator_desk.model.draft import Draft
from narrator_desk.model.tables import chances, secret_text
from narrator_desk.model.tables.chances import Chances, TotalRange
from narrator_desk.model.tables.roll_ranges import RollRange, read_range, split_roll
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.refusal import Refusal

D66 = "1d66"


def save(draft: Draft, table: Table, bundled: BundledDocuments) -> None:
    before = LinkResolver(draft, bundled).document(table.id, Table)
    if before and before.name != table.name:
        draft.put(before)
        resolve_links(draft, bundled)
        if before.rows is table.rows:
            table = replace(table, rows=draft.get(table.id, Table).rows)
    check_size(len(table.rows))
    draft.put(table)


def resolve_links(draft: Draft, bundled: BundledDocuments) -> None:
    """Link each mention that was written before its document arrived, while the name still fits."""
    links = LinkResolver(draft, bundled)
    for table in draft.all(Table):
        if (linked := table.with_links(links.linked_to_own)) is not table:
            draft.put(linked)


def check_size(rows: int) -> None:
    if rows > limits.TABLE_ROWS:
        raise Refusal(f"A table holds at most {limits.TABLE_ROWS:,} rows.")


def read_dice(text: str) -> str:
    """Dice whose odds can be worked out, in their usual form."""
    expression = parse(text)
    odds(expression)
    return str(expression)


def with_row(table: Table, number: int, row: Row) -> Table:
    return replace(table, rows=(*table.rows[:number], row, *table.rows[number + 1 :]))


def with_new_rows(table: Table, index: int, texts: Iterable[str]) -> Table:
    """New rows, each with the roll that it begins with, or else the total after the row above.

    A roll puts the table on a die, and a single die grows to hold it.
    """
    above = chances.row_ranges(table)[index - 1][1] if index else None
    total = above if above is not None else _lowest(table) - 1
    rows, highest = [], None
    for text in texts:
        total += 5 if table.dice == D66 and total % 10 == 6 else 1
        typed, words = _typed_roll(text, total)
        rows.append(Row(words, *typed or (total, total)))
        if typed:
            total = rows[-1].high or rows[-1].low or 0
            highest = max(highest or 1, total)
    if highest:
        table = _holding(table, highest)
    elif not table.dice:
        rows = [Row(row.text) for row in rows]
    return replace(table, rows=(*table.rows[:index], *rows, *table.rows[index:]))


def with_text(table: Table, number: int, text: str) -> Table:
    """A blank row takes the roll that it is typed with, as a new one does."""
    row = table.rows[number]
    if not row.text and _typed_roll(text, row.low or 0)[0]:
        return with_new_rows(without_rows(table, [number]), number, [text])
    return with_row(table, number, replace(row, text=text))


def _typed_roll(text: str, due: int) -> tuple[RollRange | None, str]:
    """`3 wolves` has none. `3. Wolves` has, and so has `3 Wolves` where a 3 is due."""
    roll, words = split_roll(text)
    counts = roll.isdecimal() and text.startswith(f"{roll} {words}")
    if not (roll and words) or (counts and (int(roll) != due or words[0].islower())):
        return None, text
    return read_range(roll), words


def _holding(table: Table, total: int) -> Table:
    if not table.dice:
        table = by_range(table) if table.rows else replace(table, dice="1d1")
    sides = table.dice.removeprefix("1d")
    grows = sides.isdecimal() and table.dice != D66 and int(sides) < total
    return replace(table, dice=read_dice(chances.plain_die(total))) if grows else table


def without_rows(table: Table, numbers: Collection[int]) -> Table:
    return table.with_rows(row for n, row in enumerate(table.rows) if n not in numbers)


def with_secrecy(table: Table, numbers: Collection[int], part: int | None, hidden: bool) -> Table:
    """One part of each of some rows made secret or public or, with no part, the whole of them."""

    def marked(row: Row) -> Row:
        if part is None:
            mark = secret_text.secret if hidden else secret_text.unmarked
            return replace(row, text=mark(row.text))
        spans = secret_text.cells(row.text)
        if part >= len(spans):
            return row
        return replace(row, text=secret_text.with_secrecy(row.text, *spans[part], hidden))

    return table.with_rows(marked(row) if n in numbers else row for n, row in enumerate(table.rows))


def with_rows_unused(table: Table) -> Table:
    return table.with_rows(replace(row, used=False) for row in table.rows)


def by_weight(table: Table) -> Table:
    """The table without dice, each row as likely beside the others as it was."""
    table_odds = Chances(table)
    shares = [table_odds.of_range(totals) for totals in table_odds.ranges]
    scale = min(lcm(*(share.denominator for share in shares)), limits.SIDES_OF_DIE)
    rows = (
        replace(row, low=None, high=None, weight=max(round(share * scale), 1))
        for row, share in zip(table.rows, shares, strict=True)
    )
    return replace(table, dice="", rows=tuple(rows))


def by_range(table: Table) -> Table:
    """The table on one die, with as many sides as its weights add up to."""
    sides = chances.total_weight(table) or 6
    rows = (
        replace(row, low=low, high=high, weight=1)
        for row, (low, high) in zip(table.rows, chances.row_ranges(table), strict=True)
    )
    return replace(table, dice=read_dice(chances.plain_die(sides)), rows=tuple(rows))


def spread_totals(table: Table) -> Table:
    """Share the dice's totals out among the rows, in order and as evenly as they go."""
    totals, count = totals_of(table.dice), len(table.rows)
    if count > len(totals):
        raise Refusal(f"{table.dice} has {len(totals)} totals, too few for {count:,} rows.")
    cuts = [len(totals) * number // max(count, 1) for number in range(count + 1)]
    return table.with_rows(
        replace(row, low=totals[start], high=totals[end - 1])
        for row, (start, end) in zip(table.rows, pairwise(cuts), strict=True)
    )


def totals_of(dice: str) -> Sequence[int]:
    low, high = chances.dice_range(dice)
    if low is None or high is None:
        raise Refusal("Exploding dice have no highest total to share out.")
    totals = range(low, high + 1)
    if dice != D66:
        return totals
    table_odds = Chances(Table(name="", dice=dice))
    return [total for total in totals if table_odds.of_range(TotalRange(total, total))]


def _lowest(table: Table) -> int:
    lowest = chances.dice_range(table.dice)[0] if table.dice else None
    return 1 if lowest is None else lowest
