"""Importing a vault of 1,000 notes with 5,000 links from a folder, for the first time and again."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench import scenes
from bench.measure import seconds
from bench.table import Row, Within
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import import_formats, new_campaigns
from narrator_desk.rules.registry import SYSTEMS

TARGET_SECONDS = 2


def generated(notes: int = 1000, seed: int = 0) -> dict[str, str]:
    """Five links to a note, in a hundred folders. Every tenth has a table that rolls on another."""
    chance = Random(seed)
    words = partial(scenes.sentence, chance)
    names = [f"{words(2).strip('.').title()} {number}" for number in range(notes)]
    files = {}
    for number, name in enumerate(names):
        a, b, c, d, e = chance.sample(names, 5)
        find = f"`dice: [[{names[number - 10]}#^find]]`" if number else "Mud"
        table = (
            f"## Find {number}\n\n| d4 | Find |\n|-|-|\n| 1-3 | {find} |\n| 4 | {find} |\n^find\n"
        )
        files[f"Region {number % 10}/District {number // 10 % 9}/{name}.md"] = (
            f"---\ntags: [act{number % 7}, lore]\nstatus: known\n---\n"
            f"{words(40)} [[{a}]] — {words(30)} [[{b}|{words(2)}]].\n\n## Past\n\n"
            f"> [!note] {words(2)}\n> {words(20)} [[{c}#Past]]\n\n%%{words(15)} [[{d}]]%%\n\n"
            f"- [ ] {words(5)}\n- [x] {words(4)} [[{e}]]\n\n{'' if number % 10 else table}"
        )
    return files


def write(folder: Path, files: Mapping[str, str | bytes]) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def rows() -> Iterator[Row]:
    session = Session(new_campaigns.blank(SYSTEMS["mythlight"], "Bench"))
    with TemporaryDirectory() as folder:
        vault = write(Path(folder), generated())
        for work in "Import a vault of 1,000 notes", "Import that vault again":
            taken = seconds(lambda: session.apply("Import", import_formats.read_file(vault).edit))
            yield Row(work, taken, "the target", TARGET_SECONDS, Within(1))
