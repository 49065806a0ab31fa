import io
import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from narrator_desk import limits
from narrator_desk.campaign import document_edits
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import import_formats, new_campaigns
from narrator_desk.exchange.portraits import read_portrait
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Size, characters
from narrator_desk.model.questions import RecordedAnswers
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Give, Modify, always, on
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.creatures import new_character
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import Feat, Stat
from narrator_desk.rules.mythlight.rolling import attacks, damage
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures.web_sheets import april, data_url, july, png


class Table:
    def __init__(self, rules="mythlight"):
        self.session = Session(new_campaigns.blank(SYSTEMS[rules], "Test"))
        self.documents = self.session.documents

    @property
    def character(self):
        return characters(self.documents)[-1]

    def take(self, data, answers=()):
        recorded = RecordedAnswers(self.session.throw, dict(answers))
        self.found = import_formats.read(data, "file")
        self.draft = self.session.apply("Import", self.found.edit, recorded)
        self.asked = {question.label: question.answer for question in recorded.asked}
        self.notices = " ".join(self.found.notices)
        return self.character

    def change(self, **fields):
        changed = replace(self.character, **fields)
        self.session.apply("Edit", lambda draft: document_edits.save(draft, changed))

    def figure(self, formula, *more):
        return formula(self.documents, self.character, *more).value


@pytest.fixture
def table():
    return Table()


def test_every_real_sheet_gives_its_facts_or_says_why_not(real_files):
    facts = json.loads((real_files / "FACTS.json").read_bytes())
    excuses = {
        ("april/05", "maxHealth"): "at least 1 for each level",
        ("april/07", "maxHealth"): "level is blank",
        ("april/07", "maxMana"): "level is blank",
        ("july/04", "spellCS"): "Spirit is",
    }
    for path in sorted(real_files.glob("sheets/*/*")):
        table, name = Table(), path.relative_to(real_files).as_posix()
        character, fact = table.take(path.read_bytes()), facts[name]
        ours = {
            "name": character.name,
            "level": character.level,
            "maxHealth": table.figure(figures.max_health),
            "armor": table.figure(figures.armor),
            "speed": table.figure(figures.movement),
            "maxMana": table.figure(figures.max_mana),
            "spellAttack": table.figure(figures.spell_attack),
            "spellDamage": table.figure(figures.spell_damage),
            "spellCS": table.figure(figures.spell_cs),
            "guard": character.guard,
            "grace": character.grace.points,
            "finalBlowMarks": character.final_blows,
            "weapons": [
                {key: weapon[key] for key in ("name", "attack", "damage")}
                for weapon in table.found.summary()["weapons"]
            ],
            **{feat.title(): table.figure(figures.feat, feat) for feat in Feat},
        }
        for key, value in ours.items():
            if (fact | fact["feats"])[key] not in (None, value):
                excuse = excuses.get((name[7:].partition("-")[0], key), f" is {value} at the desk")
                assert excuse in table.notices
        if fact["currentHealth"]:
            assert figures.health(table.documents, character) == fact["currentHealth"]
        assert character.caster == bool(fact["spells"])
        assert bool(character.portrait) == ("portrait" in name)


def test_a_total_beyond_the_formula_is_kept_and_later_edits_still_flow(table):
    table.take(april(health_max="8", armor_total="9"))
    assert (table.figure(figures.max_health), table.figure(figures.armor)) == (8, 9)
    table.change(level=3)
    assert table.figure(figures.max_health) == 11


def test_april_brings_size_coins_items_and_ids_without_blank_rows(table):
    rows = [{"name": "Rope", "weight": 1}, {"name": "", "weight": 0}]
    outside = {"inventory": {"main": rows}, "spells": ["EC0-1", "EC0-1"], "traits": ["Quick"]}
    tam = table.take(april(outside, Style_Speech="3", final_blow_resistance_2=True))
    assert (tam.size, tam.coins, tam.inventory) == (Size.SMALL, Coins(gold=3), (Item("Rope", 1),))
    assert (tam.catalogue_ids, tam.caster, tam.final_blows) == (("EC0-1",), True, 1)
    assert table.figure(figures.feat, Feat.SPEECH) == 3
    assert table.figure(attacks.attack_bonus, tam.weapons[0]) == 2
    assert not table.asked


