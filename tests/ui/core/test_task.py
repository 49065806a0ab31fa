import gc
from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event, current_thread, main_thread

import pytest
from PySide6.QtCore import QObject
from shiboken6 import delete

from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.background_task import Task


def listen(task):
    heard = []
    for name in "progressed", "finished", "refused":
        getattr(task, name).connect(lambda *said, name=name: heard.append((name, *said)))
    return heard


class Slow:
    """Work that waits to be let go, and then reports."""

    def __init__(self):
        self.begun, self.go_on, self.ended, self.stopped = Event(), Event(), Event(), False

    def __call__(self, report):
        self.begun.set()
        self.go_on.wait(10)
        try:
            report("half")
        except CancelledError:
            self.stopped = True
        self.ended.set()
        return "slow"


def test_the_result_arrives_on_the_windows_thread(qtbot):
    task, threads = Task(), []
    task.finished.connect(lambda worker: threads.extend((worker, current_thread())))
    task.start(lambda report: current_thread())
    assert task.busy
    qtbot.waitUntil(lambda: not task.busy)
    assert [each is main_thread() for each in threads] == [False, True]


def test_a_flood_of_progress_is_thinned_and_its_last_report_is_heard(qtbot):
    task, go_on = Task(), Event()
    heard = listen(task)
    task.start(lambda report: [*map(report, range(20_000)), go_on.wait(10)][-1])
    qtbot.waitUntil(lambda: ("progressed", 19_999) in heard)
    go_on.set()
    qtbot.waitUntil(lambda: heard[-1] == ("finished", True))
    assert len(heard) < 100


def test_a_refusal_is_told_and_a_bug_is_raised(qapp):
    def refuse(report):
        raise Refusal("No.")

    heard = listen(task := Task())
    task.ended.connect(lambda: heard.append("ended"))
    task.start(refuse)
    task.wait(10)
    task.start(lambda report: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        task.wait(10)
    assert heard == [("refused", "No."), "ended", "ended"]


@pytest.mark.parametrize("end", ["dropped", "replaced", "owner deleted", "forgotten"])
def test_work_that_is_no_longer_wanted_stops_and_is_never_heard_from(qtbot, end):
    owner, work = QObject(), Slow()
    heard = listen(task := Task(None if end == "forgotten" else owner))
    task.start(work)
    assert work.begun.wait(10)
    if end == "dropped":
        task.drop()
    elif end == "replaced":
        task.start(lambda report: "new")
        task.wait(10)
    elif end == "owner deleted":
        delete(owner)
    else:
        del task
        gc.collect()
    work.go_on.set()
    assert work.ended.wait(10)
    qtbot.wait(30)
    assert work.stopped
    assert heard == ([("finished", "new")] if end == "replaced" else [])


def test_queued_work_takes_turns_and_can_be_dropped_before_it_begins(qapp):
    tasks, works = [Task(), Task(), Task()], [Slow(), Slow(), Slow()]
    with ThreadPoolExecutor(1) as queue:
        for task, work in zip(tasks, works, strict=True):
            task.start(work, queue)
        assert works[0].begun.wait(10)
        assert not works[2].begun.is_set()
        tasks[1].drop()
        for work in works:
            work.go_on.set()
    assert [work.begun.is_set() for work in works] == [True, False, True]
