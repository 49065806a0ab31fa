"""The notation of Obsidian's Dice Roller, as mentions: `dice: 2[[Sea#^beast]]|Mood|nodice`."""

import re
from urllib.parse import unquote

from narrator_desk.dice.in_text import can_roll
from narrator_desk.model.tables.mentions import Mention, MentionKind

ROLLER = re.compile(r"`dice(?:[-+]|-mod)?: *([^`]+)`")
"""Dice, or a count and a link, and then flags or a column's heading, each after a bar."""
_LINK = re.compile(
    r"([^\[]*?)d? *(?:\[\[([^\[\]|]*)[^\[\]]*\]\]|\[[^\[\]]*\]\(<?([^<>|]*?)>?\)) *(?:\|(.*))?"
)
_FLAG = re.compile(
    r"(?i)(?:no)?(?:dice|render|form|paren|round)|avg|none|floor|ceil|signed|line|xy|text\(.*"
)


def read_roller(formula: str, note: str) -> Mention | str:
    """What follows `dice:` in a note, or its bare words if the desk cannot roll it."""
    formula = formula.replace("\\|", "|").strip()
    if not (link := _LINK.fullmatch(formula)):
        dice = formula.partition("|")[0].strip()
        return Mention(MentionKind.DICE, count=dice) if can_roll(dice) else dice
    count = link[1].strip() if can_roll(link[1]) and link[1].strip() != "1" else ""
    target, _, block = unquote(link[2] or link[3] or "").partition("^")
    target = _note_name(target.partition("#")[0]) or note
    if not block:
        return Mention(MentionKind.TABLE, target, count, file_key(target))
    extras = map(str.strip, (link[4] or "").split("|"))
    heading = next((each for each in extras if not _FLAG.fullmatch(each)), "")
    # Until the table of one column arrives, the whole table stands in for it.
    keys = dict.fromkeys((block_key(target, block, heading), block_key(target, block)))
    return Mention(MentionKind.TABLE, heading or block, count, "/".join(keys))


def roller_words(formula: str) -> str:
    """Such as `2d6` or `2 × beast`."""
    roller = read_roller(formula, "")
    return roller.in_words() if isinstance(roller, Mention) else roller


def file_key(name: str) -> str:
    """What a link to a file calls the table in it."""
    return re.sub(r"[^\w-]", "_", unquote(name))


def block_key(note: str, block: str, heading: str = "") -> str:
    """What a link calls a table with a block id, or one column of it. Capitals do not count."""
    return "^".join(map(file_key, (_note_name(note), block, heading))).removesuffix("^").casefold()


def _note_name(path: str) -> str:
    return path.removesuffix(".md").rpartition("/")[2]
