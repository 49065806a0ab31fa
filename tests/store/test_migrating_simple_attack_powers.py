"""`own-powers.narratorpack` was made by the first release, whose own spells were lists of steps.

Its Copier has the narrator's own copy of everything listed, and its Inventor has new things.
"""

from pathlib import Path

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.exchange import campaign_zip
from narrator_desk.model.effects import Condition, Damage
from narrator_desk.model.questions import Faces
from narrator_desk.rules.engine.supported import problems
from narrator_desk.rules.simple_attack.abilities import catalogue
from narrator_desk.rules.simple_attack.documents import Magic, Training
from narrator_desk.rules.simple_attack.enums import Aim
from narrator_desk.rules.simple_attack.system import SIMPLE_ATTACK
from tests.fixtures.mythlight_fight import condition
from tests.fixtures.simple_attack_fight import SimpleAttackFight, hero
from tests.store.test_migrating_keys import opened

PACK = Path(__file__).parents[1] / "fixtures" / "format_1" / "own-powers.narratorpack"


@pytest.fixture(scope="module")
def old():
    with PACK.open("rb") as file:
        return {each.id: each for each in campaign_zip.read_zip(file)[0].documents}


def played(known, face):
    """What is left of two hurt characters, when one has used it on the other."""
    field = "magic" if isinstance(known, Magic) else "maneuvers"
    hurt = {"stated_hp": 100, "wounds": 50}
    user = hero("A", grappler=17, trickster=9, day_mage=6, **{field: (known,)}, **hurt)
    fight = SimpleAttackFight(user, hero("B", **hurt))
    fight.apply("B", condition("Fear", 4), condition("Sealed"))
    fight.use("A", catalogue.title(known), "B", answers={"attack": Faces((face,))})
    lasting = [fight.status_details(name) for name in "AB"]
    return fight.health("A"), fight.health("B"), lasting, fight["B"].dead, len(fight["A"].used)


@pytest.mark.parametrize("face", [1, 4, 6])
def test_a_copy_of_each_listed_spell_plays_as_the_listed_one_does(old, face):
    for (key, spell), copy in zip(catalogue.SPELLS.items(), old["copier"].magic, strict=True):
        for circle in range(spell.lowest, spell.highest + 1):
            own = replace(copy, circle=circle)
            assert (key, played(own, face)) == (key, played(replace(own, spell=key), face))


@pytest.mark.parametrize("face", [1, 4, 6])
def test_a_copy_of_each_listed_maneuver_plays_as_the_listed_one_does(old, face):
    for key, copy in zip(catalogue.MANEUVERS, old["copier"].maneuvers, strict=True):
        # The release's Puppetry gave Controlled, and a copy of it still does.
        if copy.maneuver.aim is not Aim.PASSIVE and key != "puppetry":
            assert (key, played(copy, face)) == (key, played(Training(key), face))


def test_all_their_rules_are_supported(old):
    own = [each for each in old.values() if isinstance(each, Condition)]
    powers = [catalogue.power_of(k) for id in ("copier", "inventor") for k in old[id].known]
    for entry in *own, *powers:
        found = problems(SIMPLE_ATTACK, entry.rules, [each.id for each in own])
        assert (entry.name, found) == (entry.name, [])


def inventor(old):
    fight = SimpleAttackFight(hero("A", stated_hp=50))
    for id in "hexed", "bully":
        fight.do(document_edits.save, old[id])
    return fight.start_battle(replace(old["inventor"], statuses=()))


def test_an_invented_spell_and_its_condition_do_what_they_did(old):
    fight = inventor(old)
    fight.use("Inventor", "Crone’s Mark 2", "A", dice=(6, 4, 2, 3))
    assert fight.wounds("A") == 4 + 5 + 2
    assert fight.status_details("A") == [("hexed", 2, None), (None, 1, 2)]
    assert fight.log()[-1].endswith("the target croaks 3 times.")
    assert fight.penalty("A") == 2
    fight.next(2)
    assert (fight.wounds("A"), fight.penalty("A")) == (11 + 2, 1)


def test_an_invented_maneuver_keeps_its_cost_and_its_uses(old):
    fight = inventor(old)
    fight.use("Inventor", "Pepper", "A", dice=(3, 2, 2))
    assert (fight.wounds("A"), fight.wounds("Inventor")) == (5, 1)
    (limit,) = (
        e for e in SIMPLE_ATTACK.language.limits(None, fight["Inventor"]) if e.name == "Pepper"
    )
    assert (limit.size, limit.left(fight["Inventor"]), limit.per) == (3, 2, "fight")


def test_the_conditions_that_it_bore_go_on_working(old):
    fight = SimpleAttackFight(hero("A", statuses=old["inventor"].statuses))
    fight.apply("A", Damage(3, "ice"))
    assert (fight.wounds("A"), fight.penalty("A")) == (1, 2)
    fight.use("A", "Escape", dice=(6,))
    assert fight.penalty("A") == 0


@pytest.mark.parametrize(
    ("amount", "damage"),
    [("2d6x10", 60), ("[LVL + 1] − 007 + 9", 12), ("[circle-5]d6+2", 2), ("d6", 3), ("[hp]", 1)],
)
def test_an_amount_comes_to_what_it_did(amount, damage):
    spell = {"name": "Zap", "aim": "One target", "steps": [{"does": "Damage", "amount": amount}]}
    magic = [{"type": "magic", "spell": spell}]
    row = {"kind": "simple attack character", "levels": {"War Mage": 9}, "magic": magic}
    (mage,) = opened("simple-attack", row)
    fight = SimpleAttackFight(mage, hero("B", stated_hp=99))
    fight.use(mage.name, "Zap 1", "B")
    assert fight.wounds("B") == damage


def test_a_step_that_the_language_cannot_say_is_kept_as_a_reminder():
    spell = {"name": "Odd", "steps": [{"does": "Healing", "amount": "1d[odd]"}]}
    row = {"kind": "simple attack npc", "magic": [{"type": "magic", "spell": spell}]}
    (npc,) = opened("simple-attack", row)
    assert npc.magic[0].spell.steps[0].text == "heal 1d[odd]"
