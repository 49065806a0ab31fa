"""What both editions write in the same way: gear, coins, items, and a player's own inventions."""

from collections.abc import Iterable, Iterator, Mapping

from narrator_desk.model.belongings import Coins, Item
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Spell, Trait
from narrator_desk.rules.mythlight.catalogue_import.fields import first_number
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm

SLOTS = "armor", "shield", "cloak"
_MOST_COINS = 999_999_999


def gear(form: WebForm, slot: str, box: str) -> Gear:
    return Gear(name=form.text(f"{slot}_name"), armor=form.amount(f"{slot}_{box}"))


def gear_notes(form: WebForm, slots: Iterable[str] = SLOTS) -> dict[str, str]:
    return {form.text(f"{slot}_name") or slot.title(): form.text(f"{slot}_notes") for slot in slots}


def coins(form: WebForm, prefix: str = "") -> Coins:
    return Coins(*(form.count(prefix + metal, _MOST_COINS) for metal in Coins.__struct_fields__))


def items(form: WebForm, lists: Mapping[str, str]) -> Iterator[Item]:
    """The rows that are not blank, from lists given with the word that marks their items."""
    for key, mark in lists.items():
        for row in form.rows(key):
            name, text = row.text("name"), _description(row)
            if name or text:
                yield Item(f"{mark}{name or 'Unnamed item'}", row.weight(), text)


def own_traits(rows: list[WebForm]) -> Iterator[Trait]:
    for row in rows:
        name = row.text("name") or "Unnamed trait"
        yield Trait(name=name, cost=first_number(row.text("cost"), 1), text=_description(row))


def own_spells(rows: list[WebForm]) -> Iterator[Spell]:
    for row in rows:
        name = row.text("name") or "Unnamed spell"
        row.notice(f"{name} is the player’s own spell. It comes as text: set its damage by hand.")
        level, tiles = first_number(row.text("cost"), 0), first_number(row.text("range"), 1)
        yield Spell(name=name, level=level, range=tiles, text=_description(row))


def _description(row: WebForm) -> str:
    return row.text("description", "desc", "effect")
