"""Every pane, and where it sits in each workspace. A new pane is a row here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from pkgutil import resolve_name

from narrator_desk.model.documents import Document
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.journal import Page
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.projects import Project
from narrator_desk.model.rule_articles import Article
from narrator_desk.model.shops import Shop
from narrator_desk.model.tables.table import Table
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane

RUN, PREPARE, DOWNTIME = WORKSPACES = "Run", "Prepare", "Downtime"


class Place(Enum):
    LEFT = auto()
    CENTRE = auto()
    BOTTOM = auto()
    RIGHT = auto()


@dataclass(frozen=True)
class PaneKind:
    title: str
    home: str
    """Its module and class within `ui`, imported only when it is first shown."""
    places: Mapping[str, Place]
    """By workspace. Of the panes in one place, the first in `PANES` is in front."""
    beside: str = ""
    """The pane that it is stacked with when it is opened in a workspace that lacks it."""
    opens: tuple[type[Document], ...] = ()
    """The kinds that `Desk.open` brings here, unless another pane names a narrower one."""
    serves: Callable[[RuleSystem], object] = lambda game: True
    """Whether a game has any use for it."""

    def build(self, desk: Desk) -> Pane:
        pane: Pane = resolve_name(f"narrator_desk.ui.features.{self.home}")(desk)
        return pane


LEFT, CENTRE, BOTTOM, RIGHT = Place
FOLDS = {RUN: (1000, LEFT, CENTRE), PREPARE: (1100, RIGHT, LEFT), DOWNTIME: (1100, RIGHT, LEFT)}
"""The least width for three columns, and which joins which below it. A click in the one that joins
must not bring another of its panes forward, so the turn order and the Action pane stay apart."""
PANES = (
    PaneKind("Turn order", "fight.turn_order_pane:TurnOrderPane", {RUN: LEFT}, "Bestiary"),
    PaneKind("Action", "fight.action_pane:ActionPane", {RUN: RIGHT, DOWNTIME: RIGHT}, "Encounters"),
    PaneKind(
        "Creature", "fight.creature_pane:CreaturePane", {RUN: RIGHT, DOWNTIME: RIGHT}, "Encounters"
    ),
    PaneKind("Rules", "rules_reference.pane:RulesPane", {RUN: RIGHT}, "Encounters", (Article,)),
    PaneKind(
        "Project", "downtime.project_pane:ProjectPane", {DOWNTIME: RIGHT}, "Action", (Project,)
    ),
    PaneKind("Clock", "downtime.clock_pane:ClockPane", {DOWNTIME: LEFT}, "Action"),
    PaneKind("Timeline", "downtime.timeline_pane:TimelinePane", {DOWNTIME: CENTRE}, "Map"),
    PaneKind("Calendar", "downtime.calendar_pane:CalendarPane", {DOWNTIME: CENTRE}, "Map"),
    PaneKind("Players", "player_screen.pane:PlayersPane", {RUN: RIGHT}, "Encounters"),
    PaneKind("Journal", "journal.journal_pane:JournalPane", {PREPARE: CENTRE}, "Map", (Page,)),
    PaneKind("Sheet", "bestiary.sheet_pane:SheetPane", {PREPARE: CENTRE}, opens=(Document,)),
    PaneKind("Map", "map.pane:MapPane", {RUN: CENTRE, PREPARE: CENTRE}, "Party", (BattleMap,)),
    PaneKind("Log", "fight.log_pane:LogPane", {RUN: BOTTOM, DOWNTIME: BOTTOM}),
    PaneKind("Tonight", "journal.tonight_pane:TonightPane", {RUN: LEFT}, "Bestiary"),
    PaneKind("Party", "party.pane:PartyPane", {RUN: BOTTOM, PREPARE: CENTRE, DOWNTIME: CENTRE}),
    PaneKind("Tables", "tables.pane:TablesPane", {RUN: BOTTOM, PREPARE: CENTRE}, "Log", (Table,)),
    PaneKind(
        "Shops",
        "shops.shops_pane:ShopsPane",
        {RUN: CENTRE, PREPARE: CENTRE, DOWNTIME: CENTRE},
        "Map",
        (Shop,),
    ),
    PaneKind(
        "Belongings", "shops.belongings_pane:BelongingsPane", {RUN: CENTRE, DOWNTIME: CENTRE}, "Map"
    ),
    PaneKind(
        "Forecast", "forecast.forecast_pane:ForecastPane", {RUN: CENTRE, PREPARE: CENTRE}, "Map"
    ),
    PaneKind("Odds", "forecast.odds_pane:OddsPane", {PREPARE: CENTRE}, "Map"),
    PaneKind("Bestiary", "bestiary.bestiary_pane:BestiaryPane", {PREPARE: LEFT}, "Action"),
    PaneKind(
        "Catalogue",
        "bestiary.catalogue_pane:CataloguePane",
        {PREPARE: LEFT},
        "Action",
        serves=lambda game: game.catalogues,
    ),
    PaneKind(
        "Encounters",
        "fight.encounters_pane:EncountersPane",
        {PREPARE: RIGHT},
        "Action",
        (Encounter,),
    ),
    PaneKind("Campaign", "campaign.campaign_pane:CampaignPane", {PREPARE: CENTRE}),
    PaneKind("Backups", "campaign.backups_pane:BackupsPane", {}),
)


def opener(document: Document) -> PaneKind:
    return next(pane for kind in type(document).__mro__ for pane in PANES if kind in pane.opens)


def panes_of(system: RuleSystem) -> list[PaneKind]:
    return [kind for kind in PANES if kind.serves(system)]