def test_only_spells_or_a_spellcaster_trait_make_a_caster():
    assert not Table().take(april(max_mana="2")).caster
    assert not Table().take(july()).caster
    assert Table().take(april({"traits": ["Divine Spellcaster"]})).caster
    assert Table().take(july(customSpells=[{"name": "Fizz", "cost": "1"}])).caster


def test_july_follows_its_own_formulas(table):
    table.take(july(mind_base="2", artifact_def="1", armor_bonus="2", spell_cs_bonus=1))
    formulas = figures.max_health, figures.armor, figures.max_mana, figures.spell_cs
    assert [table.figure(formula) for formula in formulas] == [18, 8, 6, 9]


def test_a_breakpoints_picks_flow_to_health_and_current_health_stays_as_written(table):
    choice = {"p4::breakpoint_8": {"mode": "feat", "picks": ["stat_body_brawn"]}}
    berserker = ["t34", "t36", "t41", "t43"]
    una = table.take(july(currentHealth="20", unlockedTraits=berserker, breakpointChoices=choice))
    assert (table.figure(figures.feat, Feat.BRAWN), table.figure(figures.max_health)) == (4, 24)
    assert (figures.health(table.documents, una), table.asked) == (20, {})
    assert table.found.summary()["max_health"] == 24


def test_a_sheet_needs_no_catalogue_and_a_trait_of_two_ids_comes_once(table):
    ids = {"unlockedTraits": ["t4", "t304"], "knownSpellIds": ["s1", "EC0-1", "XX-9"]}
    una = table.take(july(charRace="Ashten", **ids))
    assert [each.name for each in una.powers() if each.name] == [
        *("Precision Form", "Aetherblood Surge", "Ember Flick")
    ]
    assert "no trait or spell for XX-9" in table.notices
    assert table.take(july(charRace="Ashten", **ids)) == una


@pytest.mark.parametrize(
    ("written", "traits"), [("dwarf", 1), ("Hill Dwarf.", 1), ("Elf or dwarf", 0), ("Slug", 0)]
)
def test_a_species_is_known_among_other_words_or_else_noticed(table, written, traits):
    assert len(table.take(april(character_species=written)).traits) == traits
    assert (written in table.notices) == (written != "dwarf")


def test_a_path_brings_no_second_feature(table):
    tam = table.take(april({"traits": ["Path: Foresight"]}, character_path="Hunter"))
    assert [each.name for each in tam.traits] == ["Path: Foresight", "Quick Thinker"]


def test_the_desk_adds_what_the_page_leaves_out_and_says_so(table):
    table.take(july(unlockedTraits=["t20"]))
    assert (table.found.summary()["armor"], table.figure(figures.armor)) == (5, 6)
    assert "Armor is 6 at the desk (+1 for Gumption), and 5 on the player’s page." in table.notices


@pytest.mark.parametrize(
    "boxes", [{"traitTrackers": {"t20_unarmored": 1}}, {"armor_bonus": "1"}], ids=["page", "player"]
)
def test_what_the_page_or_the_player_has_counted_is_not_counted_again(table, boxes):
    for _ in range(2):
        table.take(july(unlockedTraits=["t20"], **boxes))
        assert (table.found.summary()["armor"], table.figure(figures.armor)) == (6, 6)
    assert "at the desk" not in table.notices


def test_a_feat_bonus_that_aprils_page_adds_unasked_is_taken_out(table):
    table.take(april({"traits": ["Last Stand"]}, Mind_Spirit="1", Spirit_mod_trait="1"))
    assert (table.found.summary()["feats"]["Spirit"], table.figure(figures.feat, Feat.SPIRIT)) == (
        1,
        0,
    )


