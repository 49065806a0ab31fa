"""The Encounter menu: the flow of a fight."""

from collections.abc import Callable, Iterator
from functools import partial

from narrator_desk.campaign import fights, reinforcements
from narrator_desk.model import reminders
from narrator_desk.model.creatures import party
from narrator_desk.model.encounters import Encounter, Reminder, running_fight
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import ActionKey, Desk
from narrator_desk.ui.core.feature import lazy
from narrator_desk.ui.core.suggested_turn import BY_HAND_KEY, PLAY_KEY
from narrator_desk.ui.features.fight.fight_offer import meet

PUT_ON_THE_TABLE = "Put on the table, without starting"
REACTION_KEYS = tuple(f"Alt+{number}" for number in range(1, 6))


def commands(desk: Desk) -> Iterator[Command]:
    row, round = partial(Command, Menu.ENCOUNTER), desk.system.round_word.lower()
    yield row("next turn", "Next turn", partial(next_turn, desk), ("Space",))
    pick = partial(lazy("fight.creature_picker:pick_creature"), desk)
    yield row("add creatures", "Add to the fight…", pick)
    yield row("add by name", "Add by typing…", lambda: desk.order_begun.emit("add "), ("A",))
    yield row("put on the table", PUT_ON_THE_TABLE, partial(put_on_the_table, desk))
    yield row("meet group", "Bring in the nearest group", partial(_meet, desk))
    play, suggestion = partial(play_suggestion, desk), desk.suggestion
    title, real_dice = "Play the suggested turn", partial(play, real_dice=True)
    yield row("play suggestion", title, play, (PLAY_KEY,), starts_group=True)
    yield row("suggestion by hand", f"{title} with real dice", real_dice, (BY_HAND_KEY,))
    yield row("suggest", "Suggest turns", suggestion.toggle, checked=lambda: suggestion.is_on)
    press = {key: partial(desk.press, key) for key in ActionKey}
    foe = press[ActionKey.NEXT_FOE]
    yield row("next foe", "Aim at the next foe", foe, (".",), starts_group=True)
    yield row("next action", "Next weapon or spell", press[ActionKey.NEXT_ACTION], (",",))
    yield row("confirm", "Roll or apply", press[ActionKey.CONFIRM], ("Ctrl+Return",))
    yield row("type dice", "Type the table’s dice", press[ActionKey.TYPE_DICE], ("T", "Ctrl+T"))
    for number, key in enumerate(REACTION_KEYS):
        title, take = f"Take Reaction {number + 1}", partial(_react, desk, number)
        yield Command(f"{Menu.ENCOUNTER}/Reactions", f"reaction {number + 1}", title, take, (key,))
    first = partial(_first_reminder, desk)
    title = "Resolve the first reminder"
    yield row("resolve", title, partial(first, resolve), ("Ctrl+R",), starts_group=True)
    yield row("resolve by hand", f"{title} by hand", partial(first, by_hand), ("Ctrl+Shift+R",))
    yield row("skip reminder", "Skip the first reminder", partial(first, skip))
    yield row("party check", "Check for the party…", partial(party_check, desk), ("Shift+K",))
    setting = f"Change the {round} number"
    set_round = partial(desk.offer, setting, fights.set_round)
    yield row("set round", f"{setting}…", set_round, starts_group=True)
    yield row("pause", "Pause the fight", partial(_pause, desk))
    end = partial(desk.offer, "End the fight", fights.end)
    yield row("end fight", "End the fight", end, ("Ctrl+E",))


def next_turn(desk: Desk) -> None:
    """Next turn never waits, but the start of a fight may have dice to ask for."""
    if running_fight(desk.documents):
        desk.do("Next turn", fights.next_turn)
    elif desk.sighted:
        meet(desk, desk.sighted)
    else:
        desk.offer("Start the fight", fights.next_turn)


def play_suggestion(desk: Desk, real_dice: bool = False) -> None:
    from narrator_desk.tactics.suggestions import carry_out  # Keeps numpy out of loading.

    npc, plan = desk.suggestion.npc(), desk.suggestion.now()
    if not (npc and plan):
        desk.say(f"{npc.name} has nothing more to do." if npc else "It is not an NPC’s turn.")
        return
    name, edit = f"{npc.name}’s turn", partial(carry_out, plan=plan)
    if real_dice:
        desk.offer(name, edit)
        desk.press(ActionKey.TYPE_DICE)
    else:
        desk.do(name, edit)


def party_check(desk: Desk) -> None:
    if present := [character.id for character in party(desk.documents)]:
        desk.offer("Party check", desk.system.actions.check(present).edit)
    else:
        desk.say("Nobody in the party is present.")


def put_on_the_table(desk: Desk) -> None:
    """The encounter that is open in the Encounters pane."""
    if encounter := desk.documents.find(desk.preparing, Encounter):
        desk.do(
            f"Put {encounter.name} on the table",
            partial(fights.make_current, encounter=encounter.id),
        )
    else:
        desk.show_pane("encounters")
        desk.say("Open an encounter first.")


def resolve(desk: Desk, reminder: Reminder) -> None:
    desk.do(reminder.text, partial(fights.resolve_reminder, reminder=reminder), reminder.answers)


def by_hand(desk: Desk, reminder: Reminder) -> None:
    desk.offer(reminder.text, partial(fights.resolve_reminder, reminder=reminder), reminder.answers)
    desk.press(ActionKey.TYPE_DICE)


def skip(desk: Desk, reminder: Reminder) -> None:
    desk.do("Skip a reminder", partial(fights.skip_reminder, reminder=reminder))


def _meet(desk: Desk, group: Encounter | None = None) -> None:
    if group := group or next(iter(reinforcements.nearest_first(desk.documents)), None):
        meet(desk, group)
    else:
        desk.say("No group waits on this map.")


def _react(desk: Desk, number: int) -> None:
    desk.show_pane("action")
    desk.reaction_wanted.emit(number)


def _first_reminder(desk: Desk, handle: Callable[[Desk, Reminder], None]) -> None:
    if waiting := reminders.waiting(desk.documents):
        handle(desk, waiting[0])
    else:
        desk.say("No reminder is waiting.")


def _pause(desk: Desk) -> None:
    if fight := running_fight(desk.documents):
        desk.do("Pause the fight", lambda draft: fights.make_current(draft, None))
        desk.say(f"{fight.name} is paused. Resume it in the Encounters pane.")
    else:
        desk.say("No fight is running.")
