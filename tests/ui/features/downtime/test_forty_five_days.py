"""Four characters with two projects each, worked out from the rulebook.

Brannoch trains for 4 days, loses day 5, and needs days 6 to 12 for his point. A month of Orkish
then runs to day 31, and the second has 14 days by the end of day 45. Isolde's level 2 spell takes
8 hours and her cantrip 2. Yevna's trait of 2 points takes 20 days, and her two potions of CS 10
take 20 hours. Odo's second point of Light Finesse comes on day 14, and his trait needs 50 days.
"""

from narrator_desk.rules.mythlight.enums import Attribute, Proficiency
from narrator_desk.rules.mythlight.item_enums import GearType
from tests.fixtures.mythlight_fight import hero
from tests.ui.features.downtime.test_time import gather, pass_days, pick, timeline


def take_up(narrator, who, project_type, *ticks, **typed):
    pick(narrator, who)
    narrator.click("+ Project")
    narrator.pick_from_menu(f"{project_type}…")
    action = narrator.pane("Action")
    for label, text in typed.items():
        enter = narrator.choose if label == "Weapons" else narrator.fill
        enter(label.replace("_", " "), text, action)
    for label in ticks:
        narrator.click(label, action)
    narrator.click("Apply · Enter", action)


def test_a_party_of_four_goes_through_45_days(narrator):
    gather(
        narrator,
        hero("Brannoch", attributes={Attribute.BODY: 2}, wounds=11, fatigue=3),
        hero("Isolde", level=3, caster=True, mana_spent=4),
        hero("Yevna"),
        hero("Odo", attributes={Attribute.SKILL: 2}),
    )
    narrator.press("Ctrl+3")
    take_up(narrator, "Brannoch", "Train with weapons")
    take_up(narrator, "Brannoch", "Study a language", Language="Orkish")
    take_up(narrator, "Isolde", "Learn a spell", Spell="Far step", Level=2)
    take_up(narrator, "Isolde", "Learn a spell", Spell="Wisp", Level=0)
    take_up(narrator, "Yevna", "Learn a trait", Trait="Hardy", Trait_points=2)
    written = "Learns its written recipe now"
    take_up(narrator, "Yevna", "Brew a potion", written, Potion="Tonic", CS=10, How_many=2)
    take_up(narrator, "Odo", "Train with weapons", Weapons="Light Finesse", Points=2)
    take_up(narrator, "Odo", "Learn a trait", Trait="Unheeded", Trait_points=5)
    assert "Light Melee, 0 of 7 days, Day 7, 12:00" in timeline(narrator)

    pass_days(narrator, 4)
    pick(narrator, "Brannoch")
    narrator.click("Selected ▾")
    narrator.pick_from_menu("Interrupt all…")
    narrator.press("Return")
    assert "Brannoch is kept from Light Melee for 1 day, and must start it again." in narrator.log()
    pick(narrator, "Wisp")
    narrator.click("Roll the check…")
    narrator.press("Ctrl+T")
    narrator.type("55")
    narrator.press("Return")
    pass_days(narrator, 41)

    narrator.find("Day 46, 08:00")
    brannoch, isolde, yevna, odo = map(narrator.named, ("Brannoch", "Isolde", "Yevna", "Odo"))
    assert brannoch.proficiencies == {Proficiency.LIGHT_MELEE: 1}
    assert (brannoch.languages, brannoch.wounds, brannoch.fatigue) == ({"Orkish": 1}, 0, 0)
    assert ([each.name for each in isolde.spells], isolde.mana_spent) == (["Far step", "Wisp"], 0)
    assert [each.name for each in yevna.traits] == ["Hardy"]
    assert [each.sort for each in yevna.gear] == [GearType.RECIPE, GearType.POTION, GearType.POTION]
    assert (odo.proficiencies, odo.traits) == ({Proficiency.LIGHT_FINESSE: 2}, ())
    assert [row for row in timeline(narrator) if "hours a day" not in row] == [
        "Light Melee, ✓ Finished, Day 12, 12:00",
        "Orkish, 44 of 180 days, Day 181, 11:00",
        "Far step, ✓ Finished, Day 2, 12:00",
        "Wisp, ✓ Finished, Day 5, 08:00",
        "Hardy, ✓ Finished, Day 20, 12:00",
        "Tonic, ✓ Finished, Day 5, 16:00",
        "Light Finesse, ✓ Finished, Day 14, 12:00",
        "Unheeded, 45 of 50 days, Day 50, 12:00",
    ]
    narrator.press("Ctrl+Z")
    narrator.find("Day 5, 08:00")
    assert narrator.named("Brannoch").proficiencies == {}
