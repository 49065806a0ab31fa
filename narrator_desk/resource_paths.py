"""Where the files that ship with the desk are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def resource(*parts: str) -> Path:
    return _shipped("resources").joinpath(*parts)


def manual_folder() -> Path:
    return _shipped("docs")


def _shipped(folder: str) -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    installed = _PACKAGE / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder
