"""The forecast's commands, which load nothing of it until they are run."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from narrator_desk.ui.core.command import Command

if TYPE_CHECKING:
    from narrator_desk.ui.shell.window import Window


def commands(window: "Window") -> Iterator[Command]:
    row = partial(Command, "Encounter")
    yield row("Forecast the fight", partial(window.go_to, "Forecast"), starts_group=True)
    for aim, fight in ("Easy", "an easy"), ("Fair", "a fair"), ("Deadly", "a deadly"):
        yield row(f"Make this {fight} fight", partial(_tune, window, aim))
    yield row("Work out the odds", partial(window.go_to, "Odds"))


def _tune(window: "Window", aim: str) -> None:
    from narrator_desk.forecast.tuning import AIMS
    from narrator_desk.ui.features.forecast.forecast_pane import FIGURES, ForecastPane

    window.go_to("Forecast")
    pane = window.workspaces.docks["Forecast"].pane
    assert isinstance(pane, ForecastPane)
    pane.turn_to(FIGURES)
    pane.tuner.aim(AIMS[aim])
