"""Where the desk keeps things. `NARRATOR_DESK_HOME` moves them all into one folder."""

import os
from itertools import count
from pathlib import Path

import platformdirs

from narrator_desk.store.file_names import file_name

APP = "Narrator Desk"


def data_folder() -> Path:
    """Holds locks, backups and rescue copies. Like the others, it may not exist yet."""
    return _home() or platformdirs.user_data_path(APP, appauthor=False)


def settings_file() -> Path:
    return (_home() or platformdirs.user_config_path(APP, appauthor=False)) / "settings.ini"


def error_log() -> Path:
    return (_home() or platformdirs.user_log_path(APP, appauthor=False)) / "errors.log"


def campaigns_folder() -> Path:
    """Where new campaigns go unless the narrator chooses another place."""
    home = _home()
    return home / "Campaigns" if home else platformdirs.user_documents_path() / APP


def free_folder(name: str, parent: Path | None = None) -> Path:
    """An unused folder for a campaign of this name."""
    parent, stem = parent or campaigns_folder(), file_name(name)
    folders = (parent / (f"{stem} {number}" if number > 1 else stem) for number in count(1))
    return next(folder for folder in folders if not os.path.lexists(folder))


def _home() -> Path | None:
    home = os.environ.get("NARRATOR_DESK_HOME")
    return Path(home).expanduser().absolute() if home else None
