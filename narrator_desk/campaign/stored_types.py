"""Every kind of document and event that a campaign can hold."""

from narrator_desk.model.clock import Clock, DateReached, TimePassed
from narrator_desk.model.documents import Campaign, Document
from narrator_desk.model.effects import Condition
from narrator_desk.model.events import SHARED_EVENTS, Event
from narrator_desk.model.handout_in_progress import TypedHandout
from narrator_desk.model.journal import JOURNAL, EveningMarked
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import Fog
from narrator_desk.model.party_stash import Stash
from narrator_desk.model.places import Occupants
from narrator_desk.model.players_turn_marker import HeldTurnMarker
from narrator_desk.model.projects import Project
from narrator_desk.model.shops import Shop
from narrator_desk.model.tables.draws import DrawRevealed, Draws, TableDrawn
from narrator_desk.model.tables.table import Table
from narrator_desk.model.witnessed_events import Story
from narrator_desk.rules.system import RuleSystem


def document_kinds(system: RuleSystem) -> tuple[type[Document], ...]:
    singletons = Campaign, Clock, Draws, HeldTurnMarker, Stash, Story, TypedHandout
    others = BattleMap, Condition, Fog, Occupants, Project, Shop, Table
    return *singletons, *others, *JOURNAL, *system.documents


def event_kinds(system: RuleSystem) -> tuple[type[Event], ...]:
    others = DateReached, DrawRevealed, EveningMarked, TableDrawn, TimePassed
    return *SHARED_EVENTS, *others, *system.events
