import io
import json
import zipfile
from collections import Counter

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.exchange import import_formats
from narrator_desk.exchange.bundled_content import starter_entries
from narrator_desk.grid.area_templates import Shape
from narrator_desk.model.rule_language.rules import Check, DealDamage, Heal, Modify
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight import catalogue_hooks, figures
from narrator_desk.rules.mythlight.abilities import suggested_effects
from narrator_desk.rules.mythlight.catalogue_entries import (
    Area,
    CatalogueEntry,
    DamagePart,
    Spell,
    SuggestedEffects,
    Trait,
)
from narrator_desk.rules.mythlight.catalogue_import import effects_from_prose, fields
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import ActionType, Stat
from narrator_desk.store.codec import Codec
from tests.fixtures import web_sheets
from tests.fixtures.mythlight_fight import MythlightFight, hero, lasting, npc, spell_damage, used

SPELL = {
    "ID": "X1-1",
    "Name": "Scorch",
    "Cost": "1",
    "Type": "Reaction",
    "Range": "Cone 3 units",
    "Description": "Deals <b>2 Fire Damage</b>.<br>They must roll [Reflex] to resist.",
    "Upcast": "Increase the damage by +1.",
}
TRAIT = {
    "Name": "Thick Hide",
    "Action": "⬖",
    "Cost": "2",
    "Symbols": "🗲",
    "Description": "Salt &amp; scars.",
    "Scaling": "Uses 🗲:<br>1 [lvl 1]<br>2 [lvl 6]",
}
GNOME = {
    "name": "Gnome",
    "source_color": "",
    "attributes": {},
    "trait": [{"name": "Tinker’s Ear", "description": "Hears a loose screw."}],
}

FROST = spell_damage(2, "ice")
FLAME = DealDamage("2 + spell_damage + upcast", "fire")


def listed(*rows):
    return import_formats.read(json.dumps(rows).encode("utf-8-sig"), "list")


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def only(fight, kind):
    (found,) = fight.documents.all(kind)
    return found


def test_cost_uses_range_and_area_are_read_and_the_prose_is_only_proposed():
    spell, trait = listed(SPELL, TRAIT).entries
    assert (spell.level, spell.use, spell.area, spell.rules) == (
        1,
        ActionType.REACTION,
        Area(Shape.CONE, 3),
        (),
    )
    assert suggested_effects.accepted(spell).rules == used(Check("reflex", failed=(FLAME,)))
    assert (trait.cost, trait.use, trait.uses) == (2, ActionType.ACTION, "[1, 2 at 6]")
    assert trait.text.startswith("Salt & scars.")


@pytest.mark.parametrize(
    ("text", "tiles", "radius"),
    [
        ("6 units", 6, 0),
        ("Touch", 1, 0),
        ("Self", 0, 0),
        ("Self (Aura 4)", 0, 4),
        ("8 units, 1 unit radius", 8, 1),
        ("4 tiles (3 tile radius)", 4, 3),
        ("Area (Radius 2)", 0, 2),
    ],
)
def test_ranges_are_read(text, tiles, radius):
    assert fields.reach(text) == (tiles, Area(Shape.RADIUS, radius) if radius else None)


@pytest.mark.parametrize(
    ("text", "tiles", "area"),
    [
        ("Line 4", 0, "line 4"),
        ("4 tiles line", 0, "line 4"),
        ("3 units, cone", 0, "cone 3"),
        ("Cone 6x3", 0, "cone 6"),
        ("6 units, 2×2 area", 6, "square 2"),
    ],
)
def test_lines_cones_and_squares_are_read(text, tiles, area):
    assert (fields.reach(text)[0], str(fields.reach(text)[1])) == (tiles, area)


def test_an_area_that_only_the_prose_gives_is_proposed():
    prose = {"Description": "It rolls 5 units in a straight line.", "Upcast": ""}
    (spell,) = listed({**SPELL, **prose, "Range": "5 units"}).entries
    assert (spell.area, suggested_effects.accepted(spell).area) == (None, Area(Shape.LINE, 5))


def test_a_table_by_level_gives_uses_and_proposes_its_bonuses():
    scaled = {
        "Description": "Gain +X Armor, and suffer -2 Movement.",
        "Scaling": "Uses/Armor 🗲/X:<br>1/+2 [lvl 1]<br>2/+4 [lvl 6]",
    }
    (trait,) = listed({**TRAIT, **scaled}).entries
    assert (trait.uses, trait.rules) == ("[1, 2 at 6]", ())
    fight = MythlightFight(hero("A", level=6, traits=(trait,)))
    offer, *_ = fight.action("A", "Thick Hide (2 left)", answers={"accept": True}).ask.asked
    assert all(
        part in offer.label for part in ("Accept: I gain +2 Armor", "4 from level 6", "−2 Mov")
    )
    assert figures.armor(fight.documents, fight["A"]).value == 8


