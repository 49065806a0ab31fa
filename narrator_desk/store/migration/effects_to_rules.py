"""Format 1 had effects, and a field for each thing that a power could do. Both become rules."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import deepcopy

from msgspec import DecodeError
from msgspec.json import decode, encode

from narrator_desk.store.migration.json_rows import Json, Rows, objects, of_kind

_ENTRIES = "mythlight trait", "mythlight spell", "mythlight gear", "mythlight weapon"
_CREATURES = "mythlight character", "mythlight npc", "mythlight vehicle"
_OF_A_POWER = "damage", "healing", "resist", "partial", "upcast", "later", "span", "scenes"
_TICKS = {"turn start": "turn starts", "round end": "round ends"}
_WEARS_AT = {
    "stack each round": ("round ends",),
    "stack each turn": ("turn starts",),
    "stack when hurt": ("takes damage",),
    "stack when resisting": ("passes", "fails"),
    "after attack": ("hits", "misses"),
}
_PERIODS = {"scene": "round", "sleep": "day"}
_ENDINGS = {"turn starts": "their next turn", "this turn ends": "this turn"}
_DAMAGED = TypeError, AttributeError, KeyError, ValueError, IndexError, DecodeError
"""Decoding the row says what is wrong with it."""


def upgrade(rows: Rows) -> None:
    mythlight = not any(row.get("rules") == "simple-attack" for row in of_kind(rows, "campaign"))
    for row in rows.values():
        with suppress(*_DAMAGED):
            if row.get("kind") == "condition":
                _upgrade_condition(row, mythlight)
            if row.get("kind") in _CREATURES:
                _name_kinds(row)
            _upgrade_within(row)
    for row in of_kind(rows, "mythlight character"):
        with suppress(*_DAMAGED):
            _upgrade_last_sheet(row)
    for fight in of_kind(rows, "mythlight encounter"):
        with suppress(*_DAMAGED):
            _upgrade_turn_states(rows, fight)


def upgrade_events(events: list[Json]) -> None:
    for event in events:
        with suppress(*_DAMAGED):
            _upgrade_within(event)
            if "endured" in event:
                for status in event.get("worn", ()):
                    status["stacks"] = 1
                if event.pop("endured"):
                    event["why"] = " and ".join(filter(None, (event.get("why"), "an Orc endures")))


def _name_kinds(creature: Json) -> None:
    """What it holds need not say what it is, in a file that was written by hand."""
    for field, kind in zip(("traits", "spells", "gear", "weapons"), _ENTRIES, strict=True):
        for entry in creature.get(field, ()):
            entry.setdefault("kind", kind)


def _upgrade_within(value: object) -> None:
    for each in objects(value):
        if each.get("kind") in _ENTRIES:
            _upgrade_entry(each)
        elif isinstance(each.get("effects"), list):
            each["rules"] = _rules(each.pop("effects"))


def _upgrade_condition(row: Json, mythlight: bool) -> None:
    row["rules"] = _rules(row.pop("effects", ()))
    for moment in _WEARS_AT.get(expiry := row.get("expiry", ""), ()):
        afraid = {"when": ["fear"]} if mythlight and moment in ("passes", "fails") else {}
        row["rules"].append({"on": moment, **afraid, "do": [{"step": "end", "stacks": 1}]})
    if expiry in _WEARS_AT:
        del row["expiry"]


def _upgrade_entry(entry: Json) -> None:
    effects, given = entry.pop("effects", []), entry.pop("inflicts", [])
    if entry["kind"] == "mythlight weapon":
        hits = [{"on": "hits", "to": "target", "do": list(map(_step, given))}] if given else []
        rules = _rules(effects) + hits
    else:
        spell = entry["kind"] == "mythlight spell"
        old = {"span": "timed" if spell else "always", "effects": effects, "inflicts": given}
        reaches = (
            entry.get("range", spell) or entry.get("area") or entry.get("sort") == "modification"
        )
        old |= {"reaches": reaches} | {
            field: entry.pop(field) for field in _OF_A_POWER if field in entry
        }
        rules = _power_rules(old, spell, usable=spell or "use" in entry or "uses" in entry)
        entry.pop("proposal", None)
        if "uses" in entry:
            entry["uses"] = _by_level(0, entry["uses"])
        if "refresh" in entry:
            entry["refresh"] = _PERIODS.get(entry["refresh"], entry["refresh"])
    if rules:
        entry["rules"] = rules


def _power_rules(old: Json, spell: bool, usable: bool) -> list[Json]:
    span, effects, weapon = old["span"], old["effects"], old["span"] == "one attack"
    damage, healing = _damage_and_healing(old, spell and not weapon)
    given = list(map(_step, old["inflicts"]))
    if span == "toggled" or (span == "timed" and effects):
        lasts = {"toggle": True} if span == "toggled" else {"lasts": _rounds(old.get("scenes", 1))}
        given.append({"step": "grant", **lasts, "rules": _rules(effects)})
    steps = damage + given + healing
    if weapon:
        bonuses = [_lasting(each) for each in effects if each.get("type") == "modify"]
        parts = {"damage": damage, "bonuses": bonuses, "hit": given}
        steps = [{"step": "attack", "weapon": "any", **{k: v for k, v in parts.items() if v}}]
    elif feat := old.get("resist"):
        anyway = {"passed": deepcopy(damage)} if old.get("partial") and damage else {}
        steps = [{"step": "check", "feat": feat, "failed": steps, **anyway}]
    held = _rules(effects) if span == "always" else []
    # What could be used for its cost alone still can, and its ticks still cost nothing.
    used = steps or (usable and any("on" in rule for rule in held))
    own = not old["reaches"] and steps and all(step["step"] in ("grant", "heal") for step in steps)
    return held + ([{"on": "used", **({"to": "self"} if own else {}), "do": steps}] if used else [])


def _damage_and_healing(old: Json, spell: bool) -> tuple[list[Json], list[Json]]:
    upcast = [_times(old["upcast"], "upcast")] if old.get("upcast") else []
    later = old.get("later", ())
    damage = [_damage(each.get("amount", "1"), each.get("type")) for each in old.get("damage", ())]
    if damage:
        first = _by_level(damage[0]["amount"], later)
        damage[0]["amount"] = _sum(first, *(["spell_damage"] if spell else []), *upcast)
    healed = _by_level(old.get("healing", 0), () if damage else later)
    return damage, [{"step": "heal", "amount": _sum(healed, *upcast)}] if healed else []


def _rules(effects: Iterable[Json]) -> list[Json]:
    effects = list(effects)
    lasting = [_lasting(each) for each in effects if each["type"] != "tick"]
    ticks = (each for each in effects if each["type"] == "tick")
    return [*([{"do": lasting}] if lasting else []), *map(_tick, ticks)]


def _lasting(effect: Json) -> Json:
    if effect["type"] == "prevent":
        return {"step": "prevent", "condition": effect["condition"]}
    amount = _by_level(effect.get("amount", 0), effect.get("later", ()))
    amount = _times(amount, "stacks") if effect.get("per_stack") else amount
    step = {"step": "modify", "figure": effect["figure"], "amount": amount}
    if effect.get("operation", "add") != "add":
        step["operation"] = effect["operation"]
    return step | ({"when": [f"target has: {effect['against']}"]} if effect.get("against") else {})


def _tick(effect: Json) -> Json:
    step = _step(effect["outcome"])
    if "amount" in step:
        step["amount"] = _by_level(step["amount"], effect.get("later", ()))
    if (every := effect.get("grows_every")) and step["step"] in ("damage", "heal"):
        step["amount"] = _sum(step["amount"], f"divide_down(stacks, {every})")
    return {"on": _TICKS[effect["at"]], "do": [step]}


def _step(outcome: Json) -> Json:
    match outcome.get("outcome"):
        case "damage":
            return _damage(outcome["amount"], outcome.get("type"))
        case "healing":
            return {"step": "heal", "amount": outcome["amount"]}
        case "adjustment":
            return {"step": "adjust", "counter": outcome["counter"], "amount": outcome["amount"]}
    if not outcome.get("condition"):
        step = {
            "step": "grant",
            "name": outcome["name"],
            "rules": _rules(outcome.get("effects", ())),
        }
    else:
        step = {"step": "give", "condition": outcome["condition"], "name": outcome["name"]}
        step |= {
            key: outcome[key] for key in ("stacks", "type") if outcome.get(key) not in (None, 1, "")
        }
    if timer := outcome.get("timer"):
        until, count = timer.get("until", "rounds"), timer.get("count", 1)
        step["lasts"] = (
            _rounds(count) if until == "rounds" else _ENDINGS.get(until, "end of their next turn")
        )
    return step


def _damage(amount: int | str, type: str | None) -> Json:
    amount = int(amount) if str(amount).isdecimal() else amount
    return {"step": "damage", "amount": amount} | ({"type": type} if type else {})


def _by_level(first: int | str, later: Iterable[Sequence[int]]) -> int | str:
    amounts = {1: first} | {max(level, 1): amount for level, amount in sorted(map(tuple, later))}
    steps = (f"{amount} at {level}" for level, amount in amounts.items() if level > 1)
    return f"[{', '.join((str(amounts[1]), *steps))}]" if len(amounts) > 1 else amounts[1]


def _times(amount: int | str, name: str) -> str:
    return name if amount == 1 else f"-{name}" if amount == -1 else f"{amount} * {name}"


def _sum(first: int | str, *more: str) -> int | str:
    return " + ".join((str(first), *more)) if more else first


def _rounds(count: int) -> str:
    return f"{count} round" + ("" if count == 1 else "s")


def _upgrade_last_sheet(character: Json) -> None:
    """Each field of it is kept as JSON within a string."""
    for field, text in character.get("imported", {}).items():
        _upgrade_within(value := decode(text))
        character["imported"][field] = encode(value).decode()


def _upgrade_turn_states(rows: Rows, fight: Json) -> None:
    for id, state in fight.get("turn_states", {}).items():
        state.pop("met", None)
        if state.pop("ticked", False):
            state["begun"] = max(sum(turn["creature"] == id for turn in fight.get("taken", ())), 1)
        if state.pop("endured", False) and fight.get("stage") == "running" and id in rows:
            rows[id]["fired"] = {"april-species-orc-relentless:0": "fight"}
