from PySide6.QtTest import QAbstractItemModelTester

from narrator_desk.ui.kit.editable_grid import Cell, Column, EditableGrid


def test_a_ledger_that_shrinks_tells_its_view_which_rows_went(qtbot):
    words = list("abcdefgh")
    ledger = EditableGrid("Words", "Add", [Column("Word", lambda row: Cell(words[row]))])
    qtbot.addWidget(ledger)
    warns = QAbstractItemModelTester.FailureReportingMode.Warning
    QAbstractItemModelTester(ledger.model(), warns, ledger)
    ledger.load(len(words))
    ledger.go_to(7)
    del words[2:]
    with qtbot.waitSignal(ledger.model().rowsRemoved, timeout=0):
        ledger.load(len(words))
    assert ledger.verticalHeader().count() == 3
    assert ledger.currentIndex().row() == 2


def test_hiding_a_column_reads_no_row_that_may_have_gone(qtbot):
    read = []
    columns = [
        Column("Word", lambda row: read.append(row) or Cell("a")),
        Column("N", lambda row: Cell("1"), width=40),
    ]
    ledger = EditableGrid("Words", "Add", columns)
    qtbot.addWidget(ledger)
    ledger.show_column("N", False)
    ledger.load(3)
    read.clear()
    ledger.show_column("N", True)
    assert read == []
