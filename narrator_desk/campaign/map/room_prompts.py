"""Adding to a room's key by answering questions, so that nobody need know how it is written."""

from narrator_desk.campaign import fights, roster
from narrator_desk.campaign.map import encounter_setup, rooms, token_placement
from narrator_desk.campaign.map.rooms import Room
from narrator_desk.campaign.orders.untargeted import addable
from narrator_desk.campaign.tables.links import BundledDocuments
from narrator_desk.grid.tiles import tile_at
from narrator_desk.limits import CREATURES_IN_ENCOUNTER
from narrator_desk.model import places
from narrator_desk.model.creatures import Role
from narrator_desk.model.documents import Id, by_name, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.journal_links import link, linked
from narrator_desk.model.markdown import escaped
from narrator_desk.model.name_search import name_key
from narrator_desk.model.room_keys import LineKind, key_line
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of


def add_line(draft: Draft, map: Id, pin: Id, kind: LineKind) -> None:
    system, room = system_of(draft), Room.get(draft, map, pin)
    label, example, more, offered = {
        LineKind.CHECK: ("Roll", system.check_example, "What it finds", ()),
        LineKind.TRAP: ("Name", "Needle", "What it does", [e.name for e in room.hazards()]),
        LineKind.LOOT: ("Loot", "2d6 gold, 2 x Torch", "Where it is", system.goods.names(draft)),
    }[kind]
    words = draft.ask.words("what", label, "", offered).strip()
    rest = draft.ask.words("rest", more, "1d6 damage" if kind is LineKind.TRAP else "").strip()
    if not words:
        raise Refusal(f"Such as “{example}”." if example else "Say what is rolled.")
    rooms.add_paragraph(draft, map, pin, key_line(kind, escaped(words.rstrip(".")), rest))


def add_group(draft: Draft, map: Id, pin: Id, bundled: BundledDocuments) -> None:
    """New creatures, or an encounter that is prepared, to wait around the pin."""
    room = Room.get(draft, map, pin)
    waiting = by_name(each for each in draft.all(Encounter) if places.is_waiting(draft, each.id))
    own = next((each.id for each in room.encounters() if each in waiting), "")
    options = {"A new one": "", **distinct_names(waiting)}
    id = draft.ask.choose("group", "Encounter", options, own) if waiting else ""
    known = addable(draft, bundled, several=False)
    name = draft.ask.words("who", "Who", "", sorted({name for name, _ in known})).strip()
    count = draft.ask.amount("count", "How many", 1, 1, CREATURES_IN_ENCOUNTER)
    if not (id or name):
        raise Refusal("Name a creature, from the bestiary or a new one.")
    id = id or fights.create(
        draft, room.section.name if room.section and room.section.name else name
    )
    if name:
        alike = (each for label, each in known if name_key(label) == name_key(name))
        creature = next(alike, None) or system_of(draft).creatures.new_npc(name)
        roster.add_to_roster(draft, id, creature, 1 if creature.role is Role.INDIVIDUAL else count)
    group, there = draft.get(id, Encounter), {token.creature for token in room.tokens()}
    coming = [member.creature for member in group.roster if member.creature not in there]
    # A little way off, or they would hide the room's number.
    x, y = middle = tile_at((room.pin.x, room.pin.y))
    near = min(sorted(room.tiles), key=lambda t: abs(t[0] - x) + abs(t[1] - y - 3), default=middle)
    if coming:
        encounter_setup.prepare(
            draft, id, lambda trial: token_placement.place_near(trial, map, coming, near)
        )
    if id not in linked(room.text):
        rooms.add_paragraph(draft, map, pin, key_line(LineKind.FIGHT, link(group)))
