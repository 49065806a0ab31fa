"""The names of the files in a campaign's folder."""

import re

DATABASE = "campaign.json"
ID_FILE = "campaign.id"
MAPS = "maps"
ASSETS = "assets"
LOG = "log"


def is_file_name(name: str) -> bool:
    """Whether a name found in a campaign stays inside the folder that it is looked for in."""
    return bool(re.fullmatch(r"[\w%~-][\w%~.-]*", name, re.ASCII))
