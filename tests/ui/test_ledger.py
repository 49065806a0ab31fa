from PySide6.QtTest import QAbstractItemModelTester

from narrator_desk.ui.widgets.ledger import Cell, Column, Ledger


def test_a_ledger_that_shrinks_tells_its_view_which_rows_went(qtbot):
    words = list("abcdefgh")
    ledger = Ledger("Words", "Add", [Column("Word", lambda row: Cell(words[row]))])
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
