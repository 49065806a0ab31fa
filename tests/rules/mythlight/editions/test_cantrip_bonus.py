"""July's cantrips never gain the Spell damage bonus, and April's do."""

import pytest

from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import DealDamage, on
from narrator_desk.rules.mythlight.abilities import ability_text
from narrator_desk.rules.mythlight.catalogue_entries import Spell
from narrator_desk.rules.mythlight.enums import Attribute
from tests.fixtures.july import JulyFight
from tests.fixtures.mythlight_fight import dice, npc


@pytest.mark.parametrize(
    ("edition", "level", "damage"), [("april", 0, 3), ("july", 0, 1), ("july", 1, 3)]
)
def test_a_statblock_written_for_both_editions(edition, level, damage):
    burns = on(Moment.USED, DealDamage("1 + spell_damage", "fire"))
    coal = Spell(name="Coal", level=level, range=6, rules=(burns,))
    fight = JulyFight("Odo", edition=edition)
    fight.start(npc("Cultist", attributes={Attribute.MIND: 4}, spells=(coal,)))
    assert f"takes {damage} Fire" in str(
        ability_text.about(fight.documents, fight["Cultist"], coal)
    )
    fight.action("Cultist", "Coal", "Odo", answers={"attack": dice(5, 5)})
    assert fight.show("odo")["Health"] == 20 - damage
