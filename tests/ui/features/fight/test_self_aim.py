"""Outside a fight the caster is selected in order to act, which is no wish to be hurt."""

from narrator_desk.model.rule_language.rules import Heal
from narrator_desk.rules.mythlight.catalogue_entries import Spell
from narrator_desk.rules.simple_attack.documents import Magic
from tests.fixtures import simple_attack_fight
from tests.fixtures.mythlight_fight import hero, spell_damage, used
from tests.ui.features.downtime.test_time import gather
from tests.ui.features.map.painter import CTRL


def cast(narrator, menu, spell, *selected):
    """What the Action pane then says."""
    narrator.desk.select([narrator.named(name).id for name in selected])
    action = narrator.pane("Action")
    narrator.click(f"{menu} ▾", action)
    narrator.pick_from_menu(spell)
    return narrator.reads(action)


def test_a_bolt_spares_its_selected_caster_and_a_cure_does_not(narrator):
    bolt = Spell(name="Bolt", rules=used(spell_damage(2, "fire")), range=5)
    cure = Spell(name="Mend", rules=used(Heal(2)), range=5)
    gather(narrator, hero("Ann", caster=True, spells=(bolt, cure)), hero("Bo"))
    assert "→ Ann" in cast(narrator, "Spell", "Mend", "Ann")
    assert "→ Ann" not in cast(narrator, "Mend", "Bolt", "Ann")
    narrator.desk.select([narrator.named(name).id for name in ("Ann", "Bo")])
    assert "→ Bo" in narrator.reads(narrator.pane("Action")).splitlines()


def test_a_bomb_for_one_waits_for_a_target(open_desk):
    narrator, bomb = open_desk("simple-attack"), Magic("bomb", 2, "fire")
    gather(narrator, simple_attack_fight.hero("Ann", war_mage=9, magic=(bomb,)))
    assert "→ Ann" not in cast(narrator, "Magic", "Fire Bomb 2", "Ann")
    narrator.choose("Shape", "One target")
    assert "Ctrl+click a target" in narrator.reads(narrator.pane("Action"))


def test_outside_a_fight_the_hint_names_the_click_that_aims(open_desk):
    narrator = open_desk("simple-attack", None)
    narrator.select("Hadrik")
    assert "Ctrl+click a target" in narrator.reads(narrator.pane("Action"))
    narrator.select("Bandit Captain", CTRL)
    assert narrator.desk.aim.target == narrator.named("Bandit Captain").id
