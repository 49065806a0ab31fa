"""What is chosen on taking a trait is picked on the sheet, or from the Action pane."""

from narrator_desk.campaign import document_edits
from narrator_desk.rules.mythlight import actions
from narrator_desk.rules.mythlight.abilities import choices
from tests.fixtures.july import JulyFight, july_hero, with_entries


def test_a_bonded_ally_is_chosen_and_changed_on_the_sheet(narrator):
    ada = with_entries(july_hero("Ada"), "Brother’s Bond", "Safety Net")
    for each in ada, july_hero("Bo"), july_hero("Cy"):
        narrator.desk.do("Add", lambda draft, each=each: document_edits.save(draft, each))
    narrator.desk.open(narrator.named("Ada"))

    def bonded():
        own = narrator.named("Ada")
        return {choices.label(narrator.desk.documents, own, each) for each in own.traits[:2]}

    assert bonded() == {"Bonded ally: not chosen yet"}
    for name in "Bo", "Cy":
        narrator.choose("Bonded ally for Brother’s Bond", name, narrator.pane("Sheet"))
        assert bonded() == {f"Bonded ally: {name}"}
    narrator.desk.undo()
    assert bonded() != {"Bonded ally: Cy"}


def test_a_choice_that_is_still_open_is_offered_as_an_action():
    fight = JulyFight(with_entries(july_hero("Ada"), "Surprise Friend"), "Bo", "Cy")

    def offered():
        found = actions.offered(fight.documents, fight["Ada"].id, [fight["Cy"].id])
        return [each for each in found if each.label == "Choose for Surprise Friend"]

    fight.do(offered()[0].edit)
    assert (fight["Ada"].traits[0].chosen, offered()) == (fight["Cy"].id, [])
