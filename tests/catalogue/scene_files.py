"""The scenes in `scenes/`, which say what each entry of the catalogue must do. See the README."""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent / "scenes"


class Scene(NamedTuple):
    edition: str
    group: str
    entry: str
    """With its title after a colon, if it has one."""
    lines: tuple[str, ...]

    def __str__(self):
        return f"{self.edition}/{self.group}/{self.entry}"


def read_scenes():
    """A scene that is `as in july` stands for all of July's of that entry."""
    found = []
    for file in sorted(FOLDER.glob("*/*.txt")):
        for block in f"\n{file.read_text(encoding='utf-8')}".split("\n== ")[1:]:
            entry, *lines = (line.strip() for line in block.splitlines())
            kept = tuple(line for line in lines if line and not line.startswith("#"))
            found.append(Scene(file.parent.name, file.stem, entry, kept))
    july = [each for each in found if each.edition == "july"]
    return [each for scene in found for each in _as_in(july, scene)]


def _as_in(july, scene):
    if scene.lines != ("as in july",):
        return [scene]
    kind = scene.group.partition("-")[0] == "spells"
    alike = (each for each in july if each.group.startswith("spells") == kind)
    same = [e for e in alike if e.entry == scene.entry or e.entry.startswith(f"{scene.entry}: ")]
    return [scene._replace(entry=each.entry, lines=each.lines) for each in same] or [scene]
