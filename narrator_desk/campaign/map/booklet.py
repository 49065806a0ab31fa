"""A key's Markdown for paper, where it has no buttons to tell what else is in each room."""

import re

from narrator_desk.campaign.map.rooms import Room, keyed_by
from narrator_desk.campaign.reinforcements import head_count
from narrator_desk.model import room_keys
from narrator_desk.model.documents import Documents
from narrator_desk.model.journal import Page
from narrator_desk.model.markdown import escaped
from narrator_desk.model.room_keys import LineKind

_SECRET_LINE = re.compile(rf"^%%({'|'.join(e.label for e in LineKind)}): ((?:(?!%%).)*)%%$", re.M)


def booklet_text(documents: Documents, page: Page) -> str:
    """Any other page comes back as it is."""
    text = page.text
    for room in keyed_by(documents, page.id):
        if section := room_keys.sections(text).get(room.pin.number):
            body = _SECRET_LINE.sub(r"**\1** \2", room_keys.body_of(text, section).rstrip())
            text = room_keys.with_body(text, section, room_keys.paragraphs(body, *_contents(room)))
    return text


def _contents(room: Room) -> list[str]:
    party = room.documents.campaign.party_order
    groups = ([m for m in each.roster if m.creature not in party] for each in room.encounters())
    here = "; ".join(head_count(room.documents, members) for members in groups if members)
    hazards = "; ".join(", ".join((e.name, *map(str, e.outcomes))) for e in room.hazards())
    named = ("Creatures", here), ("On the floor", hazards)
    return [f"**{lead}** {escaped(words)}" for lead, words in named if words]