@pytest.mark.parametrize(
    ("parameters", "read"),
    [
        ("★ Twice ⫘ Level 6+, ★ Pets", ("Twice", True, "Level 6+, Pets")),
        ("▲ Pets", ("Pets", False, "")),
        ("⫘ ★req Spellcasting & Owl / Cat", ("", False, "Spellcasting, Owl or Cat")),
    ],
)
def test_families_and_prerequisites_are_read(parameters, read):
    (trait,) = listed({**TRAIT, "Parameters": parameters}).entries
    assert (trait.family, trait.unique, trait.needs) == read


@pytest.mark.parametrize(
    "text",
    [
        "It takes +1 Psychic Damage.",
        "Reduce it by 3 more damage.",
        "Heal it for 2 Health or deal 2 Light Damage.",
    ],
)
def test_prose_that_is_not_plain_proposes_nothing(text):
    assert effects_from_prose.for_spell(text) is None


@pytest.mark.parametrize(
    ("text", "upcast", "proposed"),
    [
        ("At 0 Health, you stay at 1 Health instead.", "", None),
        ("Your next spell is stronger, but you take 1 Force Damage.", "", None),
        (
            "Deal 2 Dark Damage, and more later.",
            "Increase the bonus damage by +1.",
            SuggestedEffects(used(spell_damage(2, "dark"))),
        ),
        (
            "Allies heal 8 Health.",
            "Healing increased by +4.",
            SuggestedEffects(used(Heal("8 + 4 * upcast"))),
        ),
        (
            "They must succeed a [Reflex] check or take 1 Dark Damage.",
            "",
            SuggestedEffects(used(Check("reflex", failed=(spell_damage(1, "dark"),)))),
        ),
        (
            "They take 2 Cold Damage and are held fast unless they roll [Fortitude].",
            "",
            SuggestedEffects(used(Check("fortitude", failed=(FROST,), passed=(FROST,)))),
        ),
        (
            "All in a 3 tile radius take 2 Fire Damage.",
            "Cost 4: Increase damage by +1 and radius by +1.",
            SuggestedEffects(used(FLAME), Area(Shape.RADIUS, 3), upcast_size=1),
        ),
    ],
)
def test_only_what_the_spell_itself_does_is_proposed(text, upcast, proposed):
    assert effects_from_prose.for_spell(text, upcast) == proposed


def test_importing_again_updates_copies_and_keeps_what_was_accepted():
    fight = MythlightFight("A")
    fight.do(listed(SPELL).edit)
    fight.do(catalogue_hooks.give, fight["A"].id, only(fight, Spell))
    fight.do(document_edits.save, suggested_effects.accepted(only(fight, Spell)))
    fight.do(listed({**SPELL, "Cost": "2"}).edit)
    for spell in only(fight, Spell), *fight["A"].spells:
        assert (spell.level, spell.rules, spell.proposal) == (
            2,
            used(Check("reflex", failed=(FLAME,))),
            None,
        )


def test_importing_the_same_again_leaves_the_narrators_edits():
    fight = MythlightFight()
    fight.do(listed(SPELL).edit)
    fight.do(document_edits.save, replace(only(fight, Spell), range=9))
    fight.do(listed(SPELL).edit)
    assert only(fight, Spell).range == 9


def test_another_species_brings_its_traits_in_the_place_of_the_last():
    fight = MythlightFight("A")
    fight.do(listed(GNOME).edit)
    counts = []
    for species in "gnome", "Orc":
        fight.do(document_edits.save, replace(fight["A"], species=species))
        counts.append(len(fight["A"].traits))
    assert counts == [1, 0]


def test_a_copy_changed_on_its_sheet_no_longer_follows():
    fight = MythlightFight("A")
    fight.do(listed(SPELL).edit)
    own = replace(only(fight, Spell), range=9)
    fight.do(catalogue_hooks.give, fight["A"].id, own)
    fight.do(listed({**SPELL, "Cost": "2"}).edit)
    assert fight["A"].spells[0].level == 1


@pytest.mark.parametrize("order", [1, -1])
def test_a_sheet_and_its_catalogue_meet_whichever_comes_first(order):
    fight = MythlightFight()
    sheet = import_formats.read(
        web_sheets.april({"spells": ["X1-1"], "traits": ["Thick Hide"]}), "sheet"
    )
    for each in [sheet, listed(SPELL, {**SPELL, "Name": "A twin"}, TRAIT, GNOME)][::order] * 2:
        fight.do(each.edit)
    assert [spell.name for spell in fight["Tam"].spells] == ["Scorch"]
    assert [(trait.name, trait.cost) for trait in fight["Tam"].traits] == [
        ("Thick Hide", 2),
        ("Tinker’s Ear", 0),
    ]


