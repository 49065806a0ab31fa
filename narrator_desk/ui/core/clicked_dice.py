"""What a click on dice does, in a page, a row or a draw."""

from narrator_desk.dice.notation import parse
from narrator_desk.ui.core.desk import Desk


def roll_dice(desk: Desk, dice: str) -> None:
    # Orders take long to load, which showing a page should not pay.
    from narrator_desk.campaign.orders.order_effects import roll_amount

    expression = parse(dice)
    if draft := desk.do(f"Roll {expression}", lambda draft: roll_amount(draft, expression)):
        desk.say(draft.events[0].line())
