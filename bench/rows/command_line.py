"""Each command from its start to its end, in month six and at ten times that."""

import shlex
import sys
from collections.abc import Iterator
from functools import partial

from bench.growth import A_MOMENT, Work, growth_rows
from bench.measure import output
from bench.month_six import campaign_folder
from bench.table import Row

_COMMANDS = {
    "new": "new {files}/new --sample",
    "check": "check {campaign}",
    "do": "do {campaign} 'add 3 thugs' 'thug 1 attacks thug 2' 'next turn' 'end the fight'",
    "show": "show {campaign} 'thug 1'",
    "catalogue": "catalogue {campaign}",
    "roll": "roll 3d6kh2+3 --times {times}000",
    "odds": "odds {times}0d6 --at-least 30",
    "draw": "draw {campaign} 'Long table' --times {times}00",
    "export": "export {campaign} 'Long table' {files}/table.csv",
    "inspect": "inspect {files}/table.csv",
    "import": "import {campaign} {files}/table.csv",
    "forecast": "forecast {campaign} --fights {times}0",
    "screenshot": "screenshot {campaign} {files}/desk.png",
}


def rows() -> Iterator[Row]:
    return growth_rows(works)


def works(times: int) -> Iterator[Work]:
    with campaign_folder(times) as campaign:
        for name, line in _COMMANDS.items():
            words = (
                word.format(campaign=campaign, files=campaign.parent, times=times)
                for word in shlex.split(line)
            )
            run = partial(output, [sys.executable, "-m", "narrator_desk", *words])
            yield Work(f"narrator-desk {name}", run, 2 * A_MOMENT)
