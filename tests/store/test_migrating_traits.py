"""Format 1's traits and spells, which were only the author's prose, take the desk's rules."""

import hashlib

import msgspec
from msgspec.json import encode
from msgspec.structs import replace

from narrator_desk.model.rule_language.rules import Modify, Period, always
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import Feat, Stat
from narrator_desk.rules.mythlight.sheet_import.totals import total
from narrator_desk.store.migration import upgrade_documents

PROSE = {"kind": "mythlight trait", "name": "Crushing Blow", "text": "His words.", "use": "Action"}
SHOVE = [{"type": "modify", "figure": "Armor", "amount": 1}]


def imported(entry, **changes):
    digest = hashlib.sha256(encode(entry)).hexdigest()[:12]
    return {**entry, "id": "t", "digest": digest, **changes}


def upgraded(entry=None, **character):
    held = {"traits": [dict(entry)]} if entry else {}
    rows = {"c": {"kind": "mythlight character", "id": "c", "name": "Odo", **held, **character}}
    upgrade_documents(rows | ({"t": entry} if entry else {}))
    return msgspec.convert(rows["c"], Character)


def shipped(name, edition="april"):
    return catalogue_shipped.called(edition, name)[0]


def test_an_imported_trait_takes_our_mechanics_and_keeps_its_words():
    (trait,) = upgraded(imported(PROSE)).traits
    ours = shipped("Crushing Blow")
    assert (trait.text, trait.rules, trait.use) == ("His words.", ours.rules, ours.use)
    assert (trait.uses, trait.refresh) == (ours.uses, Period.REST)


def test_effects_that_the_narrator_wrote_win_now_and_later():
    (trait,) = upgraded(imported(PROSE, effects=SHOVE)).traits
    assert trait.rules[0] == always(Modify("armor", 1))
    later = replace(trait, basis=replace(trait.basis, marks=(*trait.basis.marks, ("new", 1))))
    assert catalogue_shipped.up_to_date(later).rules == trait.rules


def test_a_suggestion_that_was_only_accepted_gives_way_to_our_rules():
    suggested = imported({**PROSE, "proposal": {"effects": SHOVE, "span": "toggled"}})
    accepted = suggested.pop("proposal")
    (trait,) = upgraded(suggested | accepted).traits
    assert trait.rules == shipped("Crushing Blow").rules


def test_the_narrators_own_trait_of_the_same_name_is_left_alone():
    (trait,) = upgraded({**PROSE, "id": "t"}).traits
    assert (trait.basis, trait.rules) == (None, ())


def test_a_feat_that_an_april_sheet_counted_is_not_counted_twice(monkeypatch):
    ours = replace(shipped("Storyteller"), rules=(always(Modify("scholarship", 1)),))
    monkeypatch.setattr(catalogue_shipped, "find", {ours.id: ours}.get)
    sheet = {"name": '"Odo"', "feats": '{"Scholarship": 2}'}
    odo = upgraded(traits=[{"name": "Storyteller"}], feats={"Scholarship": 2}, imported=sheet)
    assert (odo.traits[0].rules, total(odo, Feat.SCHOLARSHIP)) == (ours.rules, 2)
    assert odo.news == ("Odo: No figure changes. The desk has new rules for Storyteller.",)


def test_a_trait_that_comes_alive_is_announced_with_each_changed_figure():
    odo = upgraded(catalogue_ids=["t20"], species="Lizardfolk")
    assert odo.news == ("Odo: Armor 5 → 6. The desk has new rules for Gumption.",)


def test_a_july_sheet_gets_its_edition_and_its_numbered_traits_and_keeps_its_health():
    odo = upgraded(level=2, bonuses={"Health": 6}, catalogue_ids=["p1", "t2"])
    assert (odo.edition, [each.name for each in odo.traits]) == ("july", ["Riposte"])
    assert (total(odo, Stat.HEALTH), odo.bonuses.get(Stat.HEALTH)) == (8, None)
