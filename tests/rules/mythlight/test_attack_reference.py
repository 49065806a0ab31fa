"""The reference reads its table of attacks off the engine. Here it is held to the rulebook."""

from tests.rules.test_reference import text


def test_the_reference_names_what_each_grip_adds():
    rows = text("mythlight", "Attacks").split("\n")
    assert "| Off-hand, melee | Body |" in rows
    assert "| Off-hand, ranged | Skill |" in rows
    assert "| Improvised, melee | Might |" in rows
    assert "| Improvised, ranged | Finesse |" in rows