def test_an_effect_never_reaches_an_imported_character_unasked():
    fight = MythlightFight()
    fight.do(listed(TRAIT).edit)
    fight.do(import_formats.read(web_sheets.april({"traits": ["Thick Hide"]}), "sheet").edit)
    draft = fight.do(
        document_edits.save, replace(only(fight, Trait), rules=lasting(Modify(Stat.ARMOR, 1)))
    )
    assert (figures.armor(fight.documents, fight["Tam"]).value, len(draft.flags)) == (6, 1)
    fight.do(catalogue_hooks.give, fight["Tam"].id, only(fight, Trait))
    assert figures.armor(fight.documents, fight["Tam"]).value == 7


def test_a_zip_is_read_whole_and_a_damaged_file_in_it_is_named():
    folder = "Myths-main/Mythlight/Assets/json"
    files = {
        f"{folder}/spells.json": json.dumps([SPELL]),
        f"{folder}/traits.json": json.dumps([TRAIT])[:-9],
        "package.json": "{}",
    }
    found = import_formats.read(zipped(files), "Myths")
    assert found.summary()["entries"] == [{"type": "spell", "name": "Scorch"}]
    assert "traits.json is damaged" in found.notices[0]


@pytest.mark.parametrize("packed", [True, False])
def test_of_the_authors_repository_only_the_games_own_lists_are_read(tmp_path, packed):
    arms = {"categories": {"ranged_heavy": [{"name": "Yew bow", "damage_type": "pierce"}]}}
    wear = {"categories": {"light_armor": ["Quilt"], "shields": ["Oak Shield"], "odds": ["Mug"]}}
    lists = {
        "History/legends.json": [{"name": "The flood"}],
        "Mythlight/Assets/json/expansions/lake.json": {"source": "lake", "bars": []},
        "Mythlight/Assets/json/gear.json": wear,
        "Mythlight/Assets/json/spells_cantrips.json": [SPELL],
        "Mythlight/Assets/json/weapons.json": arms,
        "Mythlight/test/test_traits.json": [TRAIT],
        "Mythlight_Testing_Enviroment/Assets/json/spells_cantrips.json": [{**SPELL, "Cost": "4"}],
    }
    files = {f"Myths-main/{path}": json.dumps(each) for path, each in lists.items()}
    download = tmp_path / "Myths-main.zip"
    download.write_bytes(zipped({"Myths-main/": "", "Myths-main/index.html": "<table>", **files}))
    zipfile.ZipFile(download).extractall(tmp_path)
    quilt, shield, mug, spell, bow = import_formats.read_file(
        download if packed else tmp_path / "Myths-main"
    ).entries
    assert [(e.kind_name, e.armor) for e in (quilt, shield, mug)] == [
        ("armor", 1),
        ("shield", 1),
        ("item", 0),
    ]
    assert (spell.level, bow.proficiency) == (1, "heavy finesse")
    assert bow.damage == (DamagePart("3", "puncture"),)


@pytest.mark.parametrize(
    "data",
    [
        b'[{"Upcast": ',
        b'{"Upcast": 3}',
        b'[{"Upcast": null}, 7]',
        zipped({"a.json": "{}"}),
        zipped({"a.json": "{}"})[:50],
    ],
)
def test_what_holds_no_catalogue_is_refused(data):
    with pytest.raises(Refusal):
        import_formats.read(data, "file")


def test_every_starter_can_be_given_and_used():
    fight = MythlightFight("A")
    fight.start(npc("Orc", health=999))
    for entry in starter_entries("mythlight"):
        fight.do(catalogue_hooks.give, fight["A"].id, entry)
    for action in fight.system.actions.offered(fight.documents, fight["A"].id, fight.ids("Orc")):
        assert fight.do(action.edit).events, action.label


def test_the_april_catalogues_give_330_traits_and_138_spells_and_the_caster_hers(real_files):
    fight = MythlightFight()
    fight.do(import_formats.read_file(real_files / "sheets/april/03-caster-l3.json").edit)
    for _ in range(2):
        fight.do(import_formats.read_file(real_files / "catalogues/april").edit)
    counts = Counter(entry.kind_name for entry in fight.documents.all(CatalogueEntry))
    assert [counts[each] for each in ("trait", "spell", "species", "path")] == [330, 138, 16, 34]
    caster = only(fight, Character)
    assert len(caster.spells) == 8
    fight.start(npc("Orc"))
    fight.action(
        caster.name,
        "Storm Bolt",
        "Orc",
        answers={"accept": True, "result": "success", "mana": 2},
    )
    assert fight.health("Orc") == 20 - 3 - figures.spell_damage(fight.documents, caster).value
    for spell in caster.spells:
        events = fight.action(caster.name, spell.name, "Orc").events
        assert any(spell.name in event.line() for event in events)


def test_every_real_catalogue_imports_and_can_be_stored(real_files):
    codec = Codec("mythlight")
    for path in real_files.glob("catalogues/*/*.json"):
        found = import_formats.read_file(path)
        assert not any("Left out" in notice for notice in found.notices)
        assert all(
            codec.document.decode(codec.encode_checked(each)) == each for each in found.entries
        )
