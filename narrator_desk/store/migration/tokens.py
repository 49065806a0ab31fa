"""Format 1 kept tokens and zones in each encounter, and had one called Exploring between fights.

What was on the table stays there, and prepared groups wait in their rooms. All else that an
encounter held becomes its setup, so that it comes back with the encounter and shows no sooner.
"""

from contextlib import suppress

from narrator_desk.store.migration.json_rows import Json, Rows, of_kind


def upgrade(rows: Rows) -> None:
    with suppress(TypeError, AttributeError, KeyError):  # Decoding says what is damaged.
        for campaign in of_kind(rows, "campaign"):
            _Upgrade(rows, campaign).run()


class _Upgrade:
    def __init__(self, rows: Rows, campaign: Json) -> None:
        self._rows, self._campaign = rows, campaign
        self._party = set(campaign.get("party_order", ()))
        self._standing: dict[str, Json] = {}

    def run(self) -> None:
        fights = [row for row in self._rows.values() if "roster" in row]
        current = self._rows.get(self._campaign.get("encounter") or "")
        self._campaign["map"] = current.get("map") if current else None
        # The first to claim a creature or a tile has it.
        fights.sort(key=lambda fight: (fight is not current, not fight.get("exploring")))
        for fight in fights:
            self._upgrade(fight, fight is current)

    def _upgrade(self, fight: Json, is_current: bool) -> None:
        exploring, members = fight.pop("exploring", False), _members(fight)
        unused = exploring and not (members or fight.get("notes") or fight["name"] != "Exploring")
        known = members | self._party
        tokens = [each for each in fight.pop("tokens", ()) if each["creature"] in known]
        zones = fight.pop("zones", [])
        for each in *tokens, *zones, *_laid_out(fight.get("opening", {})):
            each["encounter"] = None if unused else fight["id"]
        for zone in *zones, *fight.get("opening", {}).get("zones", ()):
            zone["id"] = f"{fight['id']}-{zone['id']}"  # A copy had those of its original.
        if tokens:
            fight["map"] = fight.get("map") or tokens[0]["map"]
        if unused:
            self._dissolve(fight, is_current, tokens, zones)
        elif is_current:
            self._lay(tokens, zones)
        elif fight.get("stage", "prepared") == "prepared":
            self._wait(fight, tokens, zones)
        else:
            fight["setup"] = {"tokens": tokens, "zones": zones}

    def _dissolve(
        self, fight: Json, is_current: bool, tokens: list[Json], zones: list[Json]
    ) -> None:
        """The party stays where it was exploring, unless it has been put down since."""
        for zone in () if is_current else zones:
            zone["revealed"] = False
        placed = bool(self._standing.keys() & self._party)
        self._lay([] if placed else tokens, zones)
        for reminder in (each for each in fight.get("reminders", ()) if is_current):
            if token := self._standing.get(reminder["actor"]):
                self._occupants(token["map"]).setdefault("reminders", []).append(reminder)
        if is_current:
            self._campaign["encounter"] = None
        self._campaign["map"] = self._campaign["map"] or fight.get("map")
        del self._rows[fight["id"]]

    def _wait(self, fight: Json, tokens: list[Json], zones: list[Json]) -> None:
        """One that was prepared on the very tiles of another is a choice between the two."""
        current = self._rows.get(self._campaign.get("encounter") or "", {})
        busy = self._party | self._standing.keys() | _members(current)
        npcs = [each for each in tokens if each["creature"] not in busy]
        taken = {_tile(each) for id, each in self._standing.items() if id not in self._party}
        if taken.isdisjoint(map(_tile, npcs)):
            self._lay(npcs, zones)
            tokens, zones = [each for each in tokens if each["creature"] in busy], []
        fight["setup"] = {"tokens": tokens, "zones": zones}

    def _lay(self, tokens: list[Json], zones: list[Json]) -> None:
        for token in tokens:
            self._standing[token["creature"]] = token
            self._occupants(token["map"])["tokens"].append(token)
        for zone in zones:
            self._occupants(zone["map"])["zones"].append(zone)

    def _occupants(self, map: str) -> Json:
        id = f"{map}-occupants"
        blank = {"kind": "occupants", "id": id, "map": map, "tokens": [], "zones": []}
        return self._rows.setdefault(id, blank)


def _members(fight: Json) -> set[str]:
    return {member["creature"] for member in fight.get("roster", ())}


def _laid_out(layout: Json) -> list[Json]:
    return [*layout.get("tokens", ()), *layout.get("zones", ())]


def _tile(token: Json) -> tuple[str, int, int]:
    return token["map"], token["x"], token["y"]
