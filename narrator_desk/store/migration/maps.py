"""Format 1's maps."""

from narrator_desk.store.migration.rows import Rows


def upgrade(rows: Rows) -> None:
    pass
