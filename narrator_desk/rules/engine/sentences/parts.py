"""The pieces of a rule's sentence, each of which a form can offer to change."""

from collections.abc import Iterator

from msgspec import Struct

from narrator_desk.rules.engine.sentences.vocabulary import Subject

KIND = "step"
"""The field of the part that says what kind of step it is."""


class Part(Struct, frozen=True):
    """Some words, and the field of the rule or the step that they tell of, if any."""

    text: str
    field: str = ""
    index: int = 0
    """Which entry, of a field that has several."""
    implied: bool = False
    """Whether it goes without saying, so that only a form shows it."""


Parts = Iterator[Part]


def verb_part(who: Subject, text: str) -> Part:
    return Part(who.does(text), KIND)
