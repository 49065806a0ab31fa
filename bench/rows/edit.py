"""One edit among 5,000 documents, against stock TinyDB holding the same documents."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial

from msgspec import to_builtins
from msgspec.structs import replace
from tinydb import TinyDB

from bench.measure import seconds, side_by_side
from bench.table import Faster, Row
from narrator_desk.model.documents import Campaign, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Noted
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.mythlight.documents import Npc
from narrator_desk.store import folder, paths
from narrator_desk.store.store import Store

DOCUMENTS = 5_000


def _wound(ids: Sequence[Id], draft: Draft) -> None:
    for id in ids:
        npc = draft.get(id, Npc)
        draft.put(replace(npc, wounds=npc.wounds + 1))
        draft.tell(Noted(f"{npc.name} is hurt."))


def _rows(store: Store, stock: TinyDB, ids: Sequence[Id]) -> Iterator[Row]:
    edit = partial(store.session.apply, "Wound", partial(_wound, ids))

    def control_back() -> float:
        taken = seconds(edit)
        store.flush()
        return taken

    def on_disk() -> float:
        return seconds(edit) + seconds(store.flush)

    def update() -> float:
        return seconds(lambda: stock.update({"wounds": 1}, doc_ids=range(1, len(ids) + 1)))

    for when, trial, times in (("control back", control_back, 20), ("on disk", on_disk, 3)):
        ours, baseline = side_by_side(trial, update, rounds=9)
        work = f"Edit {pluralised(len(ids), 'document')} of {DOCUMENTS:,}, {when}"
        yield Row(work, ours, "TinyDB update", baseline, Faster(times))


def rows() -> Iterator[Row]:
    npcs = [Npc(name=f"Thug {number}") for number in range(DOCUMENTS)]
    path = paths.free_folder("Crowd")
    folder.create(path, [Campaign(name="Crowd", rules="mythlight"), *npcs])
    with closing(Store.open(path)) as store, TinyDB(path.parent / "stock.json") as stock:
        stock.insert_multiple(to_builtins(npcs))
        for count in (1, 20):
            yield from _rows(store, stock, [npc.id for npc in npcs[:count]])
