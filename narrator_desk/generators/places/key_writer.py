"""The words of a room's key, for its page and for the preview at once."""

from collections import Counter
from collections.abc import Mapping, Sequence

from narrator_desk.generators.interface import Part
from narrator_desk.generators.places.plan import WAYS
from narrator_desk.generators.places.survey import Exit
from narrator_desk.grid.walls import WallKind
from narrator_desk.model import room_keys
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.journal_links import link
from narrator_desk.model.map.prop_kinds import kind_of
from narrator_desk.model.map.props import Prop
from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_secrets import secret
from narrator_desk.model.room_keys import LineKind, key_line
from narrator_desk.model.wording import joined

_COMPASS = dict(zip(WAYS, ("east", "south", "west", "north"), strict=True))
_DOORS = {None: "passage", WallKind.LOCKED: "locked door", WallKind.SECRET: "secret door"}
_UNCOUNTED = "hay", "rubble", "blood", "treasure"
_MOST_ROOMS_AHEAD, _MOST_DESCRIBED = 3, 5


class KeyWriter:
    """All is plain text. Only what is read `aloud` is public. `part` is the key to reroll by."""

    def __init__(self, skills: Mapping[str, str]) -> None:
        self._skills = skills
        self.text = ""
        self.parts: list[Part] = []

    def aloud(self, label: str, words: str, part: str) -> None:
        self._add(room_keys.read_aloud(words), label, words, part)

    def secret(self, label: str, words: str) -> None:
        if words := words.strip():
            lead = f"**{label}.** " if label else ""
            self._add(secret(lead + escaped(words)), label or "Secret", words)

    def check(self, words: str, about: str = "", part: str = "") -> None:
        """Such as `Awareness, difficult. What it finds.` What it is `about` goes on its button."""
        if words:
            roll, _, result = words.partition(". ")
            roll = self._skills.get(roll.partition(",")[0], roll)
            roll += f", {about}" if about else ""
            line = key_line(LineKind.CHECK, escaped(roll), result)
            self._add(line, "Check", ". ".join(filter(None, (roll, result))), part)

    def trap(self, name: str, words: str, part: str) -> None:
        words = " ".join(words.split())
        self._add(key_line(LineKind.TRAP, escaped(name), words), "Trap", f"{name}. {words}", part)

    def fight(self, group: Encounter, words: str, part: str) -> None:
        self._add(key_line(LineKind.FIGHT, link(group), words), "Foes", words, part)

    def loot(self, coins: Coins, items: tuple[Item, ...], where: str, part: str) -> None:
        listed = ", ".join(str(each) for each in (coins, *items) if each != Coins())
        line = room_keys.loot_line(coins, items, where) if listed else ""
        self._add(line, "Loot", f"{listed}. {where}" if listed else "None.", part)

    def _add(self, markdown: str, label: str, words: str, part: str = "") -> None:
        self.text = room_keys.paragraphs(self.text, markdown)
        self.parts.append(Part(label, words, part))


def ways_out(exits: Sequence[Exit], numbers: Mapping[int, int]) -> str:
    """Such as `North: door to 3.` Open country, which leads everywhere, goes unsaid."""
    ways: dict[tuple[str, frozenset[int]], list[str]] = {}
    for each in (each for each in exits if each.door or 0 < len(each.to) <= _MOST_ROOMS_AHEAD):
        name = _DOORS.get(each.door) or str(each.door)
        if far := each.far_door:
            name += f", then {'another' if far is each.door else f'a {_DOORS.get(far) or far}'}"
        ways.setdefault((name, each.to), []).append(_COMPASS[each.way])
    sentences = []
    for (name, to), sides in ways.items():
        rooms = joined([str(n) for n in sorted(numbers[each] for each in to)]) if to else ""
        ahead = f" to {rooms or 'the outside'}" if len(to) <= _MOST_ROOMS_AHEAD else ""
        sentences.append(f"{max(sides, key=sides.count).title()}: {name}{ahead}.")
    return " ".join(sentences)


def described(props: Sequence[Prop]) -> str:
    """By their looks, since a prop's own name may give it away."""
    looks = Counter(kind_of(each).name.lower() for each in props if not each.picture)
    named = [_some(name, count) for name, count in looks.most_common(_MOST_DESCRIBED)]
    return f"You see {joined(named)}." if named else ""


def _some(name: str, count: int) -> str:
    if name.endswith("s") or name in _UNCOUNTED:
        return name
    if count == 1:
        return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
    return f"more than one {name}" if name.endswith(("h", "f", "x")) else f"{count} {name}s"
