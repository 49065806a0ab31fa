"""Asking which printer, and sending pages to it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from narrator_desk.ui.drawing.paper.pages import PrintedPage, print_pages, set_paper
from narrator_desk.ui.kit.timers import Steps


def send_to_printer(parent: QWidget, pages: Sequence[PrintedPage]) -> Steps | None:
    """Ask which printer. Nothing is sent until the steps are taken."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setFullPage(True)
    set_paper(printer, pages[0])
    dialog = QPrintDialog(printer, parent)
    # Some print services pick out a range themselves, and it must not be picked out twice.
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    return print_pages(pages, printer) if dialog.exec() else None
