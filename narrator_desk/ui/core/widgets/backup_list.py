"""Backups as rows to choose from."""

from collections.abc import Sequence

from narrator_desk.store.backup_archive import Backup
from narrator_desk.ui.kit.item_list import ItemList


def backup_list(backups: Sequence[Backup]) -> ItemList[Backup]:
    rows: ItemList[Backup] = ItemList("Backups")
    rows.display(backup_rows(backups))
    return rows


def backup_rows(backups: Sequence[Backup]) -> list[tuple[str, str, Backup]]:
    return [(_title(each), about(each), each) for each in backups]


def likeliest(backups: Sequence[Backup]) -> int:
    """The row to select: the newest that has not been turned down."""
    return next((row for row, each in enumerate(backups) if not each.is_set_aside), 0)


def about(backup: Backup) -> str:
    return f"Last: {backup.last} · {backup.summary}" if backup.last else backup.summary


def _title(backup: Backup) -> str:
    return f"{time_of(backup)} · {'Set aside · ' if backup.is_set_aside else ''}{backup.reason}"


def time_of(backup: Backup) -> str:
    return f"{backup.time:%A %d %B %Y, %H:%M}"
