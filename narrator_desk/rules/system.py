"""The interface of a game: all that the rest of the desk knows about a rule system.

A system fills in `RuleSystem`, usually with one of its modules for each protocol.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from msgspec import Struct

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.effects import BaseCounter, BaseDamageType, Outcome, Status
from narrator_desk.model.encounters import Encounter, Reminder
from narrator_desk.model.events import Event, OutcomeApplied
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.questions import Answer
from narrator_desk.rules import timer_words
from narrator_desk.rules.catalogue_interface import Catalogues, Listing
from narrator_desk.rules.creature_chips import Chip, Tone
from narrator_desk.rules.downtime_interface import Downtime
from narrator_desk.rules.edition_interface import Editions
from narrator_desk.rules.engine.interface import Language
from narrator_desk.rules.goods_interface import NO_GOODS, Goods
from narrator_desk.rules.moves import Move, Mover, MoveType
from narrator_desk.rules.party_interface import PartyRules
from narrator_desk.rules.sheet_formats import SheetFormat
from narrator_desk.rules.statblock_interface import Statblocks
from narrator_desk.rules.statuses import Conditions
from narrator_desk.rules.tactics import Checks, Tactics


class Vitals(Struct, frozen=True):
    health: int
    maximum: int
    shield: int = 0
    """Whatever is lost before Health."""
    down: bool = False
    chips: tuple[Chip, ...] = ()
    """The game's own. Those of conditions and tags are added to them."""
    dead: bool = False


class KeyFigure(Struct, frozen=True):
    """A figure to glance at, with the sum behind it."""

    name: str
    shown: str
    explanation: str = ""


class Phase(Enum):
    DONE = auto()
    ACTIVE = auto()
    NEXT = auto()
    WAITING = auto()
    OUT = auto()


class TurnRow(Struct, frozen=True):
    """A row of the turn order."""

    creature: Id
    phase: Phase
    note: str = ""
    chips: tuple[Chip, ...] = ()
    again: bool = False
    """A further turn of a creature that already has a row."""
    movable: bool = False
    follows: bool = False
    """It shares the turn of the row above."""
    folds: bool = False
    """It is one of a gang, which is shown as one row."""


class AbilityText(Struct, frozen=True):
    """What to know of an ability before using it, in its owner's own numbers."""

    description: str = ""
    action: str = ""
    """The kind that it takes, such as `Reaction`."""
    cost: str = ""
    uses: str = ""
    prose: str = ""
    """Its author's words, if the description says all that they do. Only a card has room."""

    @property
    def terms(self) -> str:
        """Such as `Reaction · 1 Mana · 2 of 3 left`."""
        return " · ".join(filter(None, (self.action, self.cost, self.uses)))

    def __str__(self) -> str:
        terms = f"{self.terms}." if self.terms else ""
        return " ".join(filter(None, (terms, self.description, self.prose)))


class ActionVerb(Enum):
    """The word by which an order asks for an action."""

    ATTACK = auto()
    CAST = auto()
    USE = auto()


class Action(Struct, frozen=True):
    """Something that a creature can do. Its edit asks for all that it needs."""

    key: str
    label: str
    edit: Edit
    group: str = ""
    """The menu that it is listed in, or nothing for a button of its own."""
    hint: str = ""
    takes: Callable[[Draft], int] | None = None
    """For one that is slow: asks for the seconds that pass before it is done."""
    harms: bool = False
    """Whether it may hurt its targets, so that selecting its user is no wish to be one."""
    damages: bool = False
    """Whether it is an attack whose exact damage can be worked out."""
    verb: ActionVerb | None = None
    """None for what is no weapon or ability, such as standing up."""
    title: str = ""
    """The bare name of its ability, if the label says more."""
    level: int | None = None
    """For a spell that is known at one level. Any other asks with `Answers.level`."""
    single: bool = False
    """Whether it is aimed at one creature, so that an order repeats it for several."""
    about: Callable[[], AbilityText] | None = None
    """Worded only when someone looks."""

    def text(self) -> AbilityText:
        return self.about() if self.about else AbilityText(self.hint)

    @property
    def name(self) -> str:
        """Its label without the pips or the count of its uses."""
        return re.sub(r" \(\d+ left\)", "", self.label).rstrip(" ●○")


