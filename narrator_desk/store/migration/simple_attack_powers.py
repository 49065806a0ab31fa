"""Format 1 wrote Simple Attack's own spells and maneuvers as steps, with amounts in brackets."""

import re
from collections.abc import Iterator
from contextlib import suppress

from narrator_desk.model.rule_language import formulas
from narrator_desk.refusal import Refusal
from narrator_desk.store.migration.json_rows import Json, Rows, of_kind

_WEAPON, _ONE_ATTACK = "[weapon]", "1 attack"
_DURATIONS = _ONE_ATTACK, "1d6 rounds", "1d6 minutes", "1d6 hours", "1 day"
_USED_UP = "energy sword", "resistant", "siphoned", "drained"
"""The conditions that work once when they have no timer."""
_WHEN = {"plain": ["not critical"], "crit": ["critical"]}
_SPECIALS = "slay", "raise", "counter", "read defenses", "read abilities"
_TIME_NAMES = {"circle": "circle_time rounds", "circle-1": "lesser_time rounds"}
_SPAN = re.compile(r"(.+?) *(round|minute|hour|day)s?")


def upgrade(rows: Rows) -> None:
    creatures = of_kind(rows, "simple attack character", "simple attack npc")
    for row in (*creatures, *of_kind(rows, "simple attack lessons", "simple attack fight")):
        # Decoding a damaged row says what is wrong with it.
        with suppress(TypeError, AttributeError, KeyError):
            _upgrade_row(row)


def _upgrade_row(row: Json) -> None:
    begun = (each["known"] for each in (row, row.get("ritual") or {}) if "known" in each)
    for known in (*row.get("magic", ()), *row.get("maneuvers", ()), *begun):
        if isinstance(power := known.get("spell", known.get("maneuver")), dict):
            _Power(power, is_spell="spell" in known).upgrade()
    for reminder in row.get("reminders", ()):
        if "dice" in (answers := reminder.get("answers", {})):
            answers["dice"] = f"{answers['dice']}d6!"


