"""Record which of the author's texts Mythlight's shipped rules were written from.

Run it, with a folder of each edition's JSON lists, once the rules agree with them:
`python packaging/catalogue_digests.py APRIL_FOLDER JULY_FOLDER`.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from narrator_desk.exchange import import_catalogues
from narrator_desk.resource_paths import resource
from narrator_desk.rules.mythlight.catalogue_entries import CatalogueEntry
from narrator_desk.rules.mythlight.catalogue_import import merging
from narrator_desk.rules.mythlight.enums import EditionKey


def digests(edition: EditionKey, folder: Path) -> Iterator[tuple[str, str]]:
    lists = import_catalogues.read_folder(folder, lambda _: None).entries
    for read in merging.parts(each for each in lists if isinstance(each, CatalogueEntry)):
        if merging.has_prose(read) and (shipped := merging.counterpart(read, edition)):
            yield shipped.id, read.digest


if __name__ == "__main__":
    folders = zip(EditionKey, map(Path, sys.argv[1:]), strict=True)
    found = dict(sorted(pair for edition, folder in folders for pair in digests(edition, folder)))
    file = resource("catalogues", "mythlight", "digests.json")
    file.write_text(json.dumps(found, indent=0) + "\n", encoding="utf-8")
