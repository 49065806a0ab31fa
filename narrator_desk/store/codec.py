"""Documents and events to JSON, and back to the kinds that one rule system stores."""

from functools import reduce
from operator import or_
from types import GenericAlias

import msgspec
from msgspec.json import Decoder

from narrator_desk.campaign.stored_types import document_kinds, event_kinds
from narrator_desk.model.documents import Document
from narrator_desk.model.events import Event
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store.disk_errors import Unsavable

UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_UNSTORABLE = "a recent change holds something that cannot be stored, and has to be undone"


class Codec:
    def __init__(self, rules: str) -> None:
        if rules not in SYSTEMS:
            raise Refusal(f"This campaign is for a game that this desk does not know: {rules}.")
        self.rules = rules
        events = reduce(or_, event_kinds(SYSTEMS[rules]))
        self.document: Decoder[Document] = Decoder(reduce(or_, document_kinds(SYSTEMS[rules])))
        self.events: Decoder[tuple[Event, ...]] = Decoder(GenericAlias(tuple, (events, ...)))

    def encode_checked(self, document: Document) -> bytes:
        """The document as JSON that is known to load, since structs check nothing when made."""
        encoded = encode(document)
        try:
            self.document.decode(encoded)
        except UNREADABLE as error:
            raise Unsavable(f"{_UNSTORABLE} ({error})") from error
        return encoded


def encode(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except (TypeError, UnicodeEncodeError) as error:
        raise Unsavable(f"{_UNSTORABLE} ({error})") from error