def test_a_species_trait_that_was_chosen_comes_in_the_place_of_the_usual_one(table):
    una = table.take(july(charRace="Ashten", unlockedTraits=["t325"]))
    assert [each.name for each in una.traits] == ["Ashten: Aetherblood Surge"]


def test_a_trait_that_the_player_gives_up_goes_with_its_breakpoint(table):
    assert len(table.take(july(unlockedTraits=["t1", "t4"])).traits) == 3
    assert [e.name for e in table.take(july(unlockedTraits=["t1"])).traits] == [
        "Mirror Disciplines"
    ]


@pytest.mark.parametrize("sheet", [april(backpack_capacity="4"), july(inv_backpack_bonus="4")])
def test_a_backpack_adds_to_the_limit(table, sheet):
    level = table.take(sheet).level
    assert table.figure(figures.encumbrance_limit) == level + 1 + 2 + 4


def test_aprils_spell_damage_is_kept_with_a_notice_of_the_rulebooks(table):
    table.take(april(Mind_Arcane="5", Mind_Spirit="2", spell_damage="1"))
    assert table.figure(figures.spell_damage) == 1
    assert "The rulebook gives 3" in table.notices


@pytest.mark.parametrize(
    ("row", "bonus", "deals", "tiles", "noticed"),
    [
        (("Longsword", "+2", "2 slash", ""), 2, "2 Slash", 1, False),
        (("Spear", "+3 / +1 thrown", "2", "thrown, range 4"), 3, "2 Puncture", 1, True),
        (("Heavy crossbow", "−1", "1d4 + 1", "range 15"), -1, "1d4 + 1 Puncture", 15, False),
        (("Throwing knives", "1", "1", "cold"), 1, "1 Ice", 5, False),
        (("Club", "lots", "3 / 2 thrown", ""), None, "3 Blunt", 1, True),
        (("Whatsit", "2", "2 versatile", "light"), 2, "2", 1, True),
    ],
)
def test_a_weapon_is_read_from_free_text(table, row, bonus, deals, tiles, noticed):
    boxes = dict(zip(("name", "attack", "damage", "notes"), row, strict=True))
    (weapon,) = table.take(july(weapons=[boxes])).weapons
    assert (weapon.stated_attack, damage.as_text(weapon.damage)) == (bonus, deals)
    assert weapon.range == tiles
    assert (row[0] in table.notices) == noticed


def test_what_is_no_number_is_noticed_and_kept(table):
    tam = table.take(april(gold="a purse or two"))
    assert "a purse or two" in tam.notes
    assert "a purse or two" in table.notices


def test_a_portrait_is_kept_unless_transparent_or_damaged():
    table = Table()
    assert table.take(july(portraitDataUrl=data_url(png("red")))).portrait in table.draft.assets
    assert Table().take(july(portraitDataUrl=data_url(png((9, 9, 9, 0))))).portrait is None
    table = Table()
    assert table.take(july(portraitDataUrl=data_url(png("red")[:50]))).portrait is None
    assert "portrait cannot be read" in table.notices


def test_a_large_portrait_is_made_small(tmp_path):
    (tmp_path / "face").write_bytes(png("red", (2048, 1024)))
    picture, extension = read_portrait(tmp_path / "face")
    assert (Image.open(io.BytesIO(picture)).size, extension) == ((512, 256), "png")


def test_the_same_sheet_again_changes_nothing(table):
    first = table.take(april())
    assert table.take(april()) == first
    assert list(table.asked) == ["Update Tam, who is already here"]


