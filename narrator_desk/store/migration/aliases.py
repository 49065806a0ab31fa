"""Format 1's aliases."""

from narrator_desk.store.migration.rows import Rows


def upgrade(rows: Rows) -> None:
    pass
