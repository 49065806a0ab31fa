"""The journal as a vault, which Obsidian opens and the desk imports back."""

import io
import posixpath
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from narrator_desk.exchange.vault import front_matter
from narrator_desk.exchange.vault.files import SETTINGS
from narrator_desk.exchange.vault.front_matter import Exported
from narrator_desk.exchange.vault.note_links import out_of_page
from narrator_desk.exchange.vault.notes import file_name, folder_path
from narrator_desk.model.documents import Documents, Id, TagsAndFlags, by_name
from narrator_desk.model.journal import Page
from narrator_desk.model.journal_links import Wikilink, addressed, as_wikilink, linked
from narrator_desk.store.contents import Images

_PICTURES = "attachments"
_ROUND = str.maketrans("[]", "()")


def vault_files(
    documents: Documents, pages: Sequence[Page], images: Images
) -> Iterator[tuple[str, bytes]]:
    """Each path within the vault, and what goes there."""
    paths = _paths(pages)
    names = Counter(posixpath.basename(path).casefold() for path in paths.values())
    called = {
        id: name if names[(name := posixpath.basename(path)).casefold()] == 1 else f"/{path}"
        for id, path in paths.items()
    }
    # With a folder in it, a path is read from the top anyway.
    called = {id: name[1:] if name.count("/") > 1 else name for id, name in called.items()}
    yield f"{SETTINGS}/app.json", f'{{"attachmentFolderPath": "{_PICTURES}"}}\n'.encode()
    for page in pages:
        yield f"{paths[page.id]}.md", _note(documents, page, paths[page.id], called).encode()
    for name in dict.fromkeys(name for page in pages for name in page.assets()):
        if image := images(name):
            yield f"{_PICTURES}/{name}", image


def zipped(name: str, files: Iterator[tuple[str, bytes]]) -> bytes:
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files:
            archive.writestr(f"{file_name(name)}/{path}", data)
    return out.getvalue()


def _paths(pages: Sequence[Page]) -> dict[Id, str]:
    """Namesakes in one folder are numbered."""
    taken: dict[str, tuple[Id, str]] = {}
    for page in by_name(pages):
        path = posixpath.join(folder_path(page.folder), file_name(page.name))
        numbered = (f"{path} {n}" if n > 1 else path for n in count(1))
        path = next(each for each in numbered if each.casefold() not in taken)
        taken[path.casefold()] = page.id, path
    return dict(taken.values())


def _note(documents: Documents, page: Page, path: str, called: dict[Id, str]) -> str:
    outside: dict[str, Id] = {}

    def name_of(id: Id, label: str) -> str:
        if id in called:
            return called[id]
        target = documents.lookup(id)
        name = file_name(target.name if target else label.replace("\\", ""))
        while outside.setdefault(name, id) != id or name in inside:
            name += " (desk)"
        return name

    def written(address: str, label: str) -> Wikilink | None:
        id = addressed(address)
        link = as_wikilink(address, label, name_of(id, label) if id else "")
        # A wikilink has no way to escape a bracket, or the mark of a comment.
        return link and link._replace(label=re.sub("%+", "%", link.label).translate(_ROUND))

    inside = {called[id] for id in linked(page.text) if id in called}
    body = out_of_page(page.text, written, lambda id: called.get(id, id), _PICTURES)
    folder, name = posixpath.split(path)
    tags = page.filing.tags
    spelt = () if front_matter.obsidian_tags(tags) == tags else tags
    filing = TagsAndFlags(spelt, page.filing.pinned, page.filing.archived)
    exported = Exported(
        str(page.__struct_config__.tag),
        page.id,
        "" if name == page.name else page.name,
        "" if folder == page.folder else page.folder,
        None if filing == TagsAndFlags() else filing,
        {name: id for name, id in outside.items() if name not in inside},
    )
    return front_matter.write(page, exported) + body
