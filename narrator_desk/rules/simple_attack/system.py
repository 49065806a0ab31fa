"""Simple Attack, as the desk sees it."""

from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.engine.dark_sight import SENSES
from narrator_desk.rules.simple_attack import (
    actions,
    creatures,
    listings,
    maps,
    outcomes,
    reference,
)
from narrator_desk.rules.simple_attack.characters import party, statblocks
from narrator_desk.rules.simple_attack.conditions import CONDITIONS
from narrator_desk.rules.simple_attack.documents import Character, Fight, Npc
from narrator_desk.rules.simple_attack.downtime import passing_time
from narrator_desk.rules.simple_attack.downtime.training import Lessons
from narrator_desk.rules.simple_attack.enums import ELEMENT_SYNONYMS, Element, Stat
from narrator_desk.rules.simple_attack.events import EVENTS
from narrator_desk.rules.simple_attack.fight import turns
from narrator_desk.rules.simple_attack.house_rules import HOUSE_RULES
from narrator_desk.rules.simple_attack.language import LANGUAGE
from narrator_desk.rules.simple_attack.rolling import skills
from narrator_desk.rules.simple_attack.tactics import play_and_odds
from narrator_desk.rules.system import EXCHANGE_RATE, RuleSystem

SIMPLE_ATTACK = RuleSystem(
    key="simple-attack",
    name="Simple Attack",
    round_word="Round",
    opening_word="Surprise round",
    time_units=TIME_UNITS,
    health_word="Hp",
    defence_word=None,
    documents=(Character, Npc, Fight, Lessons),
    events=EVENTS,
    conditions=CONDITIONS,
    language=LANGUAGE,
    figures={each.label: each for each in Stat} | SENSES,
    counters=(),
    read_check=skills.read_check,
    check_example="Searching",
    damage_types=tuple(Element),
    damage_synonyms=ELEMENT_SYNONYMS,
    house_rules=(*HOUSE_RULES, EXCHANGE_RATE),
    creatures=creatures,
    outcomes=outcomes,
    turns=turns.TURNS,
    actions=actions,
    maps=maps.Maps(),
    downtime=passing_time.BetweenFights(),
    reference=reference.figures,
    tactics=play_and_odds,
    statblocks=statblocks,
    party=party,
    listings=listings.listed,
)
