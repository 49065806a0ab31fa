"""One way of reading what was typed."""

from msgspec import Struct

from narrator_desk.model.draft import Edit


class Order(Struct, frozen=True):
    reading: str
    """The sentence that is shown before Enter."""
    name: str
    """What the step is called in the history."""
    edit: Edit
