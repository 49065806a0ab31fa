import pytest
from msgspec.structs import replace

from narrator_desk.campaign.session import Session
from narrator_desk.exchange import campaign_zip, import_formats, new_campaigns, packs
from narrator_desk.model.creatures import Creature, Role, with_role
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.encounters import Encounter, Stage, current_encounter
from narrator_desk.model.journal import SessionPlan
from narrator_desk.model.journal_links import linked
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.places import occupants_of
from narrator_desk.model.tables.table import Table
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures.games import FURNISHED
from tests.fixtures.manor import IMAGES, manor


def pack_of(*ids, rules="mythlight", images=IMAGES.get):
    index = DocumentIndex(manor(rules).documents)
    chosen = [index.lookup(id) if id else current_encounter(index) for id in ids]
    return import_formats.read(packs.write(index, chosen, images), "Pack")


def empty(rules="mythlight"):
    return Session(new_campaigns.blank(SYSTEMS[rules], "Other"))


def test_a_table_brings_the_tables_that_it_rolls_on():
    assert {each.id for each in pack_of("loot").documents} == {"loot", "gems"}


def test_a_map_brings_its_picture():
    session = empty()
    draft = session.apply("Import", pack_of("painted").edit)
    assert list(draft.assets) == list(session.documents.get("painted", BattleMap).assets())


@pytest.mark.parametrize("rules", FURNISHED)
def test_a_fight_arrives_as_prepared_with_its_map_and_foes_and_without_the_party(rules):
    session = empty(rules)
    session.apply("Import", pack_of(None, rules=rules).edit)
    there = session.documents
    (fight,) = there.all(Encounter)
    assert fight.stage is Stage.PREPARED
    assert there.find(fight.map, BattleMap)
    assert fight.roster
    tokens = occupants_of(there, fight.map).tokens
    assert {each.creature for each in tokens} == {each.creature for each in fight.roster}
    assert all(there.find(each.creature, Creature) for each in (*fight.roster, *fight.setup.tokens))
    assert not with_role(there, Role.CHARACTER)


def test_importing_a_pack_twice_adds_nothing():
    session, pack = empty(), pack_of("plan")
    session.apply("Import", pack.edit)
    session.apply("Import", pack.edit)
    assert len(session.done) == 1


def test_what_the_narrator_has_changed_is_kept_and_the_packs_comes_in_beside_it():
    session, pack = empty(), pack_of("plan")
    session.apply("Import", pack.edit)
    session.apply("Edit", lambda draft: draft.put(replace(draft.get("gems", Table), name="Mine")))
    before = list(session.documents)
    session.apply("Import", pack.edit)
    new = {each.name: each for each in session.documents if each not in before}
    assert all(session.documents.lookup(each.id) == each for each in before)
    assert set(new) == {"Gems", "Cellar <i>finds</i>", "Tonight"}
    assert new["Gems"].id in new["Cellar <i>finds</i>"].rows[1].text
    assert new["Cellar <i>finds</i>"].id in linked(new["Tonight"].text)
    assert "loot" in linked(session.documents.get("plan", SessionPlan).text)


def test_maps_and_tables_go_to_the_other_game_but_npcs_do_not():
    session = empty("simple-attack")
    session.apply("Import", pack_of("loot", "hall").edit)
    assert session.documents.lookup("hall")
    with pytest.raises(Refusal, match="for Mythlight, and this campaign plays Simple Attack"):
        session.apply("Import", pack_of(None).edit)


def test_a_picture_under_anothers_name_is_refused():
    with pytest.raises(Refusal, match="picture in this pack is damaged"):
        pack_of("painted", images=lambda name: b"another")


def test_a_whole_campaign_is_not_poured_into_the_open_one():
    with pytest.raises(Refusal, match="whole campaign"):
        import_formats.read(
            campaign_zip.write_zip(campaign_zip.ZipKind.CAMPAIGN, manor(), IMAGES.get), "Whole"
        )
