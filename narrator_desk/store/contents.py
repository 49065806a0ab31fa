"""All that a campaign holds at one moment."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct

from narrator_desk.campaign.session import LogEntry
from narrator_desk.model.documents import Campaign, Document, Id, Value
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.map.fog import Fog, fog_id
from narrator_desk.refusal import Refusal
from narrator_desk.store.file_names import is_file_name
from narrator_desk.store.version_vector import Version

LOG_TITLE = "part of the log"

Images = Callable[[str], bytes | None]
"""Finds an image by its name."""


class Damaged(Refusal):
    """A campaign's files are cut short, missing or not what the desk wrote."""


class AwaitedMap(Value, frozen=True):
    """A map or fog that the campaign was opened without. It is read as soon as it turns up."""

    file: str
    format: int
    title: str
    """As in a sentence, such as `the map Crypt`."""


class Contents(Struct, frozen=True):
    documents: Sequence[Document]
    log: Sequence[LogEntry] = ()
    version: Version = {}
    awaited: Mapping[Id, AwaitedMap] = {}
    waived: frozenset[str] = frozenset()
    """The missing files and lines of the log that the narrator has chosen to do without."""

    @property
    def head(self) -> Id | None:
        return self.log[-1].id if self.log else None

    @property
    def rules(self) -> str:
        return next(each.rules for each in self.documents if isinstance(each, Campaign))

    def assets(self) -> set[str]:
        return {name for each in self.documents for name in each.assets() if is_file_name(name)}

    def missing(self, images: Iterable[str]) -> dict[str, str]:
        """What to call each missing map, picture and line of the log, by its file name or id."""
        return {
            **{each.file: each.title for each in self.awaited.values()},
            **{name: self.picture_title(name) for name in sorted(images)},
            **{entry.id: LOG_TITLE for entry in self.log if not entry.events},
        }

    def picture_title(self, name: str) -> str:
        owners = (each for each in self.documents if name in each.assets())
        owner = max(owners, key=lambda each: not isinstance(each, Fog))
        title = map_title(owner.id, self.documents) if isinstance(owner, Fog) else owner.name
        return f"a picture of {title}"

    def has_all_of(self, other: "Contents") -> bool:
        same = {d.id: d for d in self.documents} == {d.id: d for d in other.documents}
        return same and (other.head is None or any(entry.id == other.head for entry in self.log))


def map_title(id: Id, documents: Iterable[Document]) -> str:
    """What to call a map or fog in a sentence, even one that is not among the documents."""
    title = "a map"
    for each in documents:
        if each.id == id and not isinstance(each, Fog):
            return f"the map {each.name}"
        if fog_id(each.id) == id:
            return f"the fog on the map {each.name}"
        if isinstance(each, Encounter) and each.map == id:
            title = f"the map of the encounter {each.name}"
    return title


def needed_image(images: Images, name: str) -> bytes:
    if (image := images(name)) is None:
        raise Refusal("That image is missing from the campaign's folder.")
    return image
