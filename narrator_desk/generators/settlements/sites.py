"""A settlement's points of interest, each with its person and any shop."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, cycle, islice
from typing import NamedTuple

import msgspec

from narrator_desk.generators.cast import Cast
from narrator_desk.generators.part_dice import Dice, RowText
from narrator_desk.generators.people import People
from narrator_desk.model.documents import Document, Value
from narrator_desk.model.journal import Person
from narrator_desk.resource_paths import resource


class SettlementData(Value, frozen=True):
    sizes: Mapping[str, int]
    """How many points of interest each has."""
    quarters: Mapping[str, str]
    """Where those of each table stand, in the order in which the page lists them."""
    first: tuple[str, ...]
    then: tuple[str, ...]
    """The tables of the first points of interest, and those that the others take turns at."""


@cache
def settlement_data() -> SettlementData:
    data = resource("generators", "settlements.json").read_bytes()
    return msgspec.json.decode(data, type=SettlementData)


class Site(NamedTuple):
    key: str
    name: str
    quarter: str
    row: RowText
    person: Person


def deal_sites(dice: Dice, count: int) -> list[Site]:
    """Quarter by quarter. Their people are not in the draft yet."""
    data, people, sites = settlement_data(), People(dice, count), list[Site]()
    tables = sorted(islice(chain(data.first, cycle(data.then)), count), key=[*data.quarters].index)
    for index, table in enumerate(tables):
        key, alike = f"site {index}", tables.count(table)
        rows = dice.fresh_rows(f"Settlements: {table}")
        text = dice.part(key).deal(rows, index - tables.index(table), alike)
        row = RowText.read(text, ("Keeper", "Shop"))
        person = people.person(dice.part(f"{key} person"), index, row.field("Keeper").strip("."))
        name = row.name or f"{person.name}’s house"
        sites.append(Site(key, name, data.quarters[table], row, person))
    return sites


def cast_of(sites: Sequence[Site], **others: Document) -> Cast:
    """Their people are `{a}`, `{b}` and `{c}`, who are found at `{at a}` and so on."""
    roles: dict[str, Document | str] = {**others}
    for letter, site in zip("abc", sites, strict=False):
        where = f"the {site.name[4:]}" if site.name.startswith("The ") else site.name
        roles |= {letter: site.person, f"at {letter}": where}
    return Cast(roles)
