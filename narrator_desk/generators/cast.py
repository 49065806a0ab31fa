"""Who and what the `{braces}` in a row stand for."""

import re
from collections.abc import Mapping

from narrator_desk.model.documents import Document
from narrator_desk.model.journal_links import link
from narrator_desk.model.markdown import escaped

_ROLE = re.compile(r"(\{[a-z ]+\})")


class Cast:
    """A role that nobody has stays as it is written."""

    def __init__(self, roles: Mapping[str, Document | str]) -> None:
        self._roles = {f"{{{role}}}": who for role, who in roles.items()}

    def plain(self, words: str) -> str:
        return "".join(e if isinstance(e, str) else e.name for e in self._pieces(words))

    def markdown(self, words: str) -> str:
        """With a link to each document."""
        return "".join(escaped(e) if isinstance(e, str) else link(e) for e in self._pieces(words))

    def _pieces(self, words: str) -> list[Document | str]:
        return [self._roles.get(piece, piece) for piece in _ROLE.split(words)]
