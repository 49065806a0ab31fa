"""Loot by kind and level: for the rooms of a place, or on its own."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec.structs import astuple

from narrator_desk.campaign.belongings import merge_piles
from narrator_desk.campaign.map import rooms
from narrator_desk.generators.interface import Generated, Generator, Option, Part, Recipe, Section
from narrator_desk.generators.item_picker import ItemPicker, described, gold_for, level_option
from narrator_desk.generators.part_dice import Dice, PartDice
from narrator_desk.model import room_keys
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.documents import Documents, Value, by_name, numbered_names, unused_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.money import METALS, add_coins
from narrator_desk.model.tables.table import Purpose, Row, Table
from narrator_desk.resource_paths import resource


class Line(Value, frozen=True):
    """One draw on the table of `coins`, or one find from some `tables`."""

    label: str
    coins: str = ""
    tables: tuple[str, ...] = ()
    share: float = 1


class Kind(Value, frozen=True):
    label: str
    lines: tuple[Line, ...]


class Loot(NamedTuple):
    coins: Coins
    items: tuple[Item, ...]


@cache
def kinds() -> Mapping[str, Kind]:
    data = resource("generators", "loot.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, Kind])


def draw_loot(picker: ItemPicker, part: PartDice, kind: str) -> Loot:
    return _together(_draw_line(picker, part, line) for line in kinds()[kind].lines)


def _draw_line(picker: ItemPicker, part: PartDice, line: Line) -> Loot:
    if not line.coins:
        return Loot(Coins(), picker.find(part, line.tables, line.share))
    drawn, times = part.draw(line.coins), line.share * gold_for(picker.level) / gold_for(1)
    return Loot(picker.times(drawn.coins, times), drawn.items)


def _together(lots: Iterable[Loot]) -> Loot:
    coins, items = zip(*lots, strict=True)
    return Loot(add_coins(*coins), merge_piles(item for each in items for item in each))


def _options(documents: Documents) -> list[Option]:
    keyed = (
        (f"{map.name}, {room.title}", f"{map.id} {room.pin.id}")
        for map in by_name(documents.all(BattleMap))
        for room in rooms.rooms_of(documents, map)
    )
    places = numbered_names([("A table, to draw when it is found", ""), *keyed])
    return [
        Option("kind", "Loot", "chest", {each.label: key for key, each in kinds().items()}),
        level_option(documents),
        Option("room", "Keep it in", "", places),
    ]


def _make(draft: Draft, recipe: Recipe) -> Generated:
    dice, kind = Dice(draft, recipe), kinds()[recipe.word("kind")]
    picker, lots, parts = ItemPicker(dice, recipe.number("level")), [], []
    for index, line in enumerate(kind.lines):
        part = dice.part(f"line {index}")
        lots.append(lot := _draw_line(picker, part, line))
        listed = [str(lot.coins)] if lot.coins != Coins() else []
        words = "\n".join((*listed, *(described(draft, e) for e in lot.items))) or "Nothing"
        parts.append(Part(line.label, words, part.key))
    loot, name = _together(lots), f"{kind.label}, level {picker.level}"
    if recipe.word("room"):
        room = rooms.Room.get(draft, *recipe.word("room").rsplit(" ", 1))
        rooms.add_paragraph(draft, room.map.id, room.pin.id, room_keys.loot_line(*loot))
        return Generated(name, room.pin.page, [Section("", parts)])
    name = unused_name(name, draft.all(Table))
    table = Table(name=name, rows=(_row(loot),), repeats=False, purpose=Purpose.LOOT)
    return Generated(name, draft.put(table).id, [Section("", parts)])


def _row(loot: Loot) -> Row:
    metals = zip(astuple(loot.coins), METALS, strict=True)
    mentions = [f"coins: {count} {metal}" for count, metal in metals if count][::-1]
    for item in loot.items:
        several = f"{item.quantity} x " if item.quantity > 1 else ""
        details = (f"worth {item.worth}" if item.worth != Coins() else "", item.text)
        weight = f"weight {item.weight:g}" if item.weight else ""
        mentions.append("; ".join(filter(None, (f"item: {several}{item.name}", weight, *details))))
    return Row(", ".join(f"[[{each}]]" for each in mentions) or "Nothing")


GENERATOR = Generator("Generate loot", _options, _make)