def test_a_newer_sheet_proposes_its_news_and_keeps_what_happened_at_the_desk(table):
    tam = table.take(april({"inventory": {"main": [{"name": "Rope"}]}}))
    bow = replace(tam.weapons[0], range=20)
    loot = (*tam.inventory, Item("Ruby"))
    table.change(
        name="Tam the Bold", wounds=2, coins=Coins(gold=50), inventory=loot, weapons=(bow,)
    )
    newer = table.take(
        april(level_input="3", health_max="9", health_current="9", weapon_1_damage="2")
    )
    assert table.asked == {
        "Update Tam the Bold, who is already here": True,
        "Level: 2 → 3": True,
        "Coins: 50 gold → 3 gold": False,
        "Shortbow, damage: 1 Puncture → 2 Puncture": True,
        "Remove Rope": True,
        "Remove Ruby": False,
        "Health: 6 → 9": True,
        "Current Health: 4 → 9": False,
    }
    assert (newer.id, newer.wounds, newer.inventory) == (tam.id, 5, (Item("Ruby"),))
    assert (newer.weapons[0].range, newer.weapons[0].damage[0].amount) == (20, "2")


def test_effects_given_to_a_weapon_at_the_desk_outlive_a_newer_sheet(table):
    given = {"rules": (always(Modify("accuracy", 1)), on(Moment.HITS, Give("burn"), to="target"))}
    bow = replace(table.take(april()).weapons[0], **given)
    table.change(weapons=(bow,))
    assert table.take(april()).weapons == (bow,)


def test_each_difference_can_be_answered_the_other_way(table):
    table.take(april())
    answers = {"total health": False, "coins": True}
    newer = table.take(april(level_input="3", health_max="9", gold="8"), answers)
    assert (newer.level, table.figure(figures.max_health), newer.coins.gold) == (3, 6, 8)


def test_a_correction_outlives_a_new_level(table):
    table.take(july())
    table.change(feats={Feat.BRAWN: 2}, bonuses={Stat.ARMOR: 4})
    table.take(july(charLevel="4"))
    assert table.figure(figures.max_health) == 6 + 2 + 4 + 2 + 4 * 3
    assert (table.figure(figures.armor), table.asked["Armor: 9 → 5"]) == (9, False)


def test_a_sheet_fills_in_a_character_who_was_only_a_name(table):
    table.session.apply(
        "Add", lambda draft: document_edits.save(draft, new_character("tam", 10, 7))
    )
    tam = table.take(april())
    assert len(characters(table.documents)) == 1
    assert (table.figure(figures.max_health), len(tam.weapons)) == (6, 1)


def test_a_namesake_can_come_in_as_someone_new(table):
    table.take(april())
    table.take(april(), {"update": False})
    assert len(characters(table.documents)) == 2


def test_a_sheet_is_refused_by_the_other_game():
    with pytest.raises(Refusal, match="Mythlight character, and this is a Simple Attack campaign"):
        Table("simple-attack").take(april())


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b'{"character_name": "From another game"}', "not one character"),
        (b"[%s]" % july(), "not one character"),
        (b"[1, 2]", "does not know"),
        (april()[:90], "sheet is damaged"),
    ],
)
def test_what_cannot_be_read_is_refused_with_a_reason(data, reason):
    with pytest.raises(Refusal, match=reason):
        import_formats.read(data, "file")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "vast").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(Refusal, match="200 MB"):
        import_formats.read_file(tmp_path / "vast")


_JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text("019d-+ .x/é\ud83d", max_size=6),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["name", "damage", "attack", "weight", "cost"]), inner)
    ),
    max_leaves=4,
)


@settings(max_examples=60)
@given(st.data(), st.sampled_from([april, july]))
def test_any_junk_in_the_boxes_imports_twice_and_can_be_stored(data, edition):
    plain = json.loads(edition(weapons=[], portraitDataUrl="", customSpells=[]))
    boxes = st.dictionaries(st.sampled_from(sorted(plain.get("form", plain))), _JUNK, max_size=5)
    table = Table()
    table.take(edition(**data.draw(boxes)))
    character = table.take(edition(**data.draw(boxes)))
    assert msgspec.json.decode(msgspec.json.encode(character), type=Character) == character
    assert table.figure(figures.max_health) >= character.level
