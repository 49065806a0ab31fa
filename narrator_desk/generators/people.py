"""People with a name, a quirk and a goal, unlike each other and those already in the journal."""

from narrator_desk.generators.part_dice import Dice, PartDice
from narrator_desk.model.journal import Person
from narrator_desk.model.tables.secret_text import for_narrator, public

_TABLES = "Given names", "Family names", "Quirks", "Goals"


class People:
    def __init__(self, dice: Dice, count: int) -> None:
        self._count = count
        self._rows = [dice.fresh_rows(table) for table in _TABLES]

    def person(self, part: PartDice, index: int, occupation: str) -> Person:
        given, family, quirk, goal = (part.deal(rows, index, self._count) for rows in self._rows)
        return Person(
            name=f"{public(given)} {public(family)}".strip() or "A stranger",
            occupation=occupation,
            quirk=for_narrator(quirk),
            goal=for_narrator(goal),
        )


def about(person: Person) -> str:
    """For the narrator. It begins with their name."""
    who = ", ".join(filter(None, (person.name, person.occupation)))
    traits = (person.quirk, person.goal and f"wants {person.goal}")
    return ". ".join((who, *(each[0].upper() + each[1:] for each in traits if each))) + "."
