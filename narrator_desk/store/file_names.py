"""The names of the files in a campaign's folder, and which names are safe for a file."""

import re
import sys

DATABASE = "campaign.json"
ID_FILE = "campaign.id"
MAPS = "maps"
ASSETS = "assets"
LOG = "log"
_NAME_BYTES = 100
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(r"^(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))", re.IGNORECASE)


def is_file_name(name: str) -> bool:
    """Whether a name found in a campaign stays inside the folder that it is looked for in."""
    return bool(re.fullmatch(r"[\w%~-][\w%~.-]*", name, re.ASCII))


def file_name(name: str) -> str:
    """As much of a name as every file system takes, since a campaign may be synced to any."""
    encoding = sys.getfilesystemencoding()
    fitting = name.encode(encoding, "ignore")[:_NAME_BYTES].decode(encoding, "ignore")
    plain = " ".join(_FORBIDDEN.sub(" ", fitting).split()).strip(". ")
    return _WINDOWS_DEVICE.sub(r"\1 campaign", plain) or "Campaign"
