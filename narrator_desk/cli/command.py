"""How a command of the command line is declared, and what it hands back."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple


class Report(NamedTuple):
    lines: Sequence[str]
    data: Mapping[str, object]
    """What `--json` prints instead."""
    trouble: str = ""
    """What failed, when the rest did not."""


Argument = Callable[[ArgumentParser], Action]


class Command(NamedTuple):
    name: str
    does: str
    arguments: Sequence[Argument]
    run: Callable[[Namespace], Report]


def command(
    name: str, does: str, *arguments: Argument
) -> Callable[[Callable[[Namespace], Report]], Command]:
    return lambda run: Command(name, does, arguments, run)


def argument(
    name: str,
    help: str,
    type: Callable[[str], object] = str,
    default: object = None,
    nargs: str | None = None,
) -> Argument:
    return lambda parser: parser.add_argument(
        name, help=help, type=type, default=default, nargs=nargs
    )


def switch(name: str, help: str) -> Argument:
    return lambda parser: parser.add_argument(name, help=help, action="store_true")
