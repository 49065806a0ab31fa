"""A marker word in every secret field of a sample campaign, and the few ways to release one."""

import re
from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from narrator_desk.campaign import belongings, fights, roster
from narrator_desk.campaign.map import rooms
from narrator_desk.campaign.map.encounter_setup import packed_up
from narrator_desk.campaign.players import aliases
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.tiles import Box
from narrator_desk.model.belongings import Item
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import scratch
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import Encounter, Token, Zone
from narrator_desk.model.journal import Page, Person, Place, Quest, QuestState, SessionPlan
from narrator_desk.model.journal_links import link
from narrator_desk.model.map.battle_map import BattleMap, Hazard, MapLabel
from narrator_desk.model.party_stash import STASH
from narrator_desk.model.places import occupants_of, put_tokens, put_zone
from narrator_desk.model.room_keys import LineKind, key_line, paragraphs
from narrator_desk.model.shops import Shop
from narrator_desk.model.tables.table import Table
from narrator_desk.rules.registry import system_of

_MARKER = re.compile(r"hush[a-z]+\d+x", re.IGNORECASE)
_MENTION = re.compile(r"\[\[.*?\]\]")
_LINK = re.compile(r"\[[^]]*\]\(doc:([^)]+)\)")


def markers_in(text):
    return {each.lower() for each in _MARKER.findall(text)}


class Markers:
    """Each is a word such as `Hushpin12x`, which says where it was planted."""

    def __init__(self):
        self._numbers, self._released = count(1), set()

    def new(self, kind):
        return f"Hush{kind}{next(self._numbers)}x"

    def unreleased(self, text):
        return sorted(markers_in(text) - self._released)

    def follow(self, documents, change):
        """Release what a step has made public, if its name says that it does so."""
        for release in _RELEASES:
            if re.match(release.steps, change.name):
                for document in filter(None, change.after.values()):
                    self._released |= markers_in(" ".join(release.public(documents, document)))


class _Release(NamedTuple):
    steps: str
    public: Callable[..., Iterable[str]]


def _true_name(documents, document):
    return [document.name] if getattr(document, "revealed", False) else []


def _out_of_hiding(documents, document):
    members = document.roster if isinstance(document, Encounter) else ()
    names = (documents.lookup(each.creature).name for each in members if not each.hidden)
    return (name for name in names if "Hushhidden" in name)


def _outside_the_marks(documents, document):
    """The narrator has deleted a `%%`, or has linked to a map or the like where players read."""
    if isinstance(document, Table):
        texts = [_MENTION.sub("", row.text) for row in document.rows]
    else:
        texts = [document.text] if isinstance(document, Page) else []
    unlinked = (_LINK.sub(lambda e: "" if "Hushtruename" in e[0] else e[0], text) for text in texts)
    return (words for text in unlinked for words in text.split("%%")[::2])


def _labels(documents, document):
    notes = document.notes if isinstance(document, BattleMap) else ()
    return (note.text for note in notes if not note.secret)


def _heard_of(documents, document):
    heard = isinstance(document, Quest) and document.state is not QuestState.UNHEARD
    return [document.name] if heard else []


def _loot_taken(documents, document):
    is_theirs = document.id == STASH or document.id in documents.campaign.party_order
    return (item.name for item in document.inventory) if is_theirs else ()


_RELEASES = (
    _Release("Take |Share out", _loot_taken),
    _Release(aliases.REVEAL, _true_name),
    _Release("Hide or reveal|Reveal(?! true)", _out_of_hiding),
    _Release("Show it to players", _labels),
    _Release("Write in|Edit", _outside_the_marks),
    _Release("Edit", _heard_of),
)


def planted(sample, markers):
    """The sample with its secrets marked, and with some of each kind that it lacks."""
    draft = scratch(DocumentIndex(sample))
    for kind, plant in _PLANTERS.items():
        for document in draft.all(kind):
            draft.put(plant(draft, document, markers.new))
    for map in draft.all(BattleMap):
        _key_a_room(draft, map, markers.new)
    everything = DocumentIndex(sample)
    everything.update(draft.changed)
    return list(everything)


def _creature(draft, creature, new):
    if creature.role is Role.CHARACTER:
        return replace(creature, notes=new("notes"))
    marked = {
        field: tuple(replace(each, name=f"{each.name} {new(field)}") for each in contents)
        for field in ("weapons", "spells", "traits", "gear", "skills")
        if (contents := getattr(creature, field, ()))
    }
    return replace(creature, notes=new("notes"), inventory=(Item(new("item")),), **marked)


