"""Any file of text that is nothing else is taken for tables, unless it looks like none."""

import re
from functools import partial
from itertools import pairwise

from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.exchange.tables import delimited, markdown
from narrator_desk.exchange.tables.grid import SAMPLE, Grid, check_extent, column
from narrator_desk.exchange.tables.imported_tables import ImportedTables
from narrator_desk.refusal import Refusal

_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_SECOND_LINE = re.compile(rb"[\r\n][^\S\r\n]*\S")
_PROGRAM_DATA = re.compile(
    rb"(?i)[^!-~]*(?://.*\s*)*"
    rb'(?:\{\s*["}\\]|\{\s*$|\[\s*[\]{"]|\[\s*\d+\s*,|<[?!]|<html|<svg|<table|%PDF)'
)
_CODE = re.compile(
    r"\s*(?:- )?[a-z_][\w.-]*(?::$|: | ?= ?\S)|\[[\w. -]+\]$|.*(?:\{|\)[;:])$|\s*\}"
    r"|\s*(?:import|from|def|class|return|const|let|var|function|#include) |\s*</?\w+[ >]"
)
_NUMBER = re.compile(r"\d++(?![dD])")


def recognises(data: bytes) -> bool:
    is_text = not (_CONTROL.search(head := data[:4096]) or _PROGRAM_DATA.match(head))
    return is_text and bool(_SECOND_LINE.search(data))


def read(data: bytes, name: str, progress: OnProgress) -> ImportedTables:
    text = data.decode().replace("\r\n", "\n").replace("\r", "\n")
    check_extent(text.count("\n"), max(map(text.count, delimited.SEPARATORS)))
    text = text.replace("\xa0", " ")
    if markdown.recognises(text):
        return ImportedTables(name, {"": partial(markdown.grids_in, text, name)})
    lines = [line for line in text[:30_000].split("\n") if line.strip()][:SAMPLE]
    if _is_code(lines) and any(line[0] in " \t[" or "=" in line for line in lines):
        raise Refusal("This looks like a program or its settings, and not like a table.")
    splits = {each: partial(_grids, text, name, each) for each in delimited.splits(text)}
    return ImportedTables(name, splits)


def _grids(text: str, name: str, split: str) -> list[Grid]:
    grids = delimited.read(text, name, split)
    for grid in grids:
        if split == delimited.WHOLE and (doubt := _doubt(column(grid.rows[:SAMPLE], 0))):
            grid.notices.append(f"{doubt}. Each line is taken for a row, and all equally likely.")
    return grids


def _is_code(lines: list[str]) -> bool:
    return sum(bool(_CODE.match(line)) for line in lines) * 2 > len(lines)


def _doubt(lines: list[str]) -> str:
    """Why a plain list may be something else."""
    cut = any(len(a) > 40 and a[-1].isalpha() and b[0].islower() for a, b in pairwise(lines))
    if (cut and lines[0][0].isupper()) or sum(". " in it for it in lines) * 2 > len(lines):
        return "This looks like prose, and not like a table"
    if _is_code(lines):
        return "This looks like settings, and not like a table"
    numbers = sum(bool(_NUMBER.match(line)) for line in lines)
    return "The numbers that begin its lines cover no die" if numbers * 2 > len(lines) else ""
