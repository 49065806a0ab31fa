"""What a row can say in double brackets.

    [[2d6]]   [[Gems]]   [[1d4 x Gems]]   [[coins: 3d6 x 10 silver]]
    [[item: 2 x Torch; worth 5 copper; weight 1]]   [[npc: 1d4 x Wolf]]   [[encounter: Ambush]]

As stored, a mention of a document ends in `|` and its id, so that renaming it breaks nothing.
Until that document arrives, it ends in what its file calls it, and after each `/` a stand-in.
"""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from narrator_desk.dice.in_text import SUM

BRACKETED = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]")
_DICE = rf"[-−]?{SUM}"
_ROLL = re.compile(_DICE)
_COUNTED = re.compile(rf"({_DICE})\s*(?:[xX*]\s|×)\s*(\S.*)")
_COINS = re.compile(rf"({_DICE})\s*(\w+)")
_KEYED = re.compile(r"(.*)\|([\w^/-]+)")


class MentionKind(StrEnum):
    DICE = "dice"
    TABLE = "table"
    ITEM = "item"
    COINS = "coins"
    NPC = "npc"
    ENCOUNTER = "encounter"


_LINKS = MentionKind.TABLE, MentionKind.NPC, MentionKind.ENCOUNTER


class Mention(Struct, frozen=True):
    kind: MentionKind
    name: str = ""
    """Of coins, the metal. An item's has its worth and weight after it."""
    count: str = ""
    """Dice, or nothing for one."""
    key: str = ""

    @property
    def is_link(self) -> bool:
        """Whether it names a document."""
        return self.kind in _LINKS

    def in_words(self) -> str:
        """Such as `2 × Torch (worth 5 copper)`."""
        if self.kind in (MentionKind.DICE, MentionKind.COINS):
            return f"{self.count} {self.name}".strip()
        first, *details = (part.strip() for part in self.name.split(";"))
        return (self.count and f"{self.count} × ") + first + "".join(f" ({it})" for it in details)

    def __str__(self) -> str:
        if self.kind is MentionKind.DICE:
            return f"[[{self.count}]]"
        times = " " if self.kind is MentionKind.COINS else " x "
        name = self.name.replace("[", "(").replace("]", ")")
        body = (self.count and self.count + times) + name + (self.key and f"|{self.key}")
        bare = self.kind is MentionKind.TABLE and _read(body).kind is MentionKind.TABLE
        return f"[[{body}]]" if bare else f"[[{self.kind}: {body}]]"


def mentions(text: str) -> Iterator[Mention]:
    return (_read(found[1]) for found in BRACKETED.finditer(text))


def replace_mentions(text: str, instead: Callable[[Mention], object]) -> str:
    """The text with something else in the place of each mention."""
    if "[[" not in text:
        return text
    return BRACKETED.sub(lambda found: str(instead(_read(found[1]))), text)


@lru_cache(maxsize=4096)
def _read(body: str) -> Mention:
    word, colon, rest = body.partition(":")
    word = word.strip().lower()
    kind = MentionKind(word) if colon and word in tuple(MentionKind) else None
    body = (rest if kind else body).strip()
    if kind is MentionKind.DICE or (not kind and _ROLL.fullmatch(body)):
        return Mention(MentionKind.DICE, count=body)
    kind, key = kind or MentionKind.TABLE, ""
    if kind in _LINKS and (keyed := _KEYED.fullmatch(body)):
        body, key = keyed.groups()
    counted = (_COINS if kind is MentionKind.COINS else _COUNTED).fullmatch(body)
    return Mention(kind, counted[2], counted[1], key) if counted else Mention(kind, body, "", key)
