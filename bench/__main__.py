"""Measure each kind of work beside its baseline, and print the ratios."""

import compileall
import os
import pkgutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import narrator_desk
from bench import rows
from bench.table import HEADING


def main() -> None:
    """Run the modules of `rows/` whose names contain any of the filters."""
    names = [module.name for module in pkgutil.iter_modules(rows.__path__)]
    parser = ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("filters", nargs="*", help=f"parts of these names: {', '.join(names)}")
    filters = parser.parse_args().filters or names
    chosen = [name for name in names if any(part in name for part in filters)]
    if not chosen:
        parser.error(f"no such benchmark; there are {', '.join(names)}")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
    os.environ["QT_LOGGING_RULES"] = "default.warning=false"  # Offscreen warns of each dialog.
    # As on installing, in case this Python has been told to keep no bytecode.
    compileall.compile_dir(Path(narrator_desk.__file__).parent, quiet=1)
    print(HEADING, flush=True)
    failed = [name for name in chosen if not _run_alone(name)]
    if failed:
        sys.exit(f"These did not finish: {', '.join(failed)}")


def _run_alone(name: str) -> bool:
    """In a process of its own, since the windows of earlier rows would slow it."""
    script = f"from {rows.__name__}.{name} import rows\nfor row in rows(): print(row, flush=True)"
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        environment = {**os.environ, "NARRATOR_DESK_HOME": home}
        return not subprocess.call([sys.executable, "-c", script], env=environment)


if __name__ == "__main__":
    main()
