"""Sound files of every kind that the desk reads, and all that must work on what it accepts."""

import io
import json
import zipfile
from contextlib import suppress
from functools import cache

from narrator_desk.campaign import fights, orders
from narrator_desk.campaign.players.handouts import handout
from narrator_desk.campaign.players.screen_filter import player_view
from narrator_desk.campaign.session import Session
from narrator_desk.campaign.tables.rolling import TableRoller
from narrator_desk.dice.notation import parse
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange import import_formats, new_campaigns, packs, uvtt_export
from narrator_desk.exchange.tables.bundled import bundled_for_orders
from narrator_desk.exchange.vault.export import vault_files
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import scratch
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.journal import Page
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.illumination import illuminate
from narrator_desk.model.questions import RecordedAnswers
from narrator_desk.model.tables.table import Table
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store.codec import Codec, encode
from tests.fixtures import simple_calendar, vaults, web_sheets, workbooks
from tests.fixtures.mangling import mangled, mangled_bytes, mangled_text
from tests.fixtures.manor import IMAGES, PAINTING, hall, manor

KINDS = "tables", "sheets", "maps", "packs", "catalogues", "calendars", "notes"
ROWS = [["2d6", "Find"], ["2-6", "[[1d4]] rats"], ["7–12", "A key"]]
FOUNDRY = {
    "name": "Finds",
    "formula": "1d6",
    "results": [
        {"range": [1, 3], "weight": 3, "type": 0, "text": "<p>[[/r 1d4]] rats</p>"},
        {"range": [4, 6], "weight": 3, "type": "document", "name": "Gems", "documentUuid": "a.b"},
    ],
}
WATABOU = {
    "title": "Tomb",
    "story": "Old.",
    "rects": [{"x": 0, "y": 0, "w": 4, "h": 3, "rotunda": True}, {"x": 4, "y": 1, "w": 1, "h": 1}],
    "doors": [{"x": 4, "y": 1, "dir": {"x": 1, "y": 0}, "type": 1}],
    "notes": [{"text": "A chest", "ref": "1", "pos": {"x": 1.5, "y": 1.5}}],
    "columns": [{"x": 1, "y": 1}],
    "water": [{"x": 2, "y": 2}],
}
SPELL = {"ID": "X1-1", "Name": "Scorch", "Cost": "1", "Type": "Action", "Range": "Cone 3 units"}
SPELL |= {"Description": "Deals <b>2 Fire Damage</b>.", "Upcast": "Increase the damage by +1."}
DICE = "3d6kh2+3", "2d20kl1 - 1d4", "(1d6 + 2) x 10", "4d6!", "d% + d66", "1d4 + -1"
ORDERS = (
    *("ghoul 2 takes 2d6 + 3 fire", "heal all 4", "poison 2 on ghoul 1 and ghoul 3 for 3 rounds"),
    *("add 3 ghoul", "-5", "roll 3d6kh2", "note the door is open", "ghoul 1 attacks ghoul 2"),
    *("ghoul attacks party with unarmed and grace rolling 6 5", "give 2 red cordials to ghoul"),
    *("ghoul casts fire orb on enemies at level 2", "start the fight", "rest 1 hour rolling 3"),
)


def zipped(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return out.getvalue()


def pack(rules):
    index = DocumentIndex(manor(rules).documents)
    return packs.write(index, [each for each in index if each.kind_name], IMAGES.get)


@cache
def sound_files():
    portrait = web_sheets.data_url(PAINTING)
    catalogue = json.dumps([SPELL]).encode()
    return {
        "tables": [
            *("\n".join(map(mark.join, ROWS)).encode() for mark in ",\t"),
            b"# Finds\n\n| d6 | Find |\n|--|--|\n| 1-3 | [[Gems]] |\n| 4+ | *1d4* rats |\n",
            b"Finds\n\n1. Rats\n2. A key\n",
            json.dumps(FOUNDRY).encode(),
            workbooks.xlsx("Finds", ROWS),
            workbooks.ods("Finds", ROWS),
        ],
        "sheets": [web_sheets.april(), web_sheets.july(charPortrait=portrait)],
        "maps": [uvtt_export.write(hall(), PAINTING, 10), json.dumps(WATABOU).encode(), PAINTING],
        "packs": [pack("mythlight"), pack("simple-attack")],
        "notes": [zipped(vaults.MARSH), vaults.MARSH["People/Vesna.md"].encode()],
        "calendars": [simple_calendar.export()],
        "catalogues": [catalogue, zipped({"spells.json": catalogue})],
    }


def spoiled(data, chance):
    """A zip file is mostly spoiled inside, since its checksums catch the rest."""
    if not data.startswith(b"PK"):
        return mangled(data, chance)
    if chance.random() < 0.1:
        return mangled_bytes(data, chance)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    filled = [name for name in parts if parts[name]]
    (name,) = chance.choices(filled, [len(parts[each]) ** 0.5 for each in filled])
    return zipped(parts | {name: mangled(parts[name], chance)})


def bring_in(data):
    """Import a file, save it and play with it. Only the import itself may be refused whole."""
    found = import_formats.read(data, "File")
    json.dumps(found.summary())
    "".join((found.name, *found.preview(), *found.notices)).encode()
    rules = found.rules if isinstance(found, packs.Pack) else "mythlight"
    session = Session(new_campaigns.blank(SYSTEMS[rules], "Test"), throw=seeded(0))
    draft = session.apply("Import", found.edit, RecordedAnswers(session.throw, {}, rolling=True))
    encode(session.log)
    codec = Codec(session.documents.campaign.rules)
    try:
        for document in filter(None, draft.changed.values()):
            codec.encode_checked(document)
            document.searchable_text()
            use(session, document)
    except Refusal as refusal:
        raise AssertionError("It was let in, and cannot be used.") from refusal
    return session


def use(session, document):
    documents = session.documents
    if isinstance(document, Creature):
        session.system.creatures.vitals(documents, document.id)
    if isinstance(document, BattleMap):
        illuminate(Battlefield.of(documents, document)).levels.sum()
        document.movement_barriers()
    if isinstance(document, Page):
        handout(documents, document.text)
        dict(vault_files(documents, [document], IMAGES.get))
    if isinstance(document, Table):
        with suppress(Refusal):
            TableRoller(scratch(documents), tuple).draw(document.id, 2)
    if isinstance(document, Encounter) and document.fighting():
        session.apply("Start", lambda draft: fights.start(draft, document.id))
        session.apply("Next", fights.next_turn)
    player_view(documents, session.log)


def try_file(kind, chance, more=()):
    bring_in(spoiled(chance.choice([*sound_files()[kind], *more]), chance))


def try_dice(chance):
    expression = parse(mangled_text(chance.choice(DICE), chance))
    assert parse(str(expression)).roll(seeded(1)).total == expression.roll(seeded(1)).total


def try_order(chance):
    rules = chance.choice(["mythlight", "simple-attack"])
    session = Session(manor(rules).documents, throw=seeded(0))
    creatures = session.documents.all(Creature)
    text = chance.choice(ORDERS).replace("ghoul", chance.choice(creatures).name.split()[0])
    selection = [chance.choice(creatures).id]
    typed = mangled_text(text, chance).encode(errors="replace").decode()  # As Qt hands it over.
    readings = orders.read(typed, session.documents, selection, bundled_for_orders(session.system))
    for order in readings[:2]:
        draft = session.apply(order.name, order.carry_out, order.answers(session.throw))
        encode([draft.changed, draft.events])
