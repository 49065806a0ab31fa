import io
import json
import zipfile

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.exchange import import_formats
from narrator_desk.exchange.bundled_content import starter_entries
from narrator_desk.grid.area_templates import Shape
from narrator_desk.model.rule_language.rules import DealDamage, Modify, Period, Runs
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight import catalogue_hooks, catalogue_shipped, figures
from narrator_desk.rules.mythlight.abilities.read_rules import how_much_runs
from narrator_desk.rules.mythlight.catalogue_entries import (
    Area,
    CatalogueEntry,
    DamagePart,
    Spell,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.catalogue_import import fields
from narrator_desk.rules.mythlight.enums import ActionType, Stat
from narrator_desk.store.codec import Codec
from tests.fixtures import web_sheets
from tests.fixtures.mythlight_fight import MythlightFight, lasting, npc, used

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
MOSSLING = {
    "name": "Mossling",
    "source_color": "",
    "attributes": {},
    "trait": [{"name": "Tinker’s Ear", "description": "Hears a loose screw."}],
}

FLAME = used(DealDamage("2 + spell_damage + upcast", "fire"))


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


def test_cost_uses_range_and_area_are_read_and_the_prose_is_only_kept():
    spell, trait = listed(SPELL, TRAIT).entries
    assert (spell.level, spell.use, spell.area, spell.rules) == (
        1,
        ActionType.REACTION,
        Area(Shape.CONE, 3),
        (),
    )
    assert (how_much_runs(spell), trait.refresh) == (Runs.STORY, Period.REST)
    assert (trait.cost, trait.use, trait.uses) == (2, ActionType.ACTION, "[1, 2 at 6]")
    assert trait.text.startswith("Salt & scars.")


@pytest.mark.parametrize(("text", "ritual"), [("A Ritual.", True), ("A ritualist’s kit.", False)])
def test_a_spell_is_a_ritual_only_by_that_very_word(text, ritual):
    (spell,) = listed({**SPELL, "Description": text}).entries
    assert spell.ritual is ritual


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


def test_a_table_by_level_gives_uses():
    scaled = {"Scaling": "Uses/Armor 🗲/X:<br>1/+2 [lvl 1]<br>2/+4 [lvl 6]", "Action": "◆"}
    (trait,) = listed({**TRAIT, **scaled}).entries
    assert (trait.uses, trait.rules) == ("[1, 2 at 6]", ())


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


def test_importing_again_updates_copies_and_keeps_the_narrators_rules():
    fight = MythlightFight("A")
    fight.do(listed(SPELL).edit)
    fight.do(catalogue_hooks.give, fight["A"].id, only(fight, Spell))
    fight.do(document_edits.save, replace(only(fight, Spell), rules=FLAME))
    fight.do(listed({**SPELL, "Cost": "2"}).edit)
    for spell in only(fight, Spell), *fight["A"].spells:
        assert (spell.level, spell.rules) == (2, FLAME)


def test_importing_the_same_again_leaves_the_narrators_edits():
    fight = MythlightFight()
    fight.do(listed(SPELL).edit)
    fight.do(document_edits.save, replace(only(fight, Spell), range=9))
    fight.do(listed(SPELL).edit)
    assert only(fight, Spell).range == 9


def test_another_species_brings_its_traits_in_the_place_of_the_last():
    fight = MythlightFight("A")
    fight.do(listed(MOSSLING).edit)
    counts = []
    for species in "mossling", "Stranger":
        fight.do(document_edits.save, replace(fight["A"], species=species))
        counts.append(len(fight["A"].traits))
    assert counts == [1, 0]


def test_a_copy_keeps_what_was_changed_on_its_sheet_and_follows_in_the_rest():
    fight = MythlightFight("A")
    fight.do(listed(SPELL).edit)
    own = replace(only(fight, Spell), range=9)
    fight.do(catalogue_hooks.give, fight["A"].id, own)
    fight.do(listed({**SPELL, "Cost": "2"}).edit)
    assert (fight["A"].spells[0].range, fight["A"].spells[0].level) == (9, 2)


@pytest.mark.parametrize("order", [1, -1])
def test_a_sheet_and_its_catalogue_meet_whichever_comes_first(order):
    fight = MythlightFight()
    sheet = import_formats.read(
        web_sheets.april(
            {"spells": ["X1-1"], "traits": ["Thick Hide"]}, character_species="Mossling"
        ),
        "sheet",
    )
    for each in [sheet, listed(SPELL, {**SPELL, "Name": "A twin"}, TRAIT, MOSSLING)][::order] * 2:
        fight.do(each.edit)
    assert [spell.name for spell in fight["Tam"].spells] == ["Scorch"]
    assert [(trait.name, trait.cost) for trait in fight["Tam"].traits] == [
        ("Thick Hide", 2),
        ("Tinker’s Ear", 0),
    ]


def test_rules_given_to_an_entry_reach_an_imported_character():
    fight = MythlightFight()
    fight.do(listed(TRAIT).edit)
    fight.do(import_formats.read(web_sheets.april({"traits": ["Thick Hide"]}), "sheet").edit)
    fight.do(document_edits.save, replace(only(fight, Trait), rules=lasting(Modify(Stat.ARMOR, 1))))
    assert figures.armor(fight.documents, fight["Tam"]).value == 7


def test_the_authors_list_adds_only_prose_and_marks_what_he_has_changed():
    (shipped,) = catalogue_shipped.called("april", "Crushing Blow")
    fight = MythlightFight("A")
    fight.do(catalogue_hooks.give, fight["A"].id, shipped)
    found = listed({**TRAIT, "Name": "Crushing Blow"}, {**TRAIT, "Name": "Aimed Shot"}, TRAIT)
    fight.do(found.edit)
    held = fight["A"].traits[0]
    assert held.text.startswith("Salt & scars.")
    assert replace(held, text=shipped.text, digest="", serial="", filing=shipped.filing) == shipped
    assert "Changed by the author" in catalogue_hooks.summary(held)
    assert how_much_runs(held) is not Runs.ALL
    assert [each.rpartition(": ")[2] for each in found.notices] == [
        "Thick Hide.",
        "Crushing Blow, Aimed Shot.",
    ]


def test_a_text_that_the_narrator_wrote_outlives_an_import():
    (shipped,) = catalogue_shipped.called("april", "Crushing Blow")
    fight = MythlightFight()
    fight.do(document_edits.save, replace(shipped, text="Ours."))
    fight.do(listed({**TRAIT, "Name": "Crushing Blow"}).edit)
    assert fight.documents.get(shipped.id, Trait).text == "Ours."


@pytest.mark.parametrize("order", [1, -1])
def test_a_list_of_loot_never_overwrites_a_weapon(order):
    real = {"name": "Yew bow", "damage_type": "pierce", "range": "8 tiles", "accuracy": "2"}
    files = {"ranged": {"bows": [real]}}, {"categories": {"heavy": [{**real, "accuracy": ""}]}}
    fight = MythlightFight()
    for each in files[::order]:
        fight.do(import_formats.read(json.dumps(each).encode(), "list").edit)
    assert (only(fight, Weapon).range, only(fight, Weapon).modifier) == (8, 2)


def test_a_zip_is_read_whole_and_a_damaged_file_in_it_is_named():
    folder = "Myths-main/Mythlight/Assets/json"
    files = {
        f"{folder}/spells.json": json.dumps([SPELL]),
        f"{folder}/traits.json": json.dumps([TRAIT])[:-9],
        "package.json": "{}",
    }
    found = import_formats.read(zipped(files), "Myths")
    assert found.summary()["entries"] == [{"type": "spell", "name": "Scorch"}]
    assert "traits.json is damaged" in found.notices[-1]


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
        fight.session.undo()


@pytest.mark.parametrize("edition", ["april", "july"])
def test_the_authors_lists_change_no_rule_and_hold_nothing_new(real_files, edition):
    fight, found = MythlightFight(), import_formats.read_file(real_files / "catalogues" / edition)
    for _ in range(2):
        fight.do(found.edit)
    assert not any("New to the desk" in each or "has changed" in each for each in found.notices)
    powers = [*fight.documents.all(Trait), *fight.documents.all(Spell)]
    assert sum(isinstance(e, Spell) for e in powers) == {"april": 138, "july": 175}[edition]
    for each in powers:
        assert each.text
        assert not catalogue_shipped.is_revised(each)
        shipped = catalogue_shipped.find(each.id)
        assert replace(each, text=shipped.text, digest="") == shipped


@pytest.mark.parametrize("edition", ["april", "july"])
def test_the_order_of_the_authors_files_never_matters(real_files, edition):
    lists = list(map(import_formats.read_file, (real_files / "catalogues" / edition).iterdir()))
    fights = MythlightFight(), MythlightFight()
    for fight, order in zip(fights, (1, -1), strict=True):
        for each in lists[::order]:
            fight.do(each.edit)
    first, second = ({e.id: e for e in each.documents.all(CatalogueEntry)} for each in fights)
    assert first == second


def test_every_real_catalogue_imports_and_can_be_stored(real_files):
    codec = Codec("mythlight")
    for path in real_files.glob("catalogues/*/*.json"):
        found = import_formats.read_file(path)
        assert not any("Left out" in notice for notice in found.notices)
        assert all(
            codec.document.decode(codec.encode_checked(each)) == each for each in found.entries
        )
