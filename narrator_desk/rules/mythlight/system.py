"""Mythlight, as the desk sees it."""

from narrator_desk.rules.mythlight import catalogue, creatures, deeds, outcomes, reference
from narrator_desk.rules.mythlight.building.unfinished import Unfinished
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.documents import Character, Fight, Npc, Vehicle
from narrator_desk.rules.mythlight.downtime import living
from narrator_desk.rules.mythlight.entries import ENTRIES
from narrator_desk.rules.mythlight.events import EVENTS
from narrator_desk.rules.mythlight.fight import turns
from narrator_desk.rules.mythlight.foresight import odds, tactics
from narrator_desk.rules.mythlight.house_rules import MIDNIGHT_GROWS, MORALE_CS, SLIPPERY_CS
from narrator_desk.rules.mythlight.map import maps
from narrator_desk.rules.mythlight.rolling import checks
from narrator_desk.rules.mythlight.sheets.april import APRIL
from narrator_desk.rules.mythlight.sheets.july import JULY
from narrator_desk.rules.mythlight.words import (
    DAMAGE_SYNONYMS,
    FIGURES,
    Counter,
    DamageType,
)
from narrator_desk.rules.system import RuleSystem
from narrator_desk.rules.trade import EXCHANGE_RATE

MYTHLIGHT = RuleSystem(
    key="mythlight",
    name="Mythlight",
    round_word="Scene",
    opening_word="Ambush",
    time_units=living.TIME_UNITS,
    health_word="Health",
    defence_word="Armor",
    documents=(Character, Npc, Vehicle, Fight, Unfinished, *ENTRIES, *living.PROJECTS),
    events=EVENTS,
    conditions=CONDITIONS,
    figures={each.label: each for each in FIGURES.values()},
    counters=tuple(Counter),
    damage_types=tuple(DamageType),
    damage_synonyms=DAMAGE_SYNONYMS,
    house_rules=(living.SCENE_LENGTH, MIDNIGHT_GROWS, EXCHANGE_RATE, SLIPPERY_CS, MORALE_CS),
    creatures=creatures,
    outcomes=outcomes,
    turns=turns.TURNS,
    deeds=deeds,
    trade=living.BetweenFights(),
    maps=maps,
    downtime=living.BetweenFights(),
    reference=reference.figures,
    odds=odds,
    tactics=tactics,
    checks=checks,
    catalogues=catalogue,
    sheets=(APRIL, JULY),
)