def _encounter(draft, fight, new):
    """One kind of foe goes by an alias. A hidden creature and a hidden zone lie by the party."""
    foes = [each for each in draft.all(Creature) if each.owner == fight.id]
    name = new("truename")
    for foe in (each for each in foes if roster.base_name(each) == roster.base_name(foes[0])):
        draft.put(replace(foe, name=f"{name} {foe.name}", alias="Stranger"))
    (lurker,) = roster.add_to_roster(
        draft, fight.id, replace(foes[-1], id="", name=new("hidden"), alias="")
    )
    roster.set_hidden(draft, fight.id, [lurker], True)
    fight = draft.get(fight.id, Encounter)
    for token in packed_up(draft, fight).setup.tokens[:1]:
        area = Template(Shape.RADIUS, Box(token.x, token.y), 1)
        put_zone(draft, Zone(new("zone"), token.map, area, encounter=fight.id))
        put_tokens(draft, [replace(token, creature=lurker, x=token.x + 1, encounter=fight.id)])
    return replace(fight, name=new("encounter"), notes=new("notes"))


def _map(draft, map, new):
    places = [(t.x, t.y) for t in occupants_of(draft, map.id).tokens][:3]
    traps = (Hazard(name=new("hazard"), outcomes=(Damage(1),)) for _ in places)
    return replace(
        map,
        name=new("map"),
        notes=tuple(MapLabel(x=x + 0.5, y=y - 0.5, text=new("pin")) for x, y in places),
        hazards=tuple(e.covering({(x, y + 1)}) for e, (x, y) in zip(traps, places, strict=True)),
        props=tuple(replace(each, name=new("cover")) for each in map.props),
    )


def _key_a_room(draft, map, new):
    """Where the party stands, with a group that waits in plain view and carries loot."""
    for token in occupants_of(draft, map.id).tokens[:1]:
        npc = system_of(draft).creatures.new_npc("Lurker")
        group = fights.create(draft, new("encounter"))
        (id,) = roster.add_to_roster(draft, group, npc)
        draft.put(replace(draft.lookup(id), name=new("truename"), alias="Figure"))
        belongings.add(draft, id, [Item(new("loot"))])
        put_tokens(draft, [Token(id, map.id, token.x, max(token.y - 1, 0), encounter=group)])
        kinds = LineKind.CHECK, LineKind.TRAP, LineKind.LOOT
        # One word alone would be taken for the name of a skill, which whoever rolls it knows.
        lines = (key_line(kind, f"Some {new(kind.value)}", new("key")) for kind in kinds)
        draft.put(Place(name=new("key"), maps=(map.id,), id=f"0-key-{map.id}"))
        body = paragraphs("> Dust.", *lines)
        rooms.add_room(draft, map.id, (token.x + 0.5, token.y - 0.5), "Hall", body)


def _table(draft, table, new):
    rows = tuple(replace(row, text=f"{row.text} %%{new('column')}%%") for row in table.rows)
    return replace(table, name=new("table"), notes=new("notes"), rows=rows)


def _shop(draft, shop, new):
    stock = (replace(each, item=replace(each.item, text=new("ware"))) for each in shop.stock)
    return replace(shop, notes=new("notes"), stock=tuple(stock))


def _person(draft, person, new):
    person = replace(person, quirk=new("quirk"), goal=new("goal"))
    if statblock := draft.find(person.statblock, Creature):
        draft.put(replace(statblock, name=new("truename"), alias="Pilgrim"))
        return replace(person, name=new("truename"))
    return person


def _place(draft, place, new):
    return replace(place, sights=tuple(replace(e, about=new("sight")) for e in place.sights))


def _quest(draft, quest, new):
    return replace(quest, name=new("quest")) if quest.state is QuestState.UNHEARD else quest


def _page(draft, page, new):
    """A link to something with a secret name is a secret too, unless an alias stands in."""

    def kept_secret(found):
        if not (target := draft.lookup(found[1])):
            return found[0]
        secret = markers_in(target.name) and not isinstance(target, Creature | Person)
        return f"%%{link(target)}%%" if secret else link(target)

    disguised = [link(e) for e in draft.all(Creature) + draft.all(Person) if "Hushtrue" in e.name]
    paragraphs = (
        f"%%{new('paragraph')}%%",
        _LINK.sub(kept_secret, page.text.replace("%%", "")),  # Secrets do not nest.
        f"> They meet {', '.join(disguised)}. %%{new('paragraph')}%%",
        f"%%\n{new('paragraph')}\n\n> {new('paragraph')}\n%%",
    )
    return replace(page, text="\n\n".join(paragraphs))


_PLANTERS = {
    Creature: _creature,
    Encounter: _encounter,
    BattleMap: _map,
    Table: _table,
    Shop: _shop,
    Person: _person,
    Place: _place,
    Quest: _quest,
    SessionPlan: lambda draft, plan, new: replace(plan, name=new("plan")),
    Page: _page,
}
"""Pages come last, when all that they link to has its name."""
