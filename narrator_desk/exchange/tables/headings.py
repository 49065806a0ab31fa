"""Telling headings from results, where there are no rolls to show where the results begin."""

import re
from collections.abc import Sequence

from narrator_desk.dice.in_text import find_dice
from narrator_desk.exchange.tables.grid import Cells, column, filled
from narrator_desk.exchange.tables.rolls import NO_ROLL

ROLL = re.compile(r"(?i)#|no\.?|(?:di[c]?e )?rolls?|die|dice|ranges?|number|total|[dw]\d*")
WEIGHT = re.compile(r"(?i)(?:weights?|chances?|odds|frequency|probability|%)(?: ?\(?%\)?)?")
PLAIN = re.compile(r"(?i)(?:(?:result|text|name|item|outcome|description)s?|entry)?")
"""A heading that could stand over any results, and so is no name for them."""
DICE_TITLE = re.compile(r"\d?[dD]\d+$|1?[dD]\d+:? [A-Z]")
REMARK = re.compile(r"(?i)(?:#+ |// ?).*:|(?:#+ |// ?)?(?:exported|generated)\b.*\d")
"""What a program writes above a table."""
_WORDS = re.compile(
    r"(?i)(?:who|what|where|when|why|how|trade|job|occupation|role|quirk|trait|goal|motive|secret"
    r"|note|remark|comment|detail|region|terrain|place|location|creature|monster|npc|rumou?r|mood"
    r"|weather|treasure|reward|price|cost|worth|value|size|rank|level|kind|category|rarity|title"
    r"|quantity|amount|appearance|personality|species|race|theme|source|surname|town|beast|animal|temper|person|character|faction|event|encounter"
    r"|effect|type|loot|attitude|activity|disposition|reaction|colou?r|material|feature|class)s?"
)
_NUMBER = re.compile(r"[-+−$£€]?\d|[dD]\d")
_NO_NUMBER = re.compile(r"(?i)n/?a|nan|inf|#.*|none|nil|free|varies|unknown|priceless|special")
_UNIT = re.compile(r"\(.*\)|\[[^\[\]]*\]|[-–—]")


def is_heading(cell: str) -> bool:
    """`First name` and `Cost (gp)` are known by their last word outside the brackets."""
    words = cell.partition("(")[0].split()
    kinds = ROLL, WEIGHT, PLAIN, _WORDS
    return 0 < len(words) < 3 and any(kind.fullmatch(words[-1]) for kind in kinds)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.match(cell))


def heads_numbers(rows: Sequence[Cells], number: int) -> bool:
    """Whether the first row has words in a column in which the rest have numbers."""
    top, *below = column(rows, number)
    below = [cell for cell in below if cell not in NO_ROLL and not _NO_NUMBER.fullmatch(cell)]
    words = top and not is_number(top) and not _NO_NUMBER.fullmatch(top)
    return bool(words) and sum(map(is_number, below)) * 2 > len(below)


def heading_share(rows: Sequence[Cells], above: Cells) -> float:
    """How much of the first row looks like headings, from 0 to 1."""
    top = rows[0]
    if any(map(is_number, top)) and not all(map(is_heading, top)):
        return 0
    if any(heads_numbers(rows, n) for n in range(len(top))):
        return 1
    restated = {n for n, (a, b) in enumerate(zip(above, top, strict=False)) if a in b.split()}
    signs = (
        n in restated or is_heading(it) or bool(_UNIT.fullmatch(it)) for n, it in enumerate(top)
    )
    return sum(signs) / filled(top)


def is_title_of_list(cell: str, below: Sequence[Cells]) -> bool:
    """It ends in a colon or names dice. `1d4 wolves` is a result, unless four rows follow it."""
    dice = next(find_dice(cell), None)
    if not dice or any(each.start < 2 for cells in below for each in find_dice(cells[0])):
        return cell.endswith(":")
    counts = re.match(r"\d+d(\d+) [a-z]", cell)
    at_an_end = dice.start == 0 or cell.endswith((f"({dice.text})", ":"))
    return int(counts[1]) == len(below) if counts else at_an_end