class HouseRule(Struct, frozen=True):
    """A ruling that a campaign can change. One from 0 to 1 is a switch."""

    key: str
    label: str
    default: int
    low: int = 0
    high: int = 1
    feat: str = ""
    """For one that is the score of a check: what is rolled against it."""

    def value(self, documents: Documents) -> int:
        return documents.campaign.house_rules.get(self.key, self.default)


EXCHANGE_RATE = HouseRule(
    "exchange_rate",
    "Coins to one of the next metal: copper, silver, gold, platinum",
    default=10,
    low=2,
    high=1000,
)
"""The one house rule that every game has."""


class Creatures(Protocol):
    def new_character(self, name: str, health: int | None, defence: int | None, /) -> Creature:
        """A character who may be no more than a name and these figures."""

    def new_npc(self, name: str) -> Creature:
        """A statblock that can fight as it is."""

    def as_new(self, creature: Creature) -> Creature:
        """The creature as if it had never fought."""

    def vitals(self, documents: Documents, id: Id) -> Vitals: ...

    def key_figures(self, documents: Documents, id: Id) -> Sequence[KeyFigure]:
        """What a narrator keeps asking for. All characters have the same names, in one order."""

    def all_figures(self, documents: Documents, id: Id) -> Mapping[str, int]:
        """Each as it stands, by its label, for scripts. They begin with Health and Max Health."""

    def summary(self, creature: Creature) -> str:
        """One line, such as `Level 3 Dwarf`."""

    def as_individual(self, documents: Documents, id: Id) -> Creature:
        """An extra, with whatever it took from its encounter made its own."""


class Outcomes(Protocol):
    def apply(
        self, draft: Draft, id: Id, outcome: Outcome, source: Id | None = None, cause: str = "", /
    ) -> None:
        """`cause` names the rule that brings it about."""

    def reverse(self, draft: Draft, event: OutcomeApplied) -> None:
        """Take back one of its own events, and nothing that has happened since."""


class Turns(Protocol):
    """Each keeps the encounter's `round` and `active` true. `TurnLoop` supplies most of them."""

    def new_encounter(self, name: str) -> Encounter: ...

    def start(self, draft: Draft, encounter: Id) -> None:
        """Begin the first turn. The roster is complete, and the stage is already Running."""

    def next_turn(self, draft: Draft, encounter: Id) -> None: ...

    def roster_changed(self, draft: Draft, encounter: Id) -> None:
        """Add newcomers to the turn order, and pass the turn on if the active one has gone."""

    def reorder(self, draft: Draft, encounter: Id, creature: Id, before: Id | None) -> None: ...

    def set_turn(self, draft: Draft, encounter: Id, round: int, row: int | None) -> None:
        """Set the round, and the turn to a row of the lineup, without anything ticking."""

    def end(self, draft: Draft, encounter: Id) -> None: ...

    def without_turns(self, encounter: Encounter) -> Encounter:
        """The encounter without the turn order of any fight."""

    def with_ties_noted(self, documents: Documents, encounter: Encounter) -> Encounter:
        """With what `after_reset` needs, for a group that joins another's fight."""

    def after_reset(self, draft: Draft, encounter: Id) -> None:
        """After a reset, tie its extras to each other as they were when the fight began."""

    def lineup(self, documents: Documents, encounter: Id) -> Sequence[TurnRow]:
        """This round's turns, then those out of the fight. Everyone on the roster has a row."""

    def end_round(self, draft: Draft, encounter: Id) -> None:
        """The ticks and expiry of a round's end, which the desk also runs as a preview."""


class Actions(Protocol):
    def offered(self, documents: Documents, actor: Id, targets: Sequence[Id]) -> Sequence[Action]:
        """What the actor can do, the likeliest first."""

    def check(self, actors: Sequence[Id]) -> Action:
        """The game's plain test of ability, for one creature or several."""


