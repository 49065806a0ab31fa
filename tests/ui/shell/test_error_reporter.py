"""An unexpected error says that the campaign is safe only if it is."""

import errno
import subprocess
import sys
import threading

import pytest
from PySide6.QtWidgets import QApplication

from narrator_desk.store.backup_archive import Archive
from narrator_desk.store.folder import FolderWriter, verify
from narrator_desk.ui.kit import dialogs
from narrator_desk.ui.shell.error_reporter import ErrorReporter, surviving


def go_wrong(faults):
    faults.hear(ValueError("boom"))
    QApplication.processEvents()


def told(narrator):
    return narrator.window.banners["fault"].words.text()


def failing(error):
    def fail(*_):
        raise error

    return fail


def test_the_campaign_is_on_disk_by_the_time_it_is_called_saved(narrator):
    narrator.order("add Lout")
    go_wrong(ErrorReporter(narrator.shell))
    assert "is saved" in told(narrator)
    assert "Lout" in [each.name for each in verify(narrator.desk.store.folder).documents]


def test_the_report_is_logged_and_can_be_copied_and_the_desk_goes_on(narrator, home):
    go_wrong(ErrorReporter(narrator.shell))
    narrator.settle()
    narrator.click("Copy a report")
    assert "ValueError: boom" in QApplication.clipboard().text()
    assert QApplication.clipboard().text() in (home / "errors.log").read_text()
    narrator.order("add Lout")
    assert narrator.row("Lout")


def test_a_full_disk_is_never_called_saved(narrator, monkeypatch):
    full = failing(OSError(errno.ENOSPC, "No space left on device"))
    with monkeypatch.context() as broken:
        broken.setattr(FolderWriter, "save", full)
        narrator.order("add Lout")
        go_wrong(ErrorReporter(narrator.shell))
        assert "rescue copy" in told(narrator)
        broken.setattr(Archive, "rescue", full)
        go_wrong(ErrorReporter(narrator.shell))
        assert "may not be saved" in told(narrator)


def test_the_warning_stands_if_saving_is_itself_the_fault(narrator, monkeypatch, qtbot):
    with monkeypatch.context() as broken:
        broken.setattr(narrator.desk.store, "flush", failing(KeyError()))
        with qtbot.captureExceptions():
            go_wrong(ErrorReporter(narrator.shell))
    assert "may not be saved" in told(narrator)


def test_a_fault_on_another_thread_is_told_too(narrator, monkeypatch):
    for module in sys, threading:
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    ErrorReporter(narrator.shell).listen()
    worker = threading.Thread(target=failing(ValueError("boom")))
    worker.start()
    worker.join()
    narrator.settle()
    assert "Something went wrong" in told(narrator)


def test_a_fault_that_repeats_is_logged_once(narrator, home):
    faults = ErrorReporter(narrator.shell)
    go_wrong(faults)
    go_wrong(faults)
    assert (home / "errors.log").read_text().count("boom") == 1


def test_a_fault_in_opening_the_last_campaign_leaves_the_welcome(shell, tmp_path, monkeypatch):
    monkeypatch.setattr(shell, "open", failing(ValueError("boom")))
    monkeypatch.setattr(dialogs, "choose", lambda parent, message, ways, way_out: ways[0])
    with pytest.raises(ValueError, match="boom"):
        shell.start(tmp_path)
    go_wrong(ErrorReporter(shell))
    assert shell.welcome.isVisible()
    assert "boom" in QApplication.clipboard().text()
    shell.welcome.close()


RAISING_IN_AN_OVERRIDE = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget
from narrator_desk.ui.shell import app

class Faulty(QWidget):
    def resizeEvent(self, event):
        [][0]

def start(shell, folder):
    QTimer.singleShot(0, lambda: Faulty().grab())

app.CampaignSwitcher.start = start
app.ErrorReporter.hear = lambda _, error: (print(type(error).__name__), app.QApplication.exit())
app.run(None)
"""


def test_an_error_in_a_method_that_qt_calls_does_not_end_the_process():
    command = [sys.executable, "-c", RAISING_IN_AN_OVERRIDE]
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout.split()) == (0, [b"IndexError"])


def test_a_report_has_the_whole_chain_of_errors_and_no_more(narrator, home):
    def fail():
        try:
            [][0]
        except IndexError:
            {}["key"]

    with pytest.raises(KeyError) as raised:
        surviving(fail)
    faults = ErrorReporter(narrator.shell)
    faults.hear(raised.value)
    narrator.settle()
    report = (home / "errors.log").read_text()
    assert report.count("Traceback") == 2
    assert "IndexError" in report