class _Power:
    def __init__(self, power: Json, is_spell: bool) -> None:
        self._power, self._is_spell = power, is_spell
        self._aim, self._explodes = power.get("aim", "self"), power.pop("explodes", False)

    def upgrade(self) -> None:
        power, old = self._power, self._power.pop("steps", [])
        if self._aim in ("roll", "strike"):
            do = [self._attack(old)]
        elif self._aim == "willing":
            ask = "ask: The target avoids it"
            plain = [_with(step, [f"not {ask}"]) for step in self._steps(old, after_a_hit=False)]
            do = [*plain, _with(self._attack(old), [ask])]
        else:
            do = self._steps(old, after_a_hit=False)
        power["rules"] = [{"on": "used", "do": do}] if do else []
        power["runs"] = "all" if old or power.get("brews") else "story"
        power["aim"] = "one" if self._aim in ("roll", "strike", "willing") else self._aim
        power["travel"] = any(step["does"] == "teleport" for step in old)
        for field in power.keys() & {"range", "area", "targets", "uses"}:
            written, power[field] = power[field], 0
            with suppress(Refusal):
                power[field] = self._amount(written) if written else 0
        if power.get("per") == "battle":
            power["per"] = "fight"

    def _attack(self, old: list[Json]) -> Json:
        """A weapon now deals its damage unless a bonus says otherwise."""
        attack: Json = {"step": "attack"}
        bonuses = [{"step": "modify", "figure": "dice crit"}] if self._explodes else []
        blows = [s for s in old if s["does"] in ("damage", "half damage") and not s.get("on_user")]
        if self._aim == "strike":
            blows = [step for step in blows if step.get("amount") == _WEAPON]
            attack["weapon"] = "any"
            bonuses += _weapon_damage(blows)
        else:
            blows = [s for s in blows if (s["does"], s.get("when", "hit")) == ("damage", "hit")][:1]
            try:
                amounts = [self._amount(step.get("amount") or "1") for step in blows]
            except Refusal:
                blows, amounts = [], []
            attack["damage"] = [{"step": "damage", "amount": each} for each in amounts]
        rest = [step for step in old if not any(step is blow for blow in blows)]
        return attack | {"bonuses": bonuses, "hit": self._steps(rest, after_a_hit=True)}

    def _steps(self, old: list[Json], after_a_hit: bool) -> list[Json]:
        found = []
        for step in old:
            when = _WHEN.get(step.get("when", ""), [])
            if not after_a_hit and when == ["critical"]:
                continue
            try:
                needs = (
                    [f"target.penalty >= {self._amount(step['needs'])}"]
                    if step.get("needs")
                    else []
                )
                new = [
                    _with(e, (when if after_a_hit else []) + needs)
                    for e in self._step(step, after_a_hit)
                ]
            except Refusal:
                told = (
                    step.get(field, "")
                    for field in ("does", "amount", "condition", "lasts", "says")
                )
                new = [{"step": "remind", "text": " ".join(filter(None, told))}]
            found += [each | {"to": "self"} if step.get("on_user") else each for each in new]
        return found

    def _step(self, step: Json, after_a_hit: bool) -> Iterator[Json]:
        does, written = step["does"], step.get("amount", "1")
        amount = whole = self._amount(written or "1", self._explodes)
        if after_a_hit and not step.get("on_user"):
            added = "bonus" if amount == 0 else f"{amount} + bonus"
            whole = amount if "blow" in str(amount) else added
        if does in ("damage", "heal"):
            yield {"step": does, "amount": whole}
        elif does == "half damage":
            yield {"step": "damage", "amount": f"half({whole})"}
        elif does == "move":
            yield {"step": "move", "tiles": whole, "feet": True}
        elif does == "hobble":
            yield {"step": "give", "condition": "penalty", "lasts": f"{whole} rounds"}
        elif does == "lift":
            ended = step.get("condition") or self._power["name"]
            yield {"step": "end", "condition": ended, "stacks": amount if written else 0}
        elif does == "inflict":
            yield from self._inflict(step, amount)
        else:
            yield from self._rarer_step(step, amount)

    def _rarer_step(self, step: Json, amount: formulas.Amount) -> Iterator[Json]:
        if (does := step["does"]) == "teleport":
            yield _teleport()
        elif does == "raise":
            for lasts, when in self._durations(step.get("lasts") or "[circle]", once=False):
                yield _with({"step": "special", "effect": does, "lasts": lasts}, when)
        elif does in _SPECIALS:
            yield {"step": "special", "effect": does, "amount": amount}
        else:
            says = step.get("says") or "is affected"
            text = says if step.get("on_user") or self._aim == "self" else f"the target {says}"
            yield {"step": "remind", "text": text, "amount": amount if "{}" in says else 0}

    def _inflict(self, step: Json, amount: formulas.Amount) -> Iterator[Json]:
        condition = step.get("condition", "")
        stacks = max(amount, 1) if isinstance(amount, int) else amount
        stacks = f"max({stacks}, 1)" if "-" in str(stacks) else stacks
        given = (
            {"step": "give", "condition": condition, "stacks": stacks}
            if condition
            else {"step": "grant"}
        )
        for lasts, when in self._durations(step.get("lasts", ""), once=condition in _USED_UP):
            yield _with(given | {"lasts": lasts}, when)

    def _durations(self, written: str, once: bool) -> Iterator[tuple[str, list[str]]]:
        """Each with what must hold for it. A bare number was a circle of the table."""
        each = [part.strip() for part in written.split("/")]
        if len(each) > 1 and self._is_spell:
            for circle, part in enumerate(each, 1):
                at = f"circle {'>=' if circle == len(each) else '=='} {circle}"
                yield from ((lasts, [at, *when]) for lasts, when in self._durations(part, once))
        elif not each[0] or each[0] == _ONE_ATTACK:
            yield "1 round" if each[0] and not once else "", []
        elif span := _SPAN.fullmatch(each[0]):
            count = self._amount(span[1])
            yield f"{count} {span[2]}{'' if count == 1 else 's'}", []
        elif isinstance(rank := self._amount(each[0]), int):
            yield from self._durations(_DURATIONS[min(max(rank, 1), 5) - 1], once)
        else:
            yield from self._by_the_table(rank, once)

    def _by_the_table(self, rank: str, once: bool) -> Iterator[tuple[str, list[str]]]:
        rank = rank.strip("()") if rank.count("(") == 1 and rank[0] + rank[-1] == "()" else rank
        named = _TIME_NAMES.get(rank if self._is_spell else rank.replace("tier", "circle"))
        if named and once:
            yield from (("", [f"{rank} <= 1"]), (named, [f"{rank} > 1"]))
        elif named:
            yield named, []
        else:
            for row, sign in enumerate(("<=", "==", "==", "==", ">="), 1):
                for lasts, _ in self._durations(_DURATIONS[row - 1], once):
                    yield lasts, [f"{rank} {sign} {row}"]

    def _amount(self, written: str, explodes: bool = False) -> formulas.Amount:
        text = "".join(written.lower().split()).replace("−", "-").replace("–", "-")
        words = {
            "lvl": "level",
            "hp": "hp_spent",
            "weapon": "blow" if self._aim == "strike" else "1",
        }
        words |= {} if self._is_spell else {"circle": "1"}
        text = re.sub(
            r"\[[^\]]*\]", lambda b: re.sub(r"[a-z]+", lambda w: words.get(w[0], w[0]), b[0]), text
        )
        text = re.sub(r"\[(\w+)\](?!d)", r"\1", text.replace("x", "*"))
        text = re.sub(r"(?<!\d)0+(?=\d)", "", text.replace("[", "(").replace("]", ")"))
        amount = formulas.read(re.sub(r"d6(?![!0-9])", "d6!", text) if explodes else text)
        if not formulas.names(amount) <= {"level", "odd", "tier", "circle", "hp_spent", "blow"}:
            raise Refusal(f"Cannot read {written}.")
        return amount


def _weapon_damage(blows: list[Json]) -> Iterator[Json]:
    """What becomes of it on a plain hit, and on a crit."""

    def dealt(case: str) -> str:
        return next((s["does"] for s in blows if s.get("when", "hit") in ("hit", case)), "")

    changes: dict[str, Json] = {
        "": {"amount": 0, "operation": "set"},
        "half damage": {"operation": "halve"},
    }
    same = dealt("plain") == dealt("crit")
    for case in ("crit",) if same else ("plain", "crit"):
        if change := changes.get(dealt(case)):
            yield _with(
                {"step": "modify", "figure": "damage", **change}, [] if same else _WHEN[case]
            )


def _teleport() -> Json:
    def way(name: str, score: int) -> Json:
        passed, failed = (
            {"step": "special", "effect": "teleport"},
            {"step": "remind", "text": "goes astray"},
        )
        check = {"step": "check", "feat": "luck", "score": score, "to": "self"}
        return {"name": name, "do": [check | {"passed": [passed], "failed": [failed]}]}

    return {"step": "choose", "options": [way("Near", 2), way("Far", 4)]}


def _with(step: Json, when: list[str]) -> Json:
    return step | {"when": [*when, *step.get("when", ())]} if when else step
