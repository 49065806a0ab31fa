"""Format 1's pages."""

from narrator_desk.store.migration.rows import Rows


def upgrade(rows: Rows) -> None:
    pass
