"""What must be true of every entry that comes with the desk."""

import pytest

from narrator_desk.rules.engine import supported
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import HeldEntry
from narrator_desk.rules.mythlight.system import MYTHLIGHT

pytestmark = pytest.mark.parametrize("edition", ["july", "april"])


def test_its_rules_ask_only_for_what_the_game_supports(edition):
    held = (each for each in catalogue_shipped.entries(edition) if isinstance(each, HeldEntry))
    found = {each.name: supported.problems(MYTHLIGHT, each.rules) for each in held}
    assert {name: problems for name, problems in found.items() if problems} == {}
