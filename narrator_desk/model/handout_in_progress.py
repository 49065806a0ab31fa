"""The handout that the narrator is typing. It waits in the campaign, shown or not."""

from narrator_desk.model.documents import Document, Documents, Id

TYPED_HANDOUT: Id = "handout"


class TypedHandout(Document, frozen=True, kw_only=True, tag="handout"):
    """There is at most one."""

    id: Id = TYPED_HANDOUT
    name: str = "Handout"
    title: str = ""
    text: str = ""


def typed_handout(documents: Documents) -> TypedHandout:
    return documents.find(TYPED_HANDOUT, TypedHandout) or TypedHandout()
