"""Format 1's saved arrangements of panes, which knew workspaces and panes by their titles."""

import re

_TITLE = re.compile(rb"(?<=\x00\x00\x00.\x00)[A-Z](?=\x00[a-z])", re.DOTALL)
"""The capital at the start of a name, which Qt writes in UTF-16 after its length."""


def upgrade_layout(key: str, state: bytes) -> tuple[str, bytes]:
    return key.lower(), _TITLE.sub(lambda capital: capital[0].lower(), state)
