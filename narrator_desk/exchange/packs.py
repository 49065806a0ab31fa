"""Packs: some documents, with all that they depend on, for another campaign."""

import io
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, validation
from narrator_desk.campaign.map import encounter_setup
from narrator_desk.campaign.map.rooms import rooms_of
from narrator_desk.campaign.references import with_dependencies, with_new_ids
from narrator_desk.campaign.stored_types import document_kinds
from narrator_desk.exchange import campaign_zip
from narrator_desk.exchange.file_reading import check_size
from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.model.creatures import Creature, Role, characters
from narrator_desk.model.documents import Campaign, Document, DocumentIndex, Documents, Id, new_id
from narrator_desk.model.draft import Draft, asset_name, scratch
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.map.battle_map import BattleMap, maps_keyed_by
from narrator_desk.model.wording import pluralised, short_list
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS, system_of
from narrator_desk.store.contents import Contents, Images

_MOST_NAMED = 12


def packed(documents: Documents, chosen: Sequence[Document]) -> list[Document]:
    """The chosen and what they need, as prepared: with no party, wounds or turn order."""
    draft, wanted = scratch(documents), [each.id for each in chosen]
    for fight in draft.all(Encounter):
        fights.reset(draft, fight.id)
    # A keyed place brings the groups that wait in its rooms, though no key may link to them.
    maps = [
        each for id in wanted for each in (draft.find(id, BattleMap), *maps_keyed_by(draft, id))
    ]
    rooms = (room for map in maps if map for room in rooms_of(draft, map))
    wanted += [group.id for room in rooms for group in room.encounters()]
    for fight in draft.all(Encounter):
        draft.put(encounter_setup.packed_up(draft, fight))
    for character in characters(draft):
        if character.id not in wanted:
            document_edits.delete(draft, character.id)
    renewed = system_of(documents).creatures.as_new
    for creature in draft.all(Creature):
        rested = renewed(creature) if creature.role is Role.INDIVIDUAL else creature
        # Other players have yet to learn its true name.
        draft.put(replace(rested, revealed=False))
    prepared = [each for id in wanted if (each := draft.lookup(id)) and _can_be_packed(each)]
    return with_dependencies(draft, prepared, lambda _, each: _can_be_packed(each))


def write(documents: Documents, chosen: Sequence[Document], images: Images) -> bytes:
    campaign = Campaign(name="Pack", rules=documents.campaign.rules)
    if not (inside := packed(documents, chosen)):
        raise Refusal(
            "A project goes in a pack only with its character, "
            "and a creature that joined a fight only as its statblock."
        )
    contents = Contents((campaign, *inside))
    check_size(len(data := campaign_zip.write_zip(campaign_zip.ZipKind.PACK, contents, images)))
    return data


def recognises(data: bytes) -> bool:
    return any(kind.matches(data) for kind in campaign_zip.ZipKind)


def read(data: bytes, name: str, progress: OnProgress) -> "Pack":
    if campaign_zip.ZipKind.CAMPAIGN.matches(data):
        raise Refusal("This is a whole campaign. Choose Campaign, Open a campaign file.")
    progress(0)
    contents, images = campaign_zip.read_zip(io.BytesIO(data))
    index = DocumentIndex(contents.documents)
    documents = [_whole(index, each) for each in contents.documents if _can_be_packed(each)]
    if not documents:
        raise Refusal("This pack is empty.")
    # Images are stored under their hash, so a false name could take the place of another's.
    if any(name != asset_name(image, name.partition(".")[2]) for name, image in images.items()):
        raise Refusal("A picture in this pack is damaged.")
    validation.check(index)
    progress(1)
    return Pack(name, index.campaign.rules, documents, images)


@dataclass(frozen=True)
class Pack:
    name: str
    rules: str
    documents: Sequence[Document]
    images: Mapping[str, bytes]
    notices: tuple[str, ...] = ()

    def summary(self) -> dict[str, object]:
        listed = [{"kind": each.kind_name, "name": each.name} for each in self._named()]
        return {"kind": "pack", "rules": self.rules, "documents": listed, "notices": []}

    def preview(self) -> list[str]:
        named = self._named()
        counts = Counter(each.kind_name for each in named)
        return [
            "A pack of " + " · ".join(pluralised(number, noun) for noun, number in counts.items()),
            short_list([each.name for each in named], _MOST_NAMED),
        ]

    def edit(self, draft: Draft) -> Document:
        system = system_of(draft)
        if not all(isinstance(each, document_kinds(system)) for each in self.documents):
            game = SYSTEMS[self.rules].name
            raise Refusal(f"This pack is for {game}, and this campaign plays {system.name}.")
        draft.assets |= self.images
        incoming = _without_clashes(draft, self.documents)
        new = [each for each in incoming if not draft.lookup(each.id)]
        for document in new:
            document_edits.save(draft, document)
        for fight in (each for each in new if isinstance(each, Encounter)):
            encounter_setup.unpack(draft, fight.id)
        return next((each for each in incoming if each.kind_name), incoming[0])

    def _named(self) -> list[Document]:
        return [each for each in self.documents if each.kind_name]


def _can_be_packed(document: Document) -> bool:
    """What has no noun belongs to its campaign, unless it belongs to an encounter."""
    return bool(document.kind_name) or isinstance(document, Creature)


def _whole(documents: Documents, document: Document) -> Document:
    """An encounter travels with its tokens and zones inside it."""
    return (
        encounter_setup.packed_up(documents, document)
        if isinstance(document, Encounter)
        else document
    )


def _clashes(campaign: Documents, incoming: Document) -> bool:
    own = campaign.lookup(incoming.id)
    return own is not None and _whole(campaign, own) != incoming


def _without_clashes(campaign: Documents, documents: Sequence[Document]) -> list[Document]:
    """What the campaign has, it shares. Whatever would replace something gets an id of its own."""
    ids: dict[Id, Id] = {}
    while True:
        incoming = [with_new_ids(each, ids) if ids else each for each in documents]
        clashing = [each for each in incoming if _clashes(campaign, each)]
        if not clashing:
            return incoming
        ids |= {each.id: new_id() for each in clashing}
