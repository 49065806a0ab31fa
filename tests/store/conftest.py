import errno
import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from narrator_desk.campaign.stored_types import document_kinds
from narrator_desk.model.documents import Campaign, Document
from narrator_desk.model.events import Noted
from narrator_desk.rules.mythlight.documents import Npc
from narrator_desk.store import codec
from narrator_desk.store.folder import create, verify
from narrator_desk.store.store import Store


class Chart(Document, frozen=True, kw_only=True, tag="test chart"):
    has_own_file = True
    tiles: str = ""


class Desk:
    """Opens campaigns, and does to them what a narrator would."""

    def __init__(self):
        self.stores = []

    def open(self, folder):
        self.store = Store.open(folder)
        self.stores.append(self.store)
        return self.store

    def reopen(self):
        self.store.close()
        return self.open(self.store.folder)

    def add(self, name, image=None):
        def edit(draft):
            portrait = draft.attach(image, "png") if image else None
            draft.put(Npc(id=name, name=name, portrait=portrait))
            draft.tell(Noted(f"{name} arrives"))

        self.store.session.apply("Add", edit)
        return self.store.session.documents.get(name, Npc)

    def hurt(self, name):
        npc = self.store.session.documents.get(name, Npc)
        self.store.session.apply("Hurt", lambda d: d.put(replace(npc, wounds=npc.wounds + 1)))

    def delete(self, name):
        self.store.session.apply("Delete", lambda draft: draft.remove(name))

    def paint(self, tiles):
        self.store.session.apply("Paint", lambda d: d.put(Chart(id="m", name="m", tiles=tiles)))

    @staticmethod
    def names(documents):
        return {each.name for each in documents if isinstance(each, Npc)}

    @staticmethod
    def lines(log):
        return [event.line() for entry in log for event in entry.events]

    def saved(self, folder):
        return self.names(verify(folder).documents)

    @staticmethod
    def files(folder):
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setattr(codec, "document_kinds", lambda system: (*document_kinds(system), Chart))
    desk = Desk()
    yield desk
    for store in desk.stores:
        store.close()


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Saltmarsh"
    create(folder, [Campaign(name="Saltmarsh", rules="mythlight"), Npc(id="Ghoul", name="Ghoul")])
    return folder


@pytest.fixture
def store(desk, folder):
    return desk.open(folder)


class HalfWritten:
    """A file on a disk that fills part of the way through each write."""

    def __init__(self, file):
        self.file = file

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.file.close()

    def write(self, data):
        self.file.write(data[: len(data) // 2])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.fixture
def faults(monkeypatch):
    """Maps the start of a path to the way that writing there fails: `full` or `read-only`."""
    faults = {}
    real_open = Path.open

    def faulty_open(path, mode="r", *args, **kwargs):
        found = {
            fault for start, fault in faults.copy().items() if f"{path}".startswith(f"{start}")
        }
        if "read-only" in found and mode[0] in "wa":
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        file = real_open(path, mode, *args, **kwargs)
        return HalfWritten(file) if "full" in found and mode in ("wb", "ab") else file

    monkeypatch.setattr(Path, "open", faulty_open)
    return faults
