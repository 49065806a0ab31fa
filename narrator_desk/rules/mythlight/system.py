"""Mythlight, as the desk sees it."""

from narrator_desk.rules.engine import dark_sight
from narrator_desk.rules.mythlight import actions, catalogue_hooks, creatures, outcomes, reference
from narrator_desk.rules.mythlight.catalogue_entries import ENTRIES
from narrator_desk.rules.mythlight.characters import party, statblocks
from narrator_desk.rules.mythlight.characters.choices_in_progress import UnfinishedChoices
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.constants import DAMAGE_SYNONYMS
from narrator_desk.rules.mythlight.documents import Character, Fight, Npc, Vehicle
from narrator_desk.rules.mythlight.downtime import passing_time
from narrator_desk.rules.mythlight.editions import change_over
from narrator_desk.rules.mythlight.enums import FIGURES, Counter, DamageType
from narrator_desk.rules.mythlight.events import EVENTS
from narrator_desk.rules.mythlight.fight import turns
from narrator_desk.rules.mythlight.house_rules import HOUSE_RULES
from narrator_desk.rules.mythlight.items.goods import CatalogueGoods
from narrator_desk.rules.mythlight.language import LANGUAGE
from narrator_desk.rules.mythlight.map import map_rules
from narrator_desk.rules.mythlight.rolling import checks
from narrator_desk.rules.mythlight.rolling.checks import read_check
from narrator_desk.rules.mythlight.sheet_import.april_edition import APRIL
from narrator_desk.rules.mythlight.sheet_import.july_edition import JULY
from narrator_desk.rules.mythlight.tactics import play_and_odds
from narrator_desk.rules.system import EXCHANGE_RATE, RuleSystem

MYTHLIGHT = RuleSystem(
    key="mythlight",
    name="Mythlight",
    round_word="Scene",
    opening_word="Ambush",
    time_units=passing_time.TIME_UNITS,
    health_word="Health",
    defence_word="Armor",
    documents=(Character, Npc, Vehicle, Fight, UnfinishedChoices, *ENTRIES, *passing_time.PROJECTS),
    events=EVENTS,
    conditions=CONDITIONS,
    language=LANGUAGE,
    figures={each.label: each for each in FIGURES.values()} | dark_sight.SENSES,
    counters=tuple(Counter),
    damage_types=tuple(DamageType),
    damage_synonyms=DAMAGE_SYNONYMS,
    house_rules=(passing_time.SCENE_LENGTH, EXCHANGE_RATE, *HOUSE_RULES),
    creatures=creatures,
    outcomes=outcomes,
    turns=turns.Turns(),
    actions=actions,
    maps=map_rules,
    downtime=passing_time.BetweenFights(),
    reference=reference.figures,
    tactics=play_and_odds,
    goods=CatalogueGoods(),
    checks=checks,
    statblocks=statblocks,
    party=party,
    read_check=read_check,
    check_example="Awareness, standard",
    editions=change_over,
    catalogues=catalogue_hooks,
    listings=catalogue_hooks.listings,
    with_difficulty=turns.with_difficulty,
    sheets=(APRIL, JULY),
)
