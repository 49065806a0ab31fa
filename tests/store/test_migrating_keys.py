"""Format 1 stored English where there are now keys."""

import hashlib

import msgspec
from msgspec.json import encode

from narrator_desk.campaign import document_edits
from narrator_desk.model.effects import Until
from narrator_desk.rules.mythlight import catalogue_hooks
from narrator_desk.rules.mythlight.abilities import costs
from narrator_desk.rules.mythlight.catalogue_entries import Spell
from narrator_desk.rules.mythlight.characters.points_and_levels import LevelUpChoices
from narrator_desk.rules.mythlight.documents import BLANK_CAMPAIGN
from narrator_desk.rules.mythlight.enums import Feat, Proficiency, Stat
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.rules.simple_attack.abilities import catalogue, limits
from narrator_desk.store.codec import Codec
from narrator_desk.store.migration import upgrade_documents, upgrade_events
from tests.fixtures.mythlight_fight import MythlightFight


def opened(rules, *rows):
    rows = {str(n): {"id": str(n), "name": "Fire", **row} for n, row in enumerate(rows)}
    upgrade_documents(rows | {"campaign": {"kind": "campaign", "name": "Old", "rules": rules}})
    return [Codec(rules).document.decode(encode(row)) for row in rows.values()]


def read(rules, *events):
    upgrade_events(events := list(events))
    return Codec(rules).events.decode(encode(events))


def test_a_character_keeps_its_figures_and_its_own_words_even_where_they_are_labels():
    trait = {
        "name": "Might",
        "text": "Armor",
        "filing": {"tags": ["Fire"]},
        "effects": [{"type": "modify", "figure": "Damage dealt", "operation": "Set to"}],
        "damage": [{"type": "Fire"}, {"type": "Stone"}],
    }
    (odo,) = opened(
        "mythlight",
        {
            "kind": "mythlight character",
            "species": "Dwarf",
            "languages": {"Might": 2},
            "feats": {"Might": 1},
            "stated": {"Health": 9},
            "immunities": ["Prone", "Ice", "Hexed"],
            "traits": [trait],
            "imported": {"feats": '{"Might":1}', "notes": '"Might"'},
        },
    )
    trait, _of_a_dwarf = odo.traits
    assert (odo.name, odo.species, odo.languages) == ("Fire", "Dwarf", {"Might": 2})
    assert (trait.name, trait.text, trait.filing.tags) == ("Might", "Armor", ("Fire",))
    assert (odo.feats, odo.stated) == ({Feat.MIGHT: 1}, {Stat.HEALTH: 9})
    held, used = trait.rules
    assert (held.do[0].figure, [step.type for step in used.do]) == (
        "damage",
        ["fire", "Stone"],
    )
    assert odo.immunities == ("prone", "ice", "Hexed")
    assert odo.imported == {"feats": '{"might":1}', "notes": '"Might"'}


def test_the_weapon_in_hand_passes_from_its_name_to_the_weapon_itself():
    odo, fight = opened(
        "mythlight",
        {"kind": "mythlight character", "weapons": [{"name": "Axe"}, {"name": "Bow"}]},
        {"kind": "mythlight encounter", "seats": {"0": {"wielded": "Bow"}}},
    )
    assert [each.serial for each in odo.weapons] == ["1", "2"]
    assert fight.turn_states["0"].wielded == "2"


def test_uses_and_what_is_worn_pass_from_names_to_the_things_themselves():
    wand, cape = {"name": "Wand", "uses": [[1, 3]]}, {"name": "Cape", "sort": "Cloak"}
    row = {"gear": [wand, dict(wand), cape], "used": {"Wand": 2}, "worn_too": ["Cape"]}
    (odo,) = opened("mythlight", {"kind": "mythlight character", **row})
    assert [costs.uses_left(BLANK_CAMPAIGN, odo, each) for each in odo.gear] == [1, 1, None]
    assert len({each.serial for each in odo.gear}) == 3
    assert [each.sort for each in odo.second_pieces()] == [GearType.CLOAK]


