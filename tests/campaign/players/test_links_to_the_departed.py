from functools import partial

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, roster
from narrator_desk.campaign.players.handouts import handout
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import new_campaigns
from narrator_desk.model.creatures import Creature
from narrator_desk.model.journal import Page
from narrator_desk.model.journal_links import link
from narrator_desk.rules.registry import SYSTEMS


@pytest.mark.parametrize("whole_encounter", [False, True])
def test_a_link_to_an_extra_who_is_gone_shows_its_alias(whole_encounter):
    session = Session(new_campaigns.sample(SYSTEMS["simple-attack"]))
    documents = session.documents
    fight = documents.campaign.encounter
    foe = next(each for each in documents.all(Creature) if each.owner == fight)

    def plant(draft):
        (id,) = roster.add_to_roster(draft, fight, replace(foe, id=""))
        spy = draft.put(replace(draft.get(id, Creature), name="Vladek", alias="Stranger"))
        draft.put(Page(id="plan", name="Plan", text=f"They meet {link(spy)}."))

    session.apply("Plant", plant)
    spy = next(each.id for each in documents.all(Creature) if each.name == "Vladek")
    if whole_encounter:
        session.apply("Delete", partial(document_edits.delete, id=fight))
    else:
        session.apply(
            "Remove", partial(roster.remove_from_roster, encounter=fight, creatures=[spy])
        )
    shown = repr(handout(documents, documents.get("plan", Page).text))
    assert "They meet Stranger" in shown
    assert "Vladek" not in shown
