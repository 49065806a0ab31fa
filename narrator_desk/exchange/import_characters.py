"""Character sheets, in whichever formats the rule systems read."""

import base64
import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.exchange.file_reading import decode_text, read_bytes
from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.exchange.portraits import EncodedImage, portrait_of
from narrator_desk.model.creatures import Creature
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.sheet_formats import Sheet, SheetFormat
from narrator_desk.rules.system import RuleSystem


@dataclass(frozen=True)
class ImportedSheet:
    system: RuleSystem
    sheet: Sheet
    portrait: EncodedImage | None
    notices: Sequence[str]

    @property
    def name(self) -> str:
        return self.sheet.name

    def summary(self) -> dict[str, object]:
        common = {"kind": "character", "notices": list(self.notices), "name": self.name}
        return {**common, **self.sheet.figures(), "portrait": self.portrait is not None}

    def preview(self) -> Sequence[str]:
        return self.sheet.preview()

    def edit(self, draft: Draft) -> Creature:
        played = system_of(draft)
        if played.key != self.system.key:
            raise Refusal(
                f"{self.name} is a {self.system.name} character, and this is a {played.name} "
                f"campaign. Open a {self.system.name} campaign to import the sheet."
            )
        portrait = draft.attach(*self.portrait) if self.portrait else None
        character = document_edits.save(draft, self.sheet.creature(draft, portrait))
        if played.editions and (notice := played.editions.notice(draft, character)):
            draft.flag(notice)
        if played.editions and draft.campaign.one_shot:
            (usual := scratch(draft)).put(replace(draft.campaign, one_shot=False))
            changes = played.editions.differences(usual, draft, character.id)
            draft.flag(*(f"In this One Shot: {each}" for each in changes))
        return character


@dataclass(frozen=True)
class SheetReader:
    system: RuleSystem
    format: SheetFormat

    def recognises(self, data: bytes) -> bool:
        return re.search(rf'"{self.format.key[-1]}"\s*:'.encode(), data) is not None

    def read(self, data: bytes, name: str, progress: OnProgress) -> ImportedSheet:
        progress(0)
        try:
            boxes = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise Refusal(
                f"This character sheet is damaged, so ask its player to export it again: {error}."
            ) from error
        inner = boxes
        for key in self.format.key:
            if not (isinstance(inner, dict) and key in inner):
                raise Refusal(
                    f"This is not one character as the {self.system.name} sheet exports it."
                )
            inner = inner[key]
        sheet = self.format.read(boxes)
        notices, portrait = list(sheet.notices), None
        try:
            if sheet.portrait:
                portrait = portrait_of(base64.b64decode(sheet.portrait.partition(",")[2]))
        except (Refusal, ValueError):
            notices.append("The portrait cannot be read, and is left out.")
        return ImportedSheet(self.system, sheet, portrait, notices)


def edition_of_sheets(system: RuleSystem, files: Iterable[Path]) -> str | None:
    """That of most of them, the later if they tie. What is wrong with a file is said on import."""
    counts: Counter[str] = Counter()
    for file in files:
        with suppress(Refusal):
            data = decode_text(read_bytes(file)).text.encode(errors="replace")
            fitting = (each for each in system.sheets if SheetReader(system, each).recognises(data))
            counts.update(each.edition for each in fitting)
    latest_first = reversed(list(system.editions.labels)) if system.editions else ()
    return max(filter(counts.get, latest_first), key=counts.__getitem__, default=None)
