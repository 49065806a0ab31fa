"""A small campaign of its own, in which a dummy with one entry meets an ally and an enemy."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Any

from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, perform_action, roster
from narrator_desk.campaign.downtime.time_skip import TimeSkip, pass_time
from narrator_desk.campaign.map import moves_and_reminders, token_edits
from narrator_desk.campaign.rule_writing.place import holder_of
from narrator_desk.campaign.session import Session
from narrator_desk.dice.rolling import DiceSource, seeded
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model import places, reminders
from narrator_desk.model.clock import Activity
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.effects import Condition, Outcome, Status
from narrator_desk.model.encounters import Zone, running_fight
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.questions import Answers, Reaction, RecordedAnswers
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Rule, Summon, steps_on
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Action

DUMMY, ALLY, ENEMY = "Dummy", "Ally", "Enemy"
"""Their names, and their ids too."""
MAP, HEALTH = "arena", 30
_SIDE = 15
_TILES = {DUMMY: (7, 7), ALLY: (7, 8), ENEMY: (8, 7)}
_WOUNDS = 8
"""Everyone starts hurt, so that healing shows."""
_MOST_TURNS = 12
_FOR_SCRIPTS = "Health", "Max Health"
"""Figures that a game with a word of its own for them has twice."""


class Willing(Answers):
    """Takes every Reaction and whatever else helps, and says yes to what a rule asks."""

    def reaction(self, key: str, offer: Reaction) -> bool:
        return True

    def offer(self, key: str, label: str, helps: bool) -> bool:
        return helps

    def whether(self, key: str, label: str, proposal: bool = False) -> bool:
        return proposal or key.startswith("ask ")


class Arena:
    """Everything in it is done by the real edits, through a session that nothing saves."""

    def __init__(self, documents: Documents, entry: Any) -> None:
        """The dummy does not have the entry until it is told to `equip`."""
        self.system, self.entry = system_of(documents), entry
        self.session = Session(_setting(documents, entry), throw=seeded(1))
        self.answers: Callable[[DiceSource], Answers] = Willing
        self._log: list[str] = []
        self.do(self._set_up)

    @property
    def documents(self) -> Documents:
        return self.session.documents

    def fork(self, dice: DiceSource) -> "Arena":
        """Another like it, with these dice and an empty log."""
        other = copy(self)
        other.session, other._log = Session(self.session.documents, throw=dice), []
        return other

    def equip(self, rules: tuple[Rule, ...]) -> None:
        """With these rules in the place of its own."""
        if give := holder_of(self.documents, replace(self.entry, rules=rules)).give:
            self.do(lambda draft: give(draft, DUMMY))

    def log(self) -> list[str]:
        """With the warnings among its lines."""
        return self._log

    def figures(self) -> dict[tuple[str, str], str]:
        """All that can be read of everyone, by their name and its own."""
        found: dict[tuple[str, str], str] = {}
        creatures, documents = self.system.creatures, self.documents
        for each in (documents.get(id, Creature) for id in places.all_tokens(documents)):
            shown = {
                label: str(n) for label, n in creatures.all_figures(documents, each.id).items()
            }
            for again in _FOR_SCRIPTS if self.system.health_word not in _FOR_SCRIPTS else ():
                del shown[again]
            shown["conditions"] = ", ".join(map(str, each.shown_statuses)) or "none"
            found |= {(each.name, label): value for label, value in shown.items()}
        return found

    def do(self, edit: Edit, answers: Answers | None = None) -> None:
        """What is refused is simply not done."""
        with suppress(Refusal):
            draft = self.session.apply("Try", edit, answers or self.answers(self.session.throw))
            self._log += [event.line() for event in draft.events]
            self._log += [f"⚠ {flag}" for flag in draft.flags]

    def change(self, id: Id, **fields: object) -> None:
        self.do(lambda draft: draft.put(replace(draft.get(id, Creature), **fields)))

    def leave_with(self, id: Id, health: int) -> None:
        self.change(id, wounds=self.system.creatures.vitals(self.documents, id).maximum - health)

    def spend_uses(self, id: Id) -> None:
        limits = self.system.language.limits(self.documents, self.documents.get(id, Creature))
        self.change(id, used={limit.key: 1 for limit in limits})

    def start_fight(self) -> None:
        if not running_fight(self.documents):
            self.do(fights.next_turn)

    def end_fight(self) -> None:
        self.do(fights.end)

    def play_round(self) -> None:
        """Until it is the same creature's turn in a later round."""
        start = running_fight(self.documents)
        for _ in range(_MOST_TURNS):
            self.do(fights.next_turn)
            self.resolve_reminders()
            now = running_fight(self.documents)
            if not (start and now) or (now.round > start.round and now.active == start.active):
                return

    def resolve_reminders(self) -> None:
        for each in reminders.waiting(self.documents):
            answers = RecordedAnswers(self.session.throw, each.answers, rolling=True)
            self.do(partial(fights.resolve_reminder, reminder=each), answers)

    def rest(self, activity: Activity, seconds: int) -> None:
        skip = TimeSkip(activity, seconds, (DUMMY, ALLY, ENEMY), eventful=False)
        self.do(lambda draft: pass_time(draft, skip, None))

    def actions(self, actor: Id, target: Id) -> Sequence[Action]:
        return self.system.actions.offered(self.documents, actor, [target])

    def act(self, actor: Id, key: str, target: Id) -> None:
        for action in (each for each in self.actions(actor, target) if each.key == key):
            self.do(partial(perform_action.perform, action=action))

    def use(self, target: Id) -> None:
        named = holder_of(self.documents, self.entry).title or self.entry.name
        mine = (e for e in self.actions(DUMMY, target) if e.verb and (e.title or e.name) == named)
        if action := next(mine, None):
            self.act(DUMMY, action.key, target)

    def check(self, id: Id) -> None:
        self.do(self.system.actions.check([id]).edit)

    def apply(self, id: Id, outcome: Outcome, source: Id | None) -> None:
        self.do(lambda draft: self.system.outcomes.apply(draft, id, outcome, source))

    def put(self, tiles: dict[Id, Tile]) -> None:
        self.do(lambda draft: token_edits.put(draft, MAP, tiles))

    def walk(self, id: Id, into_a_zone: bool = False) -> None:
        """One tile, to where nobody stands."""

        def walk(draft: Draft) -> None:
            token, maps = places.all_tokens(draft)[id], self.system.maps
            goal = token.x, token.y + (1 if id == ALLY else -1)
            if into_a_zone:
                area = Template(Shape.SQUARE, Box(*goal), 1)
                places.add_zone(draft, Zone("Zone", MAP, area, status=Status("In the zone")))
            field = Battlefield.of(draft, draft.get(MAP, BattleMap))
            mover = maps.mover(draft, field, id, maps.move_types[0])
            moves_and_reminders.make_move(draft, mover.preview([(token.x, token.y), goal]))

        self.do(walk)

    def _set_up(self, draft: Draft) -> None:
        for name in DUMMY, ALLY:
            document_edits.save(draft, self.new_creature(name, Role.CHARACTER))
        enemy = draft.put(self.new_creature(ENEMY, Role.INDIVIDUAL))
        fight = draft.put(replace(self.system.turns.new_encounter("The fight"), map=MAP))
        roster.add_to_roster(draft, fight.id, enemy)
        fights.make_current(draft, fight.id)
        token_edits.put(draft, MAP, _TILES)

    def new_creature(self, name: str, role: Role) -> Creature:
        system, is_npc = self.system, role is not Role.CHARACTER
        if system.language.dummy:
            made = system.language.dummy(self.documents, name, HEALTH, is_npc)
        else:
            made = system.creatures.new_character(name, HEALTH, None)
        return replace(made, id=name, role=role, wounds=_WOUNDS)


def _setting(documents: Documents, entry: Any) -> Iterable[Document]:
    """Of the campaign it has only the rulings, the conditions and whatever is summoned."""
    own = documents.campaign
    yield replace(own, name="Arena", encounter=None, map=None, party_order=())
    yield replace(BattleMap.blank("Arena", _SIDE, _SIDE), id=MAP)
    yield from documents.all(Condition)
    summoned = (step for step in steps_on(entry.rules, *Moment) if isinstance(step, Summon))
    for statblock in filter(None, (documents.find(e.statblock, Creature) for e in summoned)):
        yield replace(statblock, role=Role.STATBLOCK)
