"""Spoils a sound file in one or two places, the way a bug, an editor or a bad copy might."""

import json
import re

NUMBERS = 0, -1, -(10**6), 10**6, 2**31, -(2**63), 10**30, 0.5, 1e-300, 1e308
WORDS = "", " ", "gone", "\n\0", "\ud800", "٣²", "-7", "1e999", "nan", "9" * 5000, "1000d1000!"
STRANGERS = None, True, [], {}, [[]], [None], {"": None}, float("nan"), float("-inf")
DEEP = "a stand-in for what is nested too deeply to be written by json"
MARKS = *"|\t,;\"'\n\r#*-–>`[](){}<\\&:^=\0", "[[", "]]", "**", "d", "00", "d0", "1d", "![](../a)"


def places(value, path=()):
    """The path of everything inside some JSON."""
    inside = value if isinstance(value, dict) else {}
    for key, each in enumerate(value) if isinstance(value, list) else inside.items():
        yield (*path, key)
        yield from places(each, (*path, key))


def at(value, path):
    return at(value[path[0]], path[1:]) if path else value


def put(value, path, new):
    """A copy with something else at a path, or with nothing there for `...`."""
    key, copy = path[0], value.copy()
    copy[key] = put(value[key], path[1:], new) if path[1:] else new
    if copy[key] is ...:
        del copy[key]
    return copy


def lookalikes(old):
    """Wrong values of the right type, which get past a check of types."""
    if isinstance(old, bool):
        return [not old]
    if isinstance(old, list):
        return [[], old * 2, old[1:], old[::-1]]
    return NUMBERS if isinstance(old, int | float) else WORDS if isinstance(old, str) else [{}]


def mangled_json(value, chance):
    for _ in range(chance.choice([1, 1, 3])):
        # Each shape of path is as likely as any other, however many walls there are.
        shapes = {}
        for path in places(value):
            shapes.setdefault(tuple(key for key in path if isinstance(key, str)), []).append(path)
        if not shapes:
            break
        path = chance.choice(chance.choice(list(shapes.values())))
        alike = lookalikes(at(value, path))
        choices = chance.choice([alike, alike, NUMBERS + WORDS, (*STRANGERS, DEEP, ...)])
        value = put(value, path, chance.choice(choices))
    depth = chance.choice([200, 5000])
    return json.dumps(value).replace(f'"{DEEP}"', "[" * depth + "]" * depth).encode()


def mangled_text(text, chance):
    words = re.findall(r"\d+|\w+|\W", text) or [""]
    for _ in range(chance.choice([1, 3, 10])):
        numbered = [n for n, word in enumerate(words) if word.isdigit()]
        place = chance.choice(chance.choice([range(len(words)), numbered or [0]]))
        mark = chance.choice(MARKS)
        new = "", mark, mark * 300, chance.choice(words), str(chance.choice(NUMBERS + WORDS))
        words[place] = chance.choice(new)
    return "".join(words)


def mangled_bytes(data, chance):
    start = chance.randrange(len(data))
    end = chance.choice([start, start + 1, start + 40, len(data)])
    return data[:start] + chance.choice([b"", b"\0" * 9, chance.randbytes(2)]) + data[end:]


def mangled(data, chance):
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return mangled_bytes(data, chance)
    if chance.random() < 0.15:
        return mangled_bytes(data, chance)
    try:
        return mangled_json(json.loads(text), chance)
    except json.JSONDecodeError:
        return mangled_text(text, chance).encode(errors="replace")
