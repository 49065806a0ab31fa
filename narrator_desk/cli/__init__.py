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
from narrator_desk.cli.commands import CAMPAIGN, COMMANDS, DICE, Command, argument, flag
from narrator_desk.refusal import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        # In a packaged build, the forecast's workers are this same program.
        freeze_support()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    argv = sys.argv[1:] if argv is None else argv
    name = next((word for word in argv if not word.startswith("-")), None)
    try:
        return _run_command(COMMANDS[name], argv) if name in COMMANDS else _open_desk(argv)
    except Refusal as refusal:
        print("narrator-desk:", *str(refusal).splitlines(), file=sys.stderr)
        return 2
    except BrokenPipeError:
        # Whoever was reading, such as `head`, has had enough. Python would try again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130


def _run_command(command: Command, argv: Sequence[str]) -> int:
    parser = _Parser(prog=f"narrator-desk {command.name}", description=command.help)
    parser.add_argument("command", help=SUPPRESS)
    for add in (*command.arguments, flag("--json", "print JSON, for scripts")):
        add(parser)
    if DICE in command.arguments:
        # A space keeps argparse from taking `-1d4` for an option.
        argv = [re.sub(r"^(?=-[\d(dD])", " ", word) for word in argv]
    args = parser.parse_intermixed_args(argv)
    if CAMPAIGN in command.arguments and os.path.isfile(args.folder):  # noqa: PTH113
        from tempfile import TemporaryDirectory

        from narrator_desk.exchange.campaign_zip import unpack_campaign

        with TemporaryDirectory() as scratch:
            args.folder = unpack_campaign(args.folder, Path(scratch))
            report = command.run(args)
    else:
        report = command.run(args)
    for line in [json.dumps(report.data)] if args.json else report.lines:
        print(line)
    print(end="", flush=True)
    if report.error:
        raise Refusal(report.error)
    return 0


def _open_desk(argv: Sequence[str]) -> int:
    listed = (f"  {each.name:12}{each.help}" for each in COMMANDS.values())
    parser = _Parser(
        prog="narrator-desk",
        usage="narrator-desk [FOLDER]\n       narrator-desk COMMAND ... [--json]",
        description="Opens the desk, on a campaign’s folder or else where you left off.",
        epilog="\n".join(("commands, each with its own --help:", *listed)),
        formatter_class=RawDescriptionHelpFormatter,
    )
    argument("folder", "a campaign’s folder, a campaign file or a pack", Path, nargs="?")(parser)
    flag("--version", "print the version")(parser)
    args, more = parser.parse_known_args(argv)
    if args.folder and not args.folder.exists():
        raise Refusal(f"“{args.folder}” is no folder, nor one of {', '.join(COMMANDS)}.")
    if more:
        parser.error(f"unrecognized arguments: {' '.join(more)}")
    if args.version:
        print("Narrator Desk", __version__)
        return 0
    from narrator_desk.ui.shell import app

    return app.run(args.folder)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See {self.prog} --help.")
