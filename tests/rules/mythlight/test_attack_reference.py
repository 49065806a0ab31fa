"""The engine has attack bonuses as logic and not as data, so their table is held to it here."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign.session import Session
from narrator_desk.exchange import starters
from narrator_desk.rules.mythlight.attacks import Grip, attack_bonus
from narrator_desk.rules.mythlight.entries import Weapon
from narrator_desk.rules.mythlight.words import Attribute
from narrator_desk.rules.registry import SYSTEMS
from tests.rules.test_reference import text


@pytest.mark.parametrize("grip", [Grip.OFF_HAND, Grip.IMPROVISED])
def test_the_reference_names_what_each_grip_adds(grip):
    system = SYSTEMS["mythlight"]
    documents = Session(starters.blank(system, "Test")).documents
    new = system.creatures.new_character("Ann", None, None)
    ann = replace(new, attributes=dict.fromkeys(Attribute, 1))
    (melee,), (ranged,) = (
        attack_bonus(documents, ann, Weapon(name="Spear", range=tiles), grip).terms
        for tiles in (1, 6)
    )
    (row,) = (line for line in text("mythlight", "Attacks").split("\n") if f"| {grip}" in line)
    assert row.endswith(f"| {melee.label} in melee, otherwise {ranged.label} |")
