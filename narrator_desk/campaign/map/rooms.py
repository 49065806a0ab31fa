"""Keyed rooms: making one, and finding its key and all that is in it."""

from functools import cached_property

from msgspec.structs import replace

from narrator_desk.campaign.map import editing
from narrator_desk.campaign.map.encounter_setup import floors_of
from narrator_desk.grid.tiles import Point, Tile
from narrator_desk.model import places, room_keys
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Token
from narrator_desk.model.journal import Page, Place
from narrator_desk.model.journal_links import linked
from narrator_desk.model.map.battle_map import REACH, BattleMap, Hazard, RoomPin, maps_keyed_by
from narrator_desk.model.map.room_areas import room_of, tiles_of
from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_secrets import Span, secret
from narrator_desk.model.room_keys import KeyLine, LineKind
from narrator_desk.refusal import Refusal


class Room:
    """A numbered pin, its section of a page, and what is on its tiles."""

    def __init__(self, documents: Documents, map: BattleMap, pin: RoomPin) -> None:
        self.documents, self.map, self.pin = documents, map, pin
        self.page = documents.find(pin.page, Page)
        self.section = room_keys.sections(self.page.text).get(pin.number) if self.page else None

    @classmethod
    def find(cls, documents: Documents, map: Id, pin: Id) -> "Room | None":
        found = documents.find(map, BattleMap)
        pins = (each for each in (found.rooms if found else ()) if each.id == pin)
        return next((cls(documents, found, each) for each in pins if found), None)

    @classmethod
    def get(cls, documents: Documents, map: Id, pin: Id) -> "Room":
        if room := cls.find(documents, map, pin):
            return room
        raise Refusal("That room is no longer on the map.")

    @property
    def title(self) -> str:
        return self.section.title if self.section else f"Room {self.pin.number}"

    @property
    def text(self) -> str:
        return room_keys.body_of(self.page.text, self.section) if self.page and self.section else ""

    @cached_property
    def tiles(self) -> set[Tile]:
        return tiles_of(self.map, self.pin)

    def in_page(self, span: Span) -> Span:
        """Where a part of `text` is in the page."""
        page, section = self.page, self.section
        offset = room_keys.body_offset(page.text, section) if page and section else 0
        return span[0] + offset, span[1] + offset

    def lines(self, kind: LineKind) -> list[KeyLine]:
        if not (self.page and self.section):
            return []
        lines = room_keys.key_lines(self.page.text, self.section)
        return [line for line in lines if line.kind is kind and line.phrases]

    def tokens(self) -> list[Token]:
        here = places.occupants_of(self.documents, self.map.id).tokens
        return [token for token in here if (token.x, token.y) in self.tiles]

    def encounters(self) -> list[Encounter]:
        """Those that its key links to, and then any other that waits in it."""
        standing = (token.encounter for token in self.tokens())
        waiting = (id for id in standing if id and places.is_waiting(self.documents, id))
        ids = dict.fromkeys((*linked(self.text), *waiting))
        return [found for id in ids if (found := self.documents.find(id, Encounter))]

    def hazards(self) -> list[Hazard]:
        return [each for each in self.map.hazards if not each.tiles.isdisjoint(self.tiles)]


def rooms_of(documents: Documents, map: BattleMap) -> list[Room]:
    return [Room(documents, map, pin) for pin in sorted(map.rooms, key=lambda pin: pin.number)]


def keyed_by(documents: Documents, page: Id) -> list[Room]:
    every = (room for map in maps_keyed_by(documents, page) for room in rooms_of(documents, map))
    return [room for room in every if room.pin.page == page]


def fought_in(documents: Documents, fight: Encounter) -> list[Room]:
    """The rooms in which its own NPCs began, and those whose keys link to it."""
    party = documents.campaign.party_order
    began = {room_of(documents, t) for t in fight.opening.tokens if t.creature not in party}
    floors = (documents.find(id, BattleMap) for id in sorted(floors_of(documents, fight)))
    every = (room for map in floors if map for room in rooms_of(documents, map))
    return [e for e in every if (e.map.id, e.pin.id) in began or fight.id in linked(e.text)]


def add_room(
    draft: Draft, map: Id, at: Point, name: str = "", body: str = "", reach: int = REACH
) -> RoomPin:
    """Pin the next number at a point, and give it a section of the map's page.

    A section that is written already and has no pin yet is used, if nothing is given for a new one.
    """
    page = key_page(draft, draft.get(map, BattleMap))
    pinned = {p.number for m in draft.all(BattleMap) for p in m.rooms if p.page == page.id}
    written = room_keys.sections(page.text).keys()
    unpinned = () if name or body else written - pinned
    number = min(unpinned, default=max((0, *pinned, *written)) + 1)
    pin = RoomPin(x=at[0], y=at[1], number=number, page=page.id, reach=reach)
    editing.place_feature(draft, map, pin)
    if number not in written:
        draft.put(replace(page, text=room_keys.with_section(page.text, number, name, body)))
    return pin


def key_page(draft: Draft, map: BattleMap) -> Page:
    """That of its last room, or else a place that lists the map, which is made if there is none."""
    pages = (draft.find(pin.page, Page) for pin in reversed(map.rooms))
    listing = (each for each in draft.all(Place) if map.id in each.maps)
    found = next(filter(None, pages), None) or min(listing, key=lambda e: e.id, default=None)
    return found or draft.put(Place(name=map.name, maps=(map.id,)))


def key_pins(draft: Draft, map: Id) -> None:
    """Make a room of each plain pin, as an imported dungeon has, with its words as a secret."""
    if not (pins := [note for note in draft.get(map, BattleMap).notes if note.secret]):
        raise Refusal("This map has no plain pins.")
    for pin in pins:
        editing.remove_feature(draft, map, pin.id)
        add_room(draft, map, (pin.x, pin.y), body=secret(escaped(pin.text)))


def use_page(draft: Draft, map: Id, page: Id) -> None:
    """Have all of a map's numbers stand for the sections of another page."""
    old = draft.get(map, BattleMap)
    draft.put(replace(old, rooms=tuple(replace(pin, page=page) for pin in old.rooms)))


def write(draft: Draft, map: Id, pin: Id, body: str | None = None, name: str | None = None) -> None:
    """Change a room's words or name. A section or a page that has been deleted is begun again."""
    room = Room.get(draft, map, pin)
    page, number = room.page or key_page(draft, room.map), room.pin.number
    editing.place_feature(draft, map, replace(room.pin, page=page.id))
    text = page.text
    if number not in room_keys.sections(text):
        text = room_keys.with_section(text, number, "")
    if name is not None:
        text = room_keys.with_name(text, room_keys.sections(text)[number], name)
    if body is not None:
        text = room_keys.with_body(text, room_keys.sections(text)[number], body)
    draft.put(replace(page, text=text))


def add_paragraph(draft: Draft, map: Id, pin: Id, markdown: str) -> None:
    write(draft, map, pin, room_keys.paragraphs(Room.get(draft, map, pin).text.rstrip(), markdown))
