"""Format 1 knew no secrets, strikes or code, so what would now be their marks stays text."""

import re
from contextlib import suppress

from narrator_desk.model.tables.mentions import BRACKETED
from narrator_desk.model.tables.secret_text import escape_marks
from narrator_desk.store.migration.json_rows import Json, Rows, of_kind

_NEW_MARK = re.compile(
    r"\\[^%\n]|\\?%(?:\\?%)+|(`|~(?=~)|(?<=~)~|^[-*_](?=(?: *[-*_]){2,} *$))", re.M
)
# The name of a table, an NPC or an encounter must go on matching it.
_NAME_OR_PERCENTS = re.compile(rf"(?!\[\[\s*item\s*:){BRACKETED.pattern}|%%+", re.IGNORECASE)


def upgrade(rows: Rows) -> None:
    for page in of_kind(rows, "note", "plan", "quest", "place", "person"):
        if isinstance(text := page.get("text"), str):
            page["text"] = _NEW_MARK.sub(_escape_markdown, text)
    for document in of_kind(rows, "table", "draws", "shop"):
        with suppress(TypeError, AttributeError, KeyError):  # Decoding says what is damaged.
            _escape_plain_text(document)


def upgrade_events(events: list[Json]) -> None:
    for event in events:
        if event.get("event") == "drew" and isinstance(event.get("result"), str):
            event["result"] = escape_marks(event["result"])


def _escape_markdown(found: re.Match[str]) -> str:
    if found[0].endswith("%"):
        return r"\%" * found[0].count("%")
    return "\\" + found[0] if found[1] else found[0]


def _escape_plain_text(document: Json) -> None:
    for row in document.get("rows", ()):
        if "%%" in row.get("text", ""):
            row["text"] = _NAME_OR_PERCENTS.sub(
                lambda found: found[0] if found[1] else escape_marks(found[0]), row["text"]
            )
    for draw in document.get("latest", ()):
        draw["results"] = [escape_marks(each) for each in draw["results"]]
    for ware in document.get("stock", ()):
        ware["item"]["name"] = escape_marks(ware["item"]["name"])
