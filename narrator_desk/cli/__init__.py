"""The command line: runs one of `commands`, or else opens the desk."""

import json
import os
import re
import sys
from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

from narrator_desk import __version__
from narrator_desk.cli.commands import CAMPAIGN, COMMANDS, DICE, Command, argument, switch
from narrator_desk.refusal import Refusal


def main(words: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        # In a packaged build, the forecast's workers are this same program.
        freeze_support()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        return _run(sys.argv[1:] if words is None else words)
    except Refusal as refusal:
        print("narrator-desk:", *str(refusal).splitlines(), file=sys.stderr)
        return 2
    except BrokenPipeError:
        # Whoever was reading, such as `head`, has had enough. Python would try again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130


def _run(words: Sequence[str]) -> int:
    name = next((word for word in words if not word.startswith("-")), None)
    return _run_command(COMMANDS[name], words) if name in COMMANDS else _open_desk(words)


def _run_command(command: Command, words: Sequence[str]) -> int:
    parser = _Parser(prog=f"narrator-desk {command.name}", description=command.does)
    parser.add_argument("command", help=SUPPRESS)
    for add in (*command.arguments, switch("--json", "print JSON, for scripts")):
        add(parser)
    if DICE in command.arguments:
        # A space keeps argparse from taking `-1d4` for an option.
        words = [re.sub(r"^(?=-[\d(dD])", " ", word) for word in words]
    given = parser.parse_intermixed_args(words)
    if CAMPAIGN in command.arguments and os.path.isfile(given.folder):  # noqa: PTH113
        from tempfile import TemporaryDirectory

        from narrator_desk.exchange.campaign_zip import unpack_campaign

        with TemporaryDirectory() as scratch:
            given.folder = unpack_campaign(given.folder, Path(scratch))
            report = command.run(given)
    else:
        report = command.run(given)
    for line in [json.dumps(report.data)] if given.json else report.lines:
        print(line)
    print(end="", flush=True)
    if report.trouble:
        raise Refusal(report.trouble)
    return 0


def _open_desk(words: Sequence[str]) -> int:
    listed = (f"  {each.name:12}{each.does}" for each in COMMANDS.values())
    parser = _Parser(
        prog="narrator-desk",
        usage="narrator-desk [FOLDER]\n       narrator-desk COMMAND ... [--json]",
        description="Opens the desk, on a campaign’s folder or else where you left off.",
        epilog="\n".join(("commands, each with its own --help:", *listed)),
        formatter_class=RawDescriptionHelpFormatter,
    )
    argument("folder", "a campaign’s folder, a campaign file or a pack", Path, nargs="?")(parser)
    switch("--version", "print the version")(parser)
    given, more = parser.parse_known_args(words)
    if given.folder and not given.folder.exists():
        raise Refusal(f"“{given.folder}” is no folder, nor one of {', '.join(COMMANDS)}.")
    if more:
        parser.error(f"unrecognized arguments: {' '.join(more)}")
    if given.version:
        print("Narrator Desk", __version__)
        return 0
    from narrator_desk.ui.shell import app

    return app.run(given.folder)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See {self.prog} --help.")
