"""Names are typed a letter at a time, as they are in the window."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.model.journal import Person
from narrator_desk.model.shops import Shop, keeper_of
from narrator_desk.rules.registry import SYSTEMS
from tests.campaign.tables.test_tables import campaign, listed

GAME = SYSTEMS["mythlight"]


def rename(session, document, name):
    session.end_run()
    for length in range(len(name) + 1):
        typed = replace(document, name=name[:length])
        session.apply(
            "Edit", lambda draft, typed=typed: document_edits.save(draft, typed), run="name"
        )


def test_a_shop_keeps_its_keeper_through_a_rename_and_its_undo():
    odile, shop = Person(name="Odile"), Shop(name="Chandler", keeper="odile")
    other = Shop(name="Forge", keeper="Ann")
    session = campaign(odile, shop, other)
    rename(session, odile, "Annabel")
    now = session.documents.lookup(shop.id)
    assert (now.keeper, keeper_of(session.documents, now)) == ("Annabel", odile.id)
    assert session.documents.lookup(other.id) == other
    session.undo()
    assert session.documents.lookup(shop.id) == shop


def test_a_shop_with_a_new_keeper_lets_go_of_the_old():
    odile = Person(name="Odile")
    shop = Shop(name="Chandler", keeper="Odile", keeper_page=odile.id)
    session = campaign(odile, shop)
    session.apply("Edit", lambda draft: document_edits.save(draft, replace(shop, keeper="Bram")))
    rename(session, odile, "Annabel")
    assert session.documents.lookup(shop.id).keeper == "Bram"
    assert document_edits.referrers(session.documents, odile.id) == []


@pytest.mark.parametrize("kind", ["npc", "encounter"])
def test_a_row_typed_first_follows_what_it_names_and_nothing_on_the_way(kind):
    table = listed("Road", f"[[{kind}: Grull]] or [[{kind}: Red]]")
    new = next(iter(bestiary(GAME))) if kind == "npc" else GAME.turns.new_encounter("")
    session = campaign(table, new)
    rename(session, new, "Grull")
    rename(session, new, "Redcap")
    text = session.documents.lookup(table.id).rows[0].text
    assert (
        LinkResolver(session.documents, tuple).for_display(text)
        == f"[[{kind}: Redcap]] or [[{kind}: Red]]"
    )
