"""Two campaigns that differ only in their secrets give the players the very same things."""

import os
import re
from itertools import product

import numpy as np
import pytest
from PySide6.QtGui import QImage

from tests.fixtures.games import FURNISHED
from tests.secrets.campaigns import Evening
from tests.secrets.dungeons import Style
from tests.secrets.luck import Luck, Secret
from tests.secrets.outputs import outputs

ROUNDS = int(os.environ.get("TWINS", "1"))
CASES = [
    pytest.param(seed, rules, style, id=f"{seed}-{rules}-{style.name.lower()}")
    for seed, (_, rules, style) in enumerate(product(range(ROUNDS), FURNISHED, Style))
]


@pytest.fixture
def given_out(qapp, tmp_path):
    def given_out(seed, rules, style, changed=()):
        return outputs(Evening(rules, Luck(seed, changed), style), tmp_path)

    return given_out


def differing(one, other):
    return [name for name in one | other if one.get(name) != other.get(name)]


@pytest.mark.parametrize(("seed", "rules", "style"), CASES)
def test_twins_that_differ_only_in_secrets_give_players_the_same(given_out, seed, rules, style):
    """The whole map rightly shows a room not yet entered, so only some twins differ in that."""
    secrets = [kind for kind in Secret if kind is not Secret.UNEXPLORED or seed % 4 == 3]
    first = given_out(seed, rules, style)

    def leaks(changed):
        names = differing(first, given_out(seed, rules, style, changed))
        return [n for n in names if Secret.UNEXPLORED not in changed or not n.startswith("whole")]

    assert not leaks(secrets), {kind.name: found for kind in secrets if (found := leaks([kind]))}


@pytest.mark.parametrize("kind", Secret)
def test_each_kind_of_secret_does_differ_between_twins(kind):
    def stored(seed, changed):
        evening = Evening(FURNISHED[0], Luck(seed, changed), Style.BUILT)
        list(evening.play())
        return sorted(map(_without_ids, [*evening.documents, *evening.session.log]))

    assert stored(1, []) == stored(1, [])
    assert any(stored(seed, []) != stored(seed, [kind]) for seed in range(5))


def test_every_output_holds_something_and_follows_what_is_public(given_out):
    one, other = (given_out(seed, FURNISHED[0], Style.BUILT) for seed in (1, 2))
    for name, output in one.items():
        if isinstance(output, QImage):
            assert len(np.unique(np.frombuffer(output.constBits(), np.uint32))) > 100, name
        else:
            assert len(output) > (2000 if isinstance(output, bytes) else 2), name
    same = set(one) - set(differing(one, other))
    assert same == {name for name in one if name.endswith("proposed name")}


def _without_ids(stored):
    return re.sub(r"\b[0-9a-f]{12}\b|time=[\d.]+", "", repr(stored))
