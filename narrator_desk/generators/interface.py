"""What a generator is asked, and what it tells of its result."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.refusal import Refusal

SEEDS = 1_000_000
"""How many there are to pick from, so that one is short enough to note down."""


class Option(Struct, frozen=True):
    """One of some `choices`, one of some `numbers`, or else any words."""

    key: str
    label: str
    default: str | int = ""
    choices: Mapping[str, str] | None = None
    """Keys by their labels."""
    numbers: range | None = None
    buttons: bool = False
    """Whether its choices are all on show, each one click away."""

    def checked(self, value: str | int) -> str | int:
        if self.numbers and value not in self.numbers:
            low, high = self.numbers[0], self.numbers[-1]
            raise Refusal(f"{self.label} can be from {low} to {high}, and not {value}.")
        if self.choices is not None and value not in self.choices.values():
            raise Refusal(f"Choose the {self.label.lower()} first.")
        return value


class Fit(Struct, frozen=True):
    """What a forecast made of a `FitTarget`."""

    healths: tuple[int, ...]
    """Of each enemy, in the order of the roster."""
    win: float
    rounds: int


class FitTarget(Struct, frozen=True):
    """A fight whose Health is only a guess until a forecast has settled it."""

    encounter: Callable[[Draft], Id]
    """Is given a scratch draft of what was generated, and may set the fight up in it."""
    win: float
    healths: range
    """What the enemies may have in all."""


class Recipe(Struct, frozen=True):
    """In the same campaign, the same recipe gives the same result."""

    seed: int
    options: Mapping[str, str | int] = {}
    rerolls: Mapping[str, int] = {}
    """How often each part has been rolled again, by its key."""
    ferocity: int = 0
    """How many steps harder than usual its foes hit, or softer."""
    fit: Fit | None = None
    """A forecast finds these two, and they hold only until the recipe or the campaign changes."""

    def rerolled(self, part: str) -> "Recipe":
        return replace(self, rerolls={**self.rerolls, part: self.rerolls.get(part, 0) + 1})

    def word(self, option: str) -> str:
        return str(self.options[option])

    def number(self, option: str) -> int:
        return int(self.options[option])


class Part(Struct, frozen=True):
    """A line of the preview, in plain text."""

    label: str
    text: str
    key: str = ""
    """That of the `PartDice` that made it, if it can be rolled again."""


class Section(Struct, frozen=True):
    heading: str
    parts: Sequence[Part]


class Generated(Struct, frozen=True):
    name: str
    opens: Id
    """The document to show afterwards. If it is a map, the preview draws it."""
    sections: Sequence[Section]
    target: FitTarget | None = None


class Generator(Struct, frozen=True):
    title: str
    options: Callable[[Documents], Sequence[Option]]
    make: Callable[[Draft, Recipe], Generated]
    """Puts ordinary documents in the draft. All its chance comes from `PartDice`."""

    def run(self, draft: Draft, recipe: Recipe) -> Generated:
        """An option that the recipe leaves out has its default."""
        given, options = recipe.options, self.options(draft)
        whole = {each.key: each.checked(given.get(each.key, each.default)) for each in options}
        return self.make(draft, replace(recipe, options=whole))
