from PySide6.QtTest import QAbstractItemModelTester

from narrator_desk.ui.kit.editable_grid import Cell, Column, EditableGrid


def test_a_ledger_that_shrinks_tells_its_view_which_rows_went(qtbot):
    words = list("abcdefgh")
    grid = EditableGrid("Words", "Add", [Column("Word", lambda row: Cell(words[row]))])
    qtbot.addWidget(grid)
    warns = QAbstractItemModelTester.FailureReportingMode.Warning
    QAbstractItemModelTester(grid.model(), warns, grid)
    grid.display(len(words))
    grid.go_to(7)
    del words[2:]
    with qtbot.waitSignal(grid.model().rowsRemoved, timeout=0):
        grid.display(len(words))
    assert grid.verticalHeader().count() == 3
    assert grid.currentIndex().row() == 2


def test_hiding_a_column_reads_no_row_that_may_have_gone(qtbot):
    read = []
    columns = [
        Column("Word", lambda row: read.append(row) or Cell("a")),
        Column("N", lambda row: Cell("1"), width=40),
    ]
    grid = EditableGrid("Words", "Add", columns)
    qtbot.addWidget(grid)
    grid.show_column("N", False)
    grid.display(3)
    read.clear()
    grid.show_column("N", True)
    assert read == []
