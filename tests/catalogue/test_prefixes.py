"""What a prefix does to the Durability of the thing that it is put on."""

import pytest

from narrator_desk.rules.mythlight.catalogue_shipped import find
from narrator_desk.rules.mythlight.items.prefixes import put_on


@pytest.mark.parametrize("edition", ["july", "april"])
@pytest.mark.parametrize(
    ("prefix", "left"), [("sharp", 8), ("dilapidated", 3), ("reliable", None), ("masterwork", None)]
)
def test_a_quality_sets_or_ends_its_durability(edition, prefix, left):
    sword = find(f"{edition}-made-steel-shortsword")
    assert put_on(find(f"{edition}-weapon-prefix-{prefix}"), sword).durability == left
