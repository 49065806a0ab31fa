"""A Reaction's button gives the figures that taking it would bring."""

from narrator_desk.model.questions import ReactionQuestion
from narrator_desk.rules.mythlight import catalogue_shipped
from tests.catalogue.play import Play


def test_an_amount_that_the_rule_chooses_is_worked_out():
    (trait,) = catalogue_shipped.called("july", "Forceful Sharing")
    play = Play("july", trait, ["level 2", "foe takes 10", "turn of far", "far casts mend on foe"])
    play.run()
    asked = (each for draft in play.drafts for each in draft.ask.asked)
    offers = [each.reaction for each in asked if isinstance(each, ReactionQuestion)]
    assert [each.effect for each in offers] == ["−2, heals 2"]
