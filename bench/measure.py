"""Ways to measure work. A trial is a function that does the work once and returns its figure."""

import subprocess
import sys
import venv
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from time import perf_counter

Trial = Callable[[], float]

# A child's peak counts that of the process it was forked from, so a small one stands between.
_PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(work: Callable[[], object]) -> float:
    """How long one call takes."""
    start = perf_counter()
    work()
    return perf_counter() - start


def side_by_side(ours: Trial, baseline: Trial, rounds: int = 5) -> tuple[float, float]:
    """The median of each trial. They take turns, so that a busy machine slows both alike."""
    pairs = [(ours(), baseline()) for _ in range(rounds)]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


def output(command: Sequence[str | Path]) -> str:
    """Run a program to its end and return what it printed."""
    return subprocess.check_output(command, text=True, timeout=300)


def peak_memory(command: Sequence[str | Path]) -> int:
    """The most bytes that a program holds in memory on its way to its end. Not on Windows."""
    peak = int(output([sys.executable, "-c", _PEAK_OF_CHILD, *command]))
    return peak if sys.platform == "darwin" else peak * 1024


def python_with(requirement: str) -> Path:
    """A Python under build/ that has only this package, for a baseline that clashes with ours."""
    folder = Path(__file__).parents[1] / "build" / "baselines" / requirement.replace("==", "-")
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    ready = folder / "ready"
    if not (ready.exists() and python.exists()):
        venv.create(folder, clear=True, with_pip=True)
        output([python, "-m", "pip", "install", "--disable-pip-version-check", requirement])
        ready.touch()
    return python