def test_listed_magic_and_maneuvers_keep_their_names_and_their_uses():
    row = {
        "kind": "simple attack character",
        "levels": {"War Mage": 5, "Soldier": 2},
        "magic": [
            {"type": "magic", "spell": "[Element] Orb", "circle": 2, "element": "Fire"},
            {"type": "magic", "spell": {"name": "Cure", "school": "Heal"}},
        ],
        "maneuvers": [{"type": "training", "maneuver": "Parry"}],
        "spent": {"Fire Orb 2": 1, "Parry": 1, "Extra attacks": 1},
    }
    (mage,) = opened("simple-attack", row)
    assert {pool.name: pool.left(mage) for pool in limits.of_creature(mage)} == {
        "Extra attacks": 1,
        "Improvise": 1,
        "Fire Orb 2": 0,
        "Cure 1": 1,
        "Parry": 0,
    }
    assert catalogue.power_of(mage.magic[0]).steps


def test_reminders_keep_their_answers():
    def answers(rules, kind, given):
        reminder = {"text": "Due", "actor": "a", "deed": "linger", "answers": given}
        return opened(rules, {"kind": kind, "reminders": [reminder]})[0].reminders[0].answers

    assert answers("mythlight", "mythlight encounter", {"Cost": "Reaction"}) == {"cost": "reaction"}
    lingering = {"Heals": False, "Element": "Fire", "Dice": 2}
    assert answers("simple-attack", "simple attack fight", lingering) == {
        "heals": False,
        "element": "fire",
        "dice": "2d6!",
    }


def test_unfinished_choices_are_kept():
    level = {"type": "advance", "feats": ["Might"], "proficiencies": {"Light Melee": 1}}
    new = {"type": "plan", "name": "Human", "species": "Elf", "path": "Mirror Knight"}
    level, new = opened(
        "mythlight", *({"kind": "mythlight choices", "choices": each} for each in (level, new))
    )
    assert level.choices == LevelUpChoices(
        feats=(Feat.MIGHT,), proficiencies={Proficiency.LIGHT_MELEE: 1}
    )
    assert (new.choices.name, new.choices.chosen_species(BLANK_CAMPAIGN).name) == ("Human", "Elf")
    assert new.choices.path == "mirror knight"


def test_importing_a_catalogue_again_updates_only_the_entries_that_were_left_alone():
    spell = {"kind": "mythlight spell", "name": "Bolt", "use": "Reaction"}
    digest = hashlib.sha256(encode(spell)).hexdigest()[:12]
    kept = {"kind": "mythlight spell", "name": "Bolt", "digest": digest, "use": "Reaction"}
    rows = {"a": {**spell, "id": "a", "digest": digest}, "b": {**kept, "id": "b", "range": 9}}
    upgrade_documents(rows)
    fight = MythlightFight()
    for row in rows.values():
        fight.do(document_edits.save, msgspec.convert(row, Spell))
    fight.do(
        catalogue_hooks.add_entries,
        [Spell(id=id, name="Bolt", range=2, digest="newer") for id in rows],
    )
    assert [fight.documents.get(id, Spell).range for id in rows] == [2, 9]


def test_the_log_reads_as_it_did():
    odo = {"id": "a", "name": "Might"}
    blow = {"who": odo, "before": 5, "after": 3}
    burn = {"outcome": "damage", "amount": 2, "type": "Fire"}
    guard = {"outcome": "adjustment", "counter": "Final Blows", "amount": -2}
    events = read(
        "mythlight",
        {
            "event": "mythlight check",
            "who": odo,
            "feat": "Might",
            "result": {"verdict": "Midnight"},
        },
        {"event": "mythlight damage", "outcome": burn, "taken": 2, **blow},
        {"event": "mythlight counter", "outcome": guard, "counter": "Final Blows", **blow},
    )
    assert [each.line() for each in events] == [
        "Might passes Might. Midnight!",
        "Might takes 2 Fire: Health 5 → 3.",
        "Might: Final Blows 5 → 3.",
    ]
    assert (events[1].outcome.type, events[2].counter) == ("fire", "final blows")


def test_a_condition_in_the_log_can_still_be_put_back():
    ward = {"name": "Stone", "type": "Stone", "timer": {"until": "next turn starts"}}
    given = {
        "outcome": {"outcome": "condition", **ward},
        "before": ward.copy(),
        "after": ward.copy(),
    }
    (event,) = read(
        "simple-attack", {"event": "afflicted", "who": {"id": "a", "name": "A"}, **given}
    )
    assert (event.before.name, event.before.type) == ("Stone", "stone")
    assert event.before.timer.until is Until.TURN_STARTS
