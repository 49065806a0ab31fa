"""The panes of a fight, and the Encounter and Creature menus."""

from collections.abc import Iterator
from functools import partial

from narrator_desk.model.encounters import Encounter
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature
from narrator_desk.ui.core.pane import BOTTOM, DOWNTIME, LEFT, PREPARE, RIGHT, RUN, PaneType
from narrator_desk.ui.features.fight import creature_commands, encounter_commands, fight_offer


def commands(desk: Desk) -> Iterator[Command]:
    make = partial(document_actions.encounter, desk)
    yield Command(Menu.CAMPAIGN, "new encounter", "New encounter", make)
    yield from encounter_commands.commands(desk)
    yield from creature_commands.commands(desk)


def start(desk: Desk) -> None:
    desk.menu_wanted.connect(partial(creature_commands.show_menu, desk))
    fight_offer.watch(desk)


_PANES = [
    PaneType("turn order", "Turn order", "fight.turn_order_pane:TurnOrderPane", 10,
        {RUN: LEFT}, "bestiary", buttons=("Not now", "Add the party")),
    PaneType("action", "Action", "fight.action_pane:ActionPane", 20,
        {RUN: RIGHT, DOWNTIME: RIGHT}, "encounters"),
    PaneType("creature", "Creature", "fight.creature_pane:CreaturePane", 30,
        {RUN: RIGHT, DOWNTIME: RIGHT}, "encounters"),
    PaneType("log", "Log", "fight.log_pane:LogPane", 130, {RUN: BOTTOM, DOWNTIME: BOTTOM}),
    PaneType("encounters", "Encounters", "fight.encounters_pane:EncountersPane", 230,
        {PREPARE: RIGHT}, "action", (Encounter,),
        buttons=("Start the fight", "Back to the fight", "Resume")),
]  # fmt: skip
FEATURE = Feature(_PANES, commands, start=start)
