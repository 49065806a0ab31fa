"""The Markdown of a room key."""

from random import Random

import pytest

from narrator_desk.model import room_keys
from narrator_desk.model.markdown_secrets import without_secrets
from narrator_desk.model.room_keys import LineKind, body_of, key_lines, sections, with_body


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("## 3. Guardroom", "3. Guardroom"),
        ("# 3) **Guardroom**", "3. Guardroom"),
        ("### Room 3: Guardroom", "3. Guardroom"),
        ("## Area 3 – Guardroom", "3. Guardroom"),
        ("## 3 - Guardroom", "3. Guardroom"),
        ("%%## 3. Guardroom%%", "3. Guardroom"),
        ("## 3", "Room 3"),
        ("## 3 goblins", None),
        ("## 3.5 miles on", None),
    ],
)
def test_a_numbered_heading_begins_a_room(heading, title):
    assert [each.title for each in sections(heading).values()] == ([title] if title else [])


def test_a_room_keeps_its_smaller_headings():
    text = "## 1. Hall\nCold.\n### Tactics\nRun.\n\n## Afterwards\nRest."
    assert body_of(text, sections(text)[1]) == "Cold.\n### Tactics\nRun."


@pytest.mark.parametrize(
    ("line", "phrases", "rest"),
    [
        ("%%Loot: 1,200 gold, 2 × Torch. In a jar.%%", ["1,200 gold", "2 × Torch"], "In a jar."),
        ("- **Treasure:** Ring (worth 5 gold, 2 silver)", ["Ring (worth 5 gold, 2 silver)"], ""),
        ("***Treasure.*** ~~Rope~~, [Map](doc:a)", ["Map"], ""),
        ("loot: %%Rope%%", ["Rope"], ""),
    ],
)
def test_loot_is_listed_up_to_the_first_full_stop(line, phrases, rest):
    text = f"## 1. Hall\nLoot is scarce here.\n{line}"
    (found,) = key_lines(text, sections(text)[1])
    assert found.kind is LineKind.LOOT
    assert ([each.words for each in found.phrases], found.rest) == (phrases, rest)


@pytest.mark.parametrize("seed", range(40))
def test_writing_in_one_room_changes_no_secret_of_another(seed):
    chance = Random(seed)

    def prose(word):
        return " ".join(chance.choice([f"{word}{n}", "%%", "\n\n"]) for n in range(8))

    def others(text):
        return [word for word in without_secrets(text).split() if word[0] in "ac"]

    text = f"## 1. One\n{prose('a')}\n## 2. Two\n{prose('b')}\n\n## 3. Three\n{prose('c')}"
    body = prose("new")
    written = with_body(text, sections(text)[2], body)
    written = room_keys.with_name(written, sections(written)[2], "100%% Two")
    assert others(written) == others(text)
    assert without_secrets(body_of(written, sections(written)[2])) == without_secrets(body)


def test_a_heading_that_is_typed_in_a_room_stays_in_it():
    text = "## 1. Hall\n\n## 2. Cell"
    written = with_body(text, sections(text)[1], "# Tactics\nRun.")
    assert body_of(written, sections(written)[1]) == "### Tactics\nRun."


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("## 1. Hall\n### 1. First wave\n### 2. Second wave\n## 2. Cell", ["1. Hall", "2. Cell"]),
        ("## 1. Hall\n### Room 2: Closet\n## 3. Cell", ["1. Hall", "2. Closet", "3. Cell"]),
        ("# 1. The Barrow\n## 1. Hall\n## 2. Cell", ["1. Hall", "2. Cell"]),
        ("## 1. Hall\n## Cellars\n### 2. Cell", ["1. Hall", "2. Cell"]),
    ],
)
def test_a_numbered_heading_inside_a_room_is_part_of_it(text, titles):
    assert [each.title for each in sections(text).values()] == titles
    assert ("Second wave" in text) == ("Second wave" in body_of(text, sections(text)[1]))
