"""Which edition's entries a campaign sees, and how its copies follow a later desk's corrections."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.session import Session
from narrator_desk.model.documents import Campaign, DocumentIndex
from narrator_desk.model.rule_language.rules import Modify
from narrator_desk.rules.mythlight import catalogue_contents, catalogue_hooks, catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import Basis, Spell, Trait
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import EditionKey
from narrator_desk.store.codec import Codec
from tests.fixtures.mythlight_fight import MythlightFight, hero, lasting

TOUGHER = lasting(Modify("armor", 2))


def shipped(name, edition="july"):
    (entry,) = catalogue_shipped.called(edition, name)
    return entry


def as_an_earlier_desk_had_it(entry, **fields):
    old = replace(entry, **fields)
    return replace(old, basis=Basis(entry.id, tuple(catalogue_shipped.marks(old).items())))


def test_a_copy_takes_each_correction_but_for_what_the_narrator_changed():
    entry = shipped("Mirror Disciplines")
    old = as_an_earlier_desk_had_it(entry, cost=2, uses=9, mana=1, rules=TOUGHER)
    edited = replace(old, uses=7, range=30, serial="mine")
    assert catalogue_shipped.up_to_date(edited) == replace(entry, uses=7, range=30, serial="mine")


def test_rules_that_the_narrator_wrote_or_took_away_outlive_any_correction():
    old = as_an_earlier_desk_had_it(shipped("Riposte"), rules=lasting(Modify("armor", 9)))
    for rules in TOUGHER, ():
        assert catalogue_shipped.up_to_date(replace(old, rules=rules)).rules == rules


def test_a_correction_is_told_once_with_its_figures_and_is_no_step_to_undo():
    old = as_an_earlier_desk_had_it(shipped("Riposte"), rules=TOUGHER)
    session = Session([Campaign(name="", rules="mythlight"), Character(name="Ada", traits=(old,))])
    (told,) = session.catch_up()
    assert told == "Ada: Armor 6 → 4. The desk has new rules for Riposte."
    assert [each.line() for each in session.log[-1].events] == [told]
    assert (session.catch_up(), session.undo(), len(session.log)) == ([], None, 1)


def test_a_copy_follows_the_first_edit_of_a_shipped_entry():
    fight, entry = MythlightFight("A"), shipped("Riposte", "april")
    fight.do(catalogue_hooks.give, fight["A"].id, entry)
    fight.do(document_edits.save, replace(entry, cost=3))
    assert fight["A"].traits[0].cost == 3
    assert [e.cost for e in catalogue_contents.entries(fight.documents) if e.name == "Riposte"] == [
        3
    ]


def test_a_character_of_the_other_edition_is_given_its_own_entries():
    fight = MythlightFight("A")
    assert "Mirror Disciplines" not in [e.name for e in catalogue_contents.entries(fight.documents)]
    una = fight.do(document_edits.save, hero("Una", edition=EditionKey.JULY)) and fight["Una"]
    listed = {e.name: e for e in catalogue_contents.entries(fight.documents)}
    assert (listed["Riposte"].edition, listed["Mirror Disciplines"].edition) == ("april", "july")
    fight.do(catalogue_hooks.give, una.id, listed["Riposte"])
    assert fight["Una"].traits[0].edition == "july"
    hers = catalogue_contents.entries(fight.documents, creature=una)
    assert {each.edition for each in hers} == {"july"}


def test_expansions_are_listed_after_the_core_game():
    campaign = DocumentIndex([Campaign(name="", rules="mythlight", edition="july")])
    expansions = [each.expansion for each in catalogue_hooks.entries(campaign, ())]
    assert expansions == sorted(expansions)
    assert {"", "Lakeview"} < set(expansions)


@pytest.mark.parametrize("edition", ["april", "july"])
def test_every_trait_and_spell_has_the_digest_of_its_text_and_can_be_stored(edition):
    codec = Codec("mythlight")
    for entry in catalogue_shipped.entries(edition):
        assert codec.document.decode(codec.encode_checked(entry)) == entry
        assert catalogue_shipped.marks(entry) == dict(entry.basis.marks)
        if isinstance(entry, Trait | Spell) and not entry.id.endswith("-alternative"):
            assert catalogue_shipped.digest_of(entry.id), entry.id
