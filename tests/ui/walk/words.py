"""What the walker types: mostly sense, so that it gets somewhere, and some nonsense."""

from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.encounters import current_encounter

NUMBERS = ("0", "1", "2", "3", "4", "5", "6", "6", "12", "20", "-2", "+5", "150", "99999")
TEXTS = (
    *NUMBERS,
    *("", " ", "a", "fire", "rat", "sword", "Old mill", "2d6", "1d4 + -1", "d0", "1-3", "2.5"),
    *("<b>Orc</b> & co", "Þórr 🐉 שלום", "=1/0", "../x", "#undead", "[[", "## ", "- ", "{1d6}"),
    "A name that goes on for much longer than any column or button has room for",
)
KEYS = (
    *("Return", "Return", "Return", "Escape", "Escape", "Tab", "Shift+Tab", "Space", "F2", "Menu"),
    *("Up", "Down", "Down", "Left", "Right", "Home", "End", "PgUp", "PgDown", "Del", "Backspace"),
    *("Alt+Up", "Alt+Down", "Shift+Down", "Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+B"),
    *("Alt+1", "Alt+2"),
    *("Ctrl+D", "Ctrl+I", "Shift+Left", "Ctrl+Z", "Ctrl+Y", "3", "+", "-", "[", "]", "R", "H", "C"),
)
INTERRUPTIONS = ("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Escape", "Del", "Space", "Ctrl+2", "Ctrl+E", "B")
"""Keys for the middle of a drag."""

_ORDERS = (
    *("{who} takes {few} fire", "{who} takes {few}d6", "{who} takes 40", "heal {who} {few}"),
    *("heal everyone 30", "{few}", "+{few}", "{few}d6kh2+3", "note {text}", "tag {text}"),
    *("{state} on {who}", "{state} {few} on {who}", "{state} on {who} for {few} {turns}s"),
    *("{state} on {who} until {who}'s next turn", "{state} off {who}", "{state}"),
    *("{who} gains {few} {counter}", "{who} spends {few} {counter}", "{counter} {few} on {who}"),
    *("add {few} {kind}", "add {kind}", "add {kind} as allies", "add {text}"),
    *("{who} attacks {who}", "{who} attacks {who} rolling 6 {few}", "give {who} s", "next turn"),
    *("{few} days pass", "sleep 8 hours", "{few} weeks later", "{few} months pass"),
    *("{document}", "{document}", "{document}", "{text}"),
)
_STATES = ("poison", "burn", "prone", "stunned", "invisible", "blind", "bleed", "haste", "marked")
_COUNTERS = ("guard", "fatigue", "mana", "grace", "temp")


def order(random, desk):
    """Something for the command bar, about what is in the campaign just now."""
    documents, fight = desk.documents, current_encounter(desk.documents)
    fighters = [documents.get(each.creature, Creature) for each in fight.roster] if fight else []
    names = [each.name for each in fighters or party(documents)]
    return random.choice(_ORDERS).format(
        who=random.choice([*names, "party", "enemies"]),
        few=random.randint(1, 4),
        text=random.choice(TEXTS),
        state=random.choice(_STATES),
        turns=desk.system.round_word.lower(),
        counter=random.choice(_COUNTERS),
        kind=random.choice(bestiary(desk.system)).name,
        document=random.choice(list(documents)).name,
    )