class Maps(Protocol):
    """How the game reads a map. Importing it must not import numpy."""

    @property
    def move_types(self) -> Sequence[MoveType]: ...

    @property
    def diagonal_steps(self) -> bool:
        """Whether a creature can step across a corner."""

    def mover(
        self, documents: Documents, field: Battlefield, id: Id, move_type: MoveType
    ) -> Mover: ...

    def pay_for_move(self, draft: Draft, move: Move) -> None:
        """Spend what a move costs, and log it."""

    def after_move(self, draft: Draft, move: Move, by_rule: bool = False) -> None:
        """Set off what a move has met. The engine's `after_moves.after_move` suits any game."""

    def resolve_reminder(self, draft: Draft, reminder: Reminder) -> bool:
        """Play out one of the game's own that a move left due, and say if the mover goes on."""

    def measure(self, documents: Documents, stops: Sequence[Box]) -> str:
        """The length of a line through some footprints, such as `6 tiles`."""

    def line_of_fire(self, documents: Documents, actor: Id, target: Id) -> Sequence[str]:
        """A word or two each for the range and for whatever hinders an attack."""

    def area_actions(
        self, documents: Documents, actor: Id, area: Template, caught: Sequence[Id]
    ) -> Sequence[Action]:
        """What the actor can do to everyone in an area."""

    def attack_cover(self, draft: Draft, actor: Id) -> int:
        """Attack an object, and say how much damage it takes."""


@dataclass(frozen=True)
class RuleSystem:
    key: str
    name: str
    round_word: str
    opening_word: str
    """What round 0 is called, in which some act before the rest."""
    time_units: Mapping[str, int]
    """How many rounds each of the game's units of time lasts, from the round itself."""
    health_word: str
    defence_word: str | None
    """The figure that attacks are rolled against, if the game has one."""
    documents: tuple[type[Document], ...]
    events: tuple[type[Event], ...]
    conditions: Conditions
    language: Language
    figures: Mapping[str, str]
    """What a `Modify` can name: keys by their labels."""
    counters: tuple[BaseCounter, ...]
    """What a `ChangeCounter` can name."""
    damage_types: tuple[BaseDamageType, ...]
    damage_synonyms: Mapping[str, str]
    house_rules: tuple[HouseRule, ...]
    creatures: Creatures
    outcomes: Outcomes
    turns: Turns
    actions: Actions
    reference: Callable[[Documents], Mapping[str, object]]
    """The figures and tables that its file in `resources/reference` names."""

    maps: Maps
    downtime: Downtime

    tactics: Tactics
    goods: Goods = NO_GOODS
    checks: Checks | None = None
    statblocks: Statblocks | None = None
    editions: Editions | None = None
    party: PartyRules | None = None
    sheets: tuple[SheetFormat, ...] = ()
    catalogues: Catalogues | None = None
    listings: Callable[[Documents, Sequence[Document]], Sequence[Listing]] = lambda *_: ()
    """All that can be given to a creature, from the campaign and what comes with the desk."""
    read_check: Callable[[Documents, str], Mapping[str, Answer]] = lambda *_: {}
    """The answers to `actions.check` that words such as `Awareness, hard` give."""
    check_example: str = ""
    with_difficulty: Callable[[Encounter, str], Encounter] = lambda encounter, _: encounter
    """Set to `easy`, `moderate` or `hard`, in a game where that changes its enemies."""

    def new_character(
        self, documents: Documents, name: str, health: int | None = None, defence: int | None = None
    ) -> Creature:
        made = self.creatures.new_character(name, health, defence)
        return self.editions.adopted(documents, made) if self.editions else made

    def still_to_choose(self, documents: Documents, character: Creature) -> str:
        """A sentence, or nothing for a character who is complete."""
        left = self.party.to_choose(documents, character) if self.party else ()
        return f"{character.name} still has to choose: {', '.join(left)}." if left else ""

    def chip(self, documents: Documents, status: Status) -> Chip:
        rule = self.conditions.find(documents, status)
        lasts = (
            timer_words.describe(documents, status.timer, self.time_units) if status.timer else ""
        )
        tone = Tone.PLAIN if not rule else Tone.GOOD if rule.helpful else Tone.BAD
        hint = "\n".join(filter(None, (rule.text if rule else "", lasts)))
        return Chip(f"{status} · {lasts}" if lasts else str(status), tone, hint)

    def all_damage_types(self, documents: Documents) -> dict[str, str]:
        """Keys by their labels. The narrator's own are their own keys."""
        known: dict[str, str] = {each.label: each for each in self.damage_types}
        return known | {own: own for own in documents.campaign.damage_types if own not in known}

    def damage_type_options(self, documents: Documents, none: str = "Untyped") -> dict[str, str]:
        return {none: ""} | self.all_damage_types(documents)
