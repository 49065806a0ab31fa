"""What all the things on a map have in common."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from narrator_desk.model.documents import Id, Value, new_id


class MapObject(Value, frozen=True, kw_only=True):
    """Something placed on a map, which keeps its id as it is moved and changed."""

    x: float
    y: float
    id: Id = field(default_factory=new_id)

    def shifted(self, dx: int, dy: int) -> Self:
        return replace(self, x=self.x + dx, y=self.y + dy)
