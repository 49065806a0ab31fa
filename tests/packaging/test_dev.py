import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "packaging" / "dev.py"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="apt is only used on Linux")


class Machine:
    """Stands in for every program that the set-up starts."""

    def __init__(self):
        self.commands, self.failing, self.printed = [], [], ""

    def call(self, command, stdout=None, **_):
        self.commands.append(" ".join(command))
        if stdout:
            stdout.write(self.printed)
        return int(any(word in self.commands[-1] for word in self.failing))

    def ran(self, words):
        return [command for command in self.commands if words in command]


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(subprocess, "call", machine.call)
    monkeypatch.setattr(shutil, "which", lambda name: None)
    return machine


@pytest.fixture
def dev(tmp_path, machine):
    """The script, in a checkout of its own."""
    script = tmp_path / "Zoë's desk" / "packaging" / "dev.py"
    script.parent.mkdir(parents=True)
    shutil.copy(SCRIPT, script)
    (script.parents[1] / "pyproject.toml").write_text("first")
    spec = importlib.util.spec_from_file_location("dev", script)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def debian(dev, monkeypatch):
    """An ordinary user's Debian, where libegl1 was removed and glib goes by a newer name."""
    present = set(dev.DEBIAN_PACKAGES.split()) - {"libegl1", "libglib2.0-0"}
    listing = [f"installed {name} " for name in present]
    listing += ["config-files libegl1 ", "installed libglib2.0-0t64 libglib2.0-0 (= 2.80)"]
    monkeypatch.setattr(subprocess, "check_output", lambda *_, **__: "\n".join(listing))
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr("os.geteuid", lambda: 1000)


def test_libraries_are_installed_again_only_when_more_are_needed(dev, machine):
    def installs_after(task):
        dev.main(task)
        return [command.endswith("[dev]") for command in machine.ran("pip install")]

    assert installs_after("bench") == installs_after("bench") == [False]
    assert installs_after("test") == installs_after("bench") == [False, True]
    (dev.ROOT / "pyproject.toml").write_text("second")
    assert installs_after("lint") == [False, True, True]


def test_a_failed_install_is_tried_again(dev, machine):
    machine.failing = ["pip install"]
    with pytest.raises(SystemExit, match="could not be installed"):
        dev.main("test")
    machine.failing = []
    assert dev.main("test") == 0
    assert len(machine.ran("pip install")) == 2


def test_a_task_gets_its_arguments_and_gives_its_status(dev, machine):
    machine.failing = ["-m pytest"]
    assert dev.main("test", "-k", "dice") == 1
    assert machine.commands[-1].endswith("-m pytest --numprocesses=auto -k dice")


def test_lint_runs_every_check_and_fails_if_one_does(dev, machine):
    machine.failing = ["ruff check"]
    assert dev.main("lint") == 1
    assert machine.ran("lint-imports")


def test_an_unknown_task_gets_the_usage_and_installs_nothing(dev, capsys):
    assert dev.main("tset") == 2
    assert "usage:" in capsys.readouterr().err
    assert not dev.VENV.exists()


def test_an_old_python_is_told_so(dev):
    dev.OLDEST_PYTHON = (3, 99)
    with pytest.raises(SystemExit, match="too old"):
        dev.main("test")


def test_a_python_too_new_for_qt_is_told_so_and_leaves_no_venv(dev, machine):
    dev.NEWEST_SURE_PYTHON = (3, 0)
    machine.failing = ["pip install"]
    machine.printed = "Ignored the following versions that require a different python version"
    with pytest.raises(SystemExit, match="too new"):
        dev.main("test")
    assert not dev.VENV.exists()


def test_a_python_without_venv_is_told_what_to_install(dev, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match=r"apt-get install python3\.\d+-venv"):
        dev.main("test")


@on_linux
@pytest.mark.usefixtures("debian")
def test_only_missing_system_packages_are_installed(dev, machine):
    dev.main("test")
    (command,) = machine.ran("apt-get install")
    assert command.startswith("sudo ")
    assert command.endswith("--no-install-recommends libegl1")


@on_linux
@pytest.mark.usefixtures("debian")
def test_without_root_the_command_is_printed_and_only_a_broken_qt_stops(dev, machine, capsys):
    machine.failing = ["sudo"]
    assert dev.main("test") == 0
    assert "sudo apt-get install libegl1\n" in capsys.readouterr().err
    machine.failing = ["sudo", "PySide6"]
    with pytest.raises(SystemExit):
        dev.main("test")
