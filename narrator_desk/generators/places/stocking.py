"""Giving each room of a layout its purpose, furniture, foes, trap, loot and key."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import mean

from msgspec.structs import replace

from narrator_desk.campaign import roster
from narrator_desk.campaign.map import editing, rooms
from narrator_desk.generators import groups
from narrator_desk.generators.balance import Balance, forecast_line
from narrator_desk.generators.interface import FitTarget, Generated, Section
from narrator_desk.generators.item_picker import ItemPicker, party_level
from narrator_desk.generators.loot import draw_loot
from narrator_desk.generators.part_dice import Dice, PartDice, RowText
from narrator_desk.generators.places.furnishing import RoomFloor
from narrator_desk.generators.places.key_writer import KeyWriter, described, ways_out
from narrator_desk.generators.places.painting import painted
from narrator_desk.generators.places.settings import (
    Area,
    Kind,
    Layout,
    Setting,
    Use,
    ground_named,
    place_data,
)
from narrator_desk.generators.places.survey import Exit, Survey
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Tile, centre
from narrator_desk.grid.walls import WallKind
from narrator_desk.model import places, room_keys
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id, unused_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import Encounter, Token
from narrator_desk.model.journal import Page
from narrator_desk.model.map.battle_map import BattleMap, Hazard, RoomPin
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.model.map.prop_kinds import kind_of
from narrator_desk.model.map.props import Prop
from narrator_desk.model.markdown_secrets import with_hidden_text_marked
from narrator_desk.model.tables import secret_text
from narrator_desk.model.tables.table import Row
from narrator_desk.model.wording import counted, joined
from narrator_desk.rules.registry import system_of

_LEADS = "Check", "Props", "Floor", "Use", "Harm", "Clue", "Leader", "Captive", "Prize"
_LOOT = {Use.ORDINARY: "pockets", Use.LAIR: "hoard", Use.SECRET: "chest"}
_PASSED_THROUGH = Use.ENTRANCE, Use.ORDINARY
_USE = re.compile(r"\bUse: ([\w ,]*)")
_PLAIN_NAMES = {
    Use.ENTRANCE: "Way in",
    Use.ORDINARY: "Room",
    Use.LAIR: "Lair",
    Use.SECRET: "Secret room",
}
_PICKING = "Tinker, difficult. They pick the lock."
_TRAP_HARM, _PRIZE = 0.3, Coins(gold=20)
"""The first is a share of a character's Health."""


def _at_the_door(draft: Draft, group: Id) -> Id:
    """A forecast brings a party that is on no map to the way into the group's room."""
    places.take_off(draft, draft.campaign.party_order)
    return group


