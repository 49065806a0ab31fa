"""Reading dice notation, such as `4d6kh3 + 2`."""

import re
from functools import lru_cache

from narrator_desk.dice.expression import Expression
from narrator_desk.limits import EXPRESSION_LENGTH
from narrator_desk.refusal import Refusal

__all__ = ["Expression", "parse"]

_SMALL_INTEGER = re.compile(r"\s*-?[0-9]{1,9}\s*", re.ASCII)


@lru_cache(maxsize=4096)
def parse(text: str) -> Expression:
    """Read an expression, or refuse it with the place where it goes wrong."""
    if len(text) > EXPRESSION_LENGTH:
        raise Refusal(f"A dice expression may be at most {EXPRESSION_LENGTH} characters long.")
    if _SMALL_INTEGER.fullmatch(text):
        return Expression((int(text),), str(int(text)))
    # The grammar takes a twentieth of a second to load, which start-up should not pay.
    from narrator_desk.dice.grammar import read

    return read(text)
