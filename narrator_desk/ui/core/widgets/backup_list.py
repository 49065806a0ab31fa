"""Backups as rows to choose from."""

from collections.abc import Sequence

from narrator_desk.store.recovery import Backup
from narrator_desk.ui.kit.item_list import ItemList


def backup_list(backups: Sequence[Backup]) -> ItemList[Backup]:
    listing: ItemList[Backup] = ItemList("Backups")
    listing.load(backup_rows(backups))
    return listing


def backup_rows(backups: Sequence[Backup]) -> list[tuple[str, str, Backup]]:
    return [(time_of(each), f"{each.reason} · {each.summary}", each) for each in backups]


def time_of(backup: Backup) -> str:
    return f"{backup.time:%A %d %B %Y, %H:%M}"