class Stocking:
    """Each room's dice are keyed by its place in the layout, which no reroll changes."""

    def __init__(
        self, draft: Draft, dice: Dice, layout: Layout, setting: Setting, theme: str, start: Tile
    ) -> None:
        self._draft, self._dice, self._setting, self._theme = draft, dice, setting, theme
        self.map, self._areas = layout
        self._is_new = not draft.lookup(self.map.id)
        self._survey = survey = Survey(self.map)
        self._distances = survey.walk([start]) | survey.walk_openly(start)
        self._exits = survey.exits(self._areas)
        self._standing = Battlefield.of(draft, self.map).creatures.values()
        self._taken = {tile for each in self.map.props for tile in each.box.tiles()}
        self._taken.update(*(each.box.tiles() for each in self._standing))
        stairs = (each.box.grown(1) for each in self.map.props if kind_of(each).other_end)
        self._taken.update({start}, *(box.tiles() for box in stairs))
        self._taken.update(*(each.tiles for each in self.map.hazards))
        if self._is_new and setting.kind is Kind.WILDS:
            self._taken.update(Region(self.map.box, self.map.ground.array() == Ground.EARTH))
        self._page = rooms.key_page(draft, self.map)
        self._numbers = self._numbered()
        self._picker = ItemPicker(dice, party_level(draft))
        self._skills = place_data().skills.get(system_of(draft).key, {})
        self._target: FitTarget | None = None
        self._story = self._read_story()
        self._share_out()

    def stock(self, *head: Section) -> Generated:
        """Put it all in the draft, and describe it."""
        story, sections = self._tell_story(), []
        for index in sorted(self._numbers, key=self._numbers.__getitem__):
            sections.append(self._stock_room(index, self._areas[index]))
        editing.save_map(self._draft, self.map)
        self._draft.put(self._page)
        if self._target:
            lead = "Against the leader, a rested"
            sections.insert(
                0, Section("", [forecast_line(self._draft, self._dice.recipe.fit, lead)])
            )
        return Generated(self.map.name, self.map.id, [*head, story, *sections], self._target)

    def _numbered(self) -> dict[int, int]:
        """Nearest the way in first, after any numbers that are in use."""
        used = {*room_keys.sections(self._page.text), *(pin.number for pin in self.map.rooms)}
        numbers = {n: area.pin.number for n, area in enumerate(self._areas) if area.pin}

        def distance(index: int) -> tuple[bool, float]:
            tiles, use, _ = self._areas[index]
            steps = mean(self._distances[tile] for tile in tiles if tile in self._distances)
            return use is not Use.ENTRANCE, steps

        new = sorted((n for n in range(len(self._areas)) if n not in numbers), key=distance)
        return numbers | {n: number for number, n in enumerate(new, max(used, default=0) + 1)}

    def _with_use(self, *uses: Use) -> list[int]:
        return [n for n, area in enumerate(self._areas) if area.use in uses]

    def _share_out(self) -> None:
        """Which rooms have what. Traps, loot and clues favour those that have no foes."""
        ordinary = self._with_use(Use.ORDINARY)
        self._dice.part("contents").random.shuffle(ordinary)
        fights = min(len(ordinary), 2 + (len(ordinary) - 2) // 3)
        calm = [*reversed(ordinary), *self._with_use(Use.ENTRANCE, Use.LAIR)]
        self._fights = ordinary[:fights]
        self._traps = calm[: max(len(self._areas) // 4, 1)]
        self._looted = ordinary[::3]
        clues = [*self._with_use(Use.ENTRANCE), *ordinary[1::2], *ordinary[::2]] or calm
        self._clues = [
            (clues[n % len(clues)], e) for n, e in enumerate(self._story.fields.get("Clue", ()))
        ]
        locked = self._setting.kind is Kind.DUNGEON and self._is_new
        self._key_room = self._looted[0] if locked and ordinary else None

    def _rows(self, tables: Sequence[str], use: str = Use.ORDINARY) -> list[Row]:
        """A narrator's table with no row for a use has all its rows serve."""
        rows = self._dice.rows(*(f"Places: {name}" for name in tables))
        uses = ("".join(_USE.findall(row.text)).lower() or Use.ORDINARY for row in rows)
        return [row for row, its in zip(rows, uses, strict=True) if use in its] or rows

    def _deal(self, part: PartDice, rows: list[Row], index: int, among: Sequence[int]) -> RowText:
        return RowText.read(part.deal(rows, among.index(index), len(among)), _LEADS)

    def _read_story(self) -> RowText:
        part = self._dice.part("story")
        text = part.deal(self._dice.fresh_rows(f"Places: {self._theme} stories"))
        name = secret_text.public("".join(part.draw("Given names").results))
        return RowText.read(text.replace("{name}", name), _LEADS)

    def _tell_story(self) -> Section:
        key = KeyWriter(self._skills)
        key.aloud("Rumour", self._story.public, "story")
        key.secret("The truth", self._story.secret)
        own = with_hidden_text_marked(self._page.text)[0]  # Front matter is secret only at the top.
        self._page = replace(self._page, text=room_keys.paragraphs(key.text, own))
        return Section("", key.parts)

    def _stock_room(self, index: int, area: Area) -> Section:
        exits, key = self._exits[index], KeyWriter(self._skills)
        floor = RoomFloor(self._survey, area.tiles, exits, self._distances, self._taken)
        own = [
            each for each in self.map.props if (each.x, each.y) in area.tiles and not each.hidden
        ]
        trapped = floor.trap_tiles() if index in self._traps else frozenset()
        name = "" if area.pin else self._describe(index, floor, own, key)
        if not area.pin:
            self._tell_ways_out(index, exits, key)
        for clue in (clue for room, clue in self._clues if room == index):
            key.secret("Clue", clue)
        if area.use is Use.LAIR:
            key.secret("Captive", self._story.field("Captive"))
        if trapped:
            self._lay_trap(index, trapped, key)
        occupied = any(each.box[:2] in area.tiles for each in self._standing)
        if (area.use is Use.LAIR or index in self._fights) and not occupied:
            self._post_group(index, name, floor, key)
        if area.use in (Use.LAIR, Use.SECRET) or index in self._looted:
            self._hide_loot(index, [*own, *floor.props], key)
        self.map = replace(self.map, props=(*self.map.props, *floor.props))
        return Section(self._write_key(index, name, floor.pin_tile(), key.text), key.parts)

    def _describe(self, index: int, floor: RoomFloor, own: list[Prop], key: KeyWriter) -> str:
        """Return its name. One that the narrator has furnished or pictured is told as it is."""
        area, setting, part = self._areas[index], self._setting, self._dice.part(f"room {index}")
        details = self._rows(["details"], "outdoors" if setting.kind is Kind.WILDS else "indoors")
        detail = self._deal(part, details, index, range(len(self._areas)))
        furnished = any(each.look != "column" and not kind_of(each).other_end for each in own)
        if not self._is_new and (furnished or self.map.background):
            key.aloud("Read aloud", f"{described(own)} {detail.public}".strip(), part.key)
            key.secret("", detail.secret)
            return _PLAIN_NAMES[area.use]
        tables = setting.tables if area.use is Use.ORDINARY else setting.tables[:1]
        if area.use is Use.SECRET:
            tables = ("secret rooms" if setting.kind.is_built else "secret hollows",)
        rows, alike = self._rows(tables, area.use), self._with_use(area.use)
        room = self._deal(part, rows, index, alike)
        # A detail tells of who passes through, or points to the lair.
        extra = [detail] if part.random.random() < 0.3 and area.use in _PASSED_THROUGH else []
        self._lay_floor(area, room.listed("Floor"), floor, part)
        floor.furnish(room.listed("Props") or room.public.lower().split(), part.random)
        if area.use is Use.LAIR or index in self._fights:
            floor.furnish(groups.themes()[self._theme].belongings, part.random)
        litter = part.random.choices(place_data().litter[setting.kind], k=len(area.tiles) // 24)
        floor.furnish(litter, part.random)
        if alike.index(index) >= len(rows):
            # There can be a second kitchen, but not with the same cook hiding in it.
            room, extra = RowText(room.name, described(floor.props), "", {}), [detail]
        key.aloud("Read aloud", " ".join(each.public for each in (room, *extra)), part.key)
        key.secret("", " ".join(each.secret for each in (room, *extra)))
        for check in room.fields.get("Check", ()):
            key.check(check)
        return room.name or _PLAIN_NAMES[area.use]

    def _lay_floor(self, area: Area, names: list[str], floor: RoomFloor, part: PartDice) -> None:
        """A name alone is the whole floor, and one after `some` is a patch."""
        for name in names if self._is_new else ():
            ground = ground_named(name.removeprefix("some "))
            if ground and ground.footing is not Footing.IMPASSABLE:
                tiles = set(area.tiles)
                if name.startswith("some "):
                    tiles = floor.runner() if ground is Ground.CARPET else floor.patch(part.random)
                self.map = painted(self.map, tiles, ground)

    def _tell_ways_out(self, index: int, exits: Sequence[Exit], key: KeyWriter) -> None:
        told = [each for each in exits if each.door or self._setting.kind is not Kind.WILDS]
        key.secret("Ways out", ways_out(told, self._numbers))
        if any(WallKind.LOCKED in (each.door, each.far_door) for each in exits):
            if self._key_room is not None:
                key.secret("Locked door", f"Its key is in room {self._numbers[self._key_room]}.")
            key.check(_PICKING, "lock")
        tells = self._rows(["secret doors"], "built" if self._setting.kind.is_built else "natural")
        hiding = [
            n for n, its in enumerate(self._exits) if any(e.door is WallKind.SECRET for e in its)
        ]
        if index in hiding and self._areas[index].use is not Use.SECRET:
            part = self._dice.part(f"secret door {index}")
            key.check(
                self._deal(part, tells, index, hiding).field("Check"), "secret door", part.key
            )

    def _lay_trap(self, index: int, tiles: frozenset[Tile], key: KeyWriter) -> None:
        part, system = self._dice.part(f"trap {index}"), system_of(self._draft)
        rows = self._rows(["traps"], self._setting.kind)
        trap = self._deal(part, rows, index, self._traps)
        types = system.all_damage_types(self._draft).values()
        balance = Balance(self._draft)
        amount = max(round(mean(map(balance.health, balance.party)) * _TRAP_HARM), 1)
        harm = Damage(amount, next((each for each in trap.listed("Harm") if each in types), ""))
        hazard = Hazard(name=trap.name or "Trap", outcomes=(harm,)).covering(tiles)
        self.map = replace(self.map, hazards=(*self.map.hazards, hazard))
        key.trap(hazard.name, f"{trap.public} {trap.secret} It deals {harm}.", part.key)
        for check in trap.fields.get("Check", ()):
            key.check(check, "trap")

    def _post_group(self, index: int, room: str, floor: RoomFloor, key: KeyWriter) -> None:
        draft, part, area = self._draft, self._dice.part(f"foes {index}"), self._areas[index]
        led = area.use is Use.LAIR
        where = f"{self._numbers[index]} of {self.map.name}"
        name = f"{room}, room {where}" if room not in ("", "Room") else f"Room {where}"
        name = unused_name(name, draft.all(Encounter))
        widest = min(floor.widest(), 3 if led else 2)
        recipe = self._dice.recipe
        id = groups.add_group(draft, name, self._theme, part.random, recipe, led=led, widest=widest)
        everyone = [draft.get(e.creature, Creature) for e in draft.get(id, Encounter).roster]
        spots = {each.id: floor.stand(each.footprint, part.random) for each in everyone}
        roster.remove_from_roster(draft, id, [each for each, spot in spots.items() if not spot])
        if not (standing := {each: spot for each, spot in spots.items() if spot}):
            draft.remove(id)
            return
        tokens = (Token(e, self.map.id, *spot, encounter=id) for e, spot in standing.items())
        places.put_tokens(draft, tokens)
        group = draft.put(replace(draft.get(id, Encounter), map=self.map.id))
        notes = self._story.field("Leader")
        if led:
            self._target = groups.fitted(draft, id, recipe, partial(_at_the_door, group=id))
        else:
            doing = self._deal(part, self._rows([f"{self._theme} doings"]), index, self._fights)
            notes = f"{doing.public} {doing.secret}".strip()
        counts = Counter(roster.base_name(each) for each in everyone if each.id in standing)
        first, *others = (counted(count, each) for each, count in counts.items())
        who = f"{first}{', leading ' if led else ' and '}{joined(others)}" if others else first
        key.fight(draft.put(replace(group, notes=notes)), f"{who}. {notes}", part.key)

    def _hide_loot(self, index: int, props: list[Prop], key: KeyWriter) -> None:
        part, use = self._dice.part(f"loot {index}"), self._areas[index].use
        coins, items = draw_loot(self._picker, part, _LOOT[use])
        if use is Use.LAIR and (prize := self._story.field("Prize").rstrip(".")):
            items += (Item(prize, worth=_PRIZE),)
        if index == self._key_room:
            items += (Item("Iron key", text="opens the locked door"),)
        looks = {each.look for each in props}
        holder = next((each for each in place_data().containers if each in looks), None)
        where = f"In the {holder}." if holder else "Under a loose stone."
        key.loot(coins, items, where, part.key)

    def _write_key(self, index: int, name: str, tile: Tile, text: str) -> str:
        """Return the room's title."""
        area, number, page = self._areas[index], self._numbers[index], self._page
        if area.pin:
            self._draft.put(page)
            self._draft.put(self.map)
            rooms.add_paragraph(self._draft, self.map.id, area.pin.id, text)
            self._page = self._draft.get(page.id, Page)
            self.map = self._draft.get(self.map.id, BattleMap)
            return rooms.Room.get(self._draft, self.map.id, area.pin.id).title
        reach = max(self._survey.walk([tile], lambda _, to: to in area.tiles).values())
        x, y = centre(tile)
        pin = RoomPin(x=x, y=y, number=number, page=page.id, reach=max(reach, 1))
        self.map = replace(self.map, rooms=(*self.map.rooms, pin))
        self._page = replace(page, text=room_keys.with_section(page.text, number, name, text))
        return f"{number}. {name}"
