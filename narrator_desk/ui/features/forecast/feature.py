"""The Forecast and Odds panes, and their rows of the Encounter menu."""

from collections.abc import Iterator
from functools import partial

from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature
from narrator_desk.ui.core.pane import CENTRE, PREPARE, RUN, PaneType


def commands(desk: Desk) -> Iterator[Command]:
    def tune(aim: str) -> None:
        from narrator_desk.forecast.difficulty_tuning import (  # Not needed to start.
            WIN_CHANCES,
            Preset,
        )
        from narrator_desk.ui.features.forecast.forecast_pane import ForecastPane

        pane: ForecastPane = forecast()
        pane.show_page(pane.tuning)
        pane.tuning.aim(WIN_CHANCES[Preset(aim)])

    row, forecast = partial(Command, Menu.ENCOUNTER), partial(desk.show_pane, "forecast", True)
    yield row("forecast", "Forecast the fight", forecast, starts_group=True)
    for aim, fight in ("easy", "an easy"), ("fair", "a fair"), ("deadly", "a deadly"):
        yield row(f"tune {aim}", f"Make this {fight} fight", partial(tune, aim))
    yield row("odds", "Work out the odds", partial(desk.show_pane, "odds", True))


_PANES = [
    PaneType("forecast", "Forecast", "forecast.forecast_pane:ForecastPane", 190,
        {RUN: CENTRE, PREPARE: CENTRE}, "map",
        buttons=("Try again", "This chance", "Apply", "Play", "Step")),
    PaneType("odds", "Odds", "forecast.odds_pane:OddsPane", 200, {PREPARE: CENTRE}, "map"),
]  # fmt: skip
FEATURE = Feature(_PANES, commands)
