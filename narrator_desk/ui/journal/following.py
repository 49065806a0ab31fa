"""What a click on a link, or on some dice, does."""

from narrator_desk.campaign.orders.acts import thrown
from narrator_desk.dice.notation import parse
from narrator_desk.model.documents import Id
from narrator_desk.ui import stock
from narrator_desk.ui.desk import Desk


def go(desk: Desk, id: Id) -> None:
    if document := stock.lookup(desk)(id):
        desk.open(document)
    else:
        desk.say("That has been deleted. Undo, or a backup, brings it back.")


def roll(desk: Desk, dice: str) -> None:
    if draft := desk.do(f"Roll {dice}", lambda draft: thrown(draft, parse(dice))):
        desk.say(draft.events[0].line())
