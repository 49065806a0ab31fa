"""Writing a rule by clicking the parts of its sentence."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QScrollArea

from narrator_desk.model.effects import Condition
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.widgets.rule_form.rule_card import RuleCard
from narrator_desk.ui.core.widgets.rule_form.sentence import SentenceRow, WordButton

THORNS = r.on(Moment.IS_HIT, r.DealDamage(2, "fire"), when=("melee",), to="source")


def write(narrator, *rules, name="Hex"):
    document_actions.make(narrator.desk, Condition(name=name, rules=rules))
    narrator.settle()
    return narrator.pane("Sheet")


def rules(narrator):
    return narrator.named("Hex").rules


def sentences(sheet):
    rows = (row for row in sheet.findChildren(SentenceRow) if row.isVisible())
    in_order = sorted(rows, key=lambda row: row.mapTo(sheet, row.rect().topLeft()).y())
    said = (" ".join(w.text for w in row.sentence.words if not w.hint) for row in in_order)
    return [each for each in said if each]


def offered():
    return [action.text() for action in QApplication.activePopupWidget().actions()]


def test_a_pattern_reads_as_a_sentence_whose_parts_are_picked_and_each_undoes(narrator):
    sheet = write(narrator)
    narrator.pick("+ Add a rule", "Thorns: hurts whoever hits me")
    assert sentences(sheet) == ["When I am hit by a melee attack", "the attacker takes 2 Fire"]
    narrator.pick("Fire", "Poison")
    narrator.pick("by a melee attack", "Something else", "It is a ranged attack")
    narrator.pick("the attacker", "Each enemy within 2 tiles")
    assert sentences(sheet) == [
        "When I am hit by a ranged attack",
        "each enemy within 2 tiles takes 2 Poison",
    ]
    narrator.press(*["Ctrl+Z"] * 3)
    assert rules(narrator) == (THORNS,)
    assert sentences(sheet)[1] == "the attacker takes 2 Fire"


def test_an_amount_gains_dice_and_half_a_figure_by_picking(narrator):
    sheet = write(narrator, THORNS)
    narrator.pick("2")
    box = QApplication.activePopupWidget()
    narrator.click("+ Add dice", box)
    narrator.click("+ Add figure", box)
    narrator.click("Done", box)
    assert rules(narrator)[0].do[0].amount == "1d6 + 2 + level"
    narrator.pick("1d6 + 2 + level")
    narrator.find("How much of it").setFocus()
    narrator.press("Down", "Return")
    assert sentences(sheet)[1] == "the attacker takes Fire damage equal to 1d6 + 2 + half level"


@pytest.mark.parametrize(
    ("typed", "said"),
    [("2 + lvl", "Did you mean “level”?"), ("2 +", "Cannot read “2 +”"), ("5000d6", "1,000")],
)
def test_a_mistaken_formula_is_explained_and_waits_to_be_mended(narrator, typed, said):
    write(narrator, THORNS)
    narrator.pick("2")
    narrator.find("Or type it").setFocus()
    narrator.press("Ctrl+A")
    narrator.type(typed)
    narrator.press("Return")
    box = QApplication.activePopupWidget()
    assert said in narrator.reads(box)
    box.close()
    assert rules(narrator) == (THORNS,)
    narrator.pick("2")
    assert narrator.find("Or type it").text() == typed
    narrator.find("Or type it").setFocus()
    narrator.press("Ctrl+A")
    narrator.type("1 + Spell damage")
    narrator.press("Return")
    assert rules(narrator)[0].do[0].amount == "1 + spell_damage"


def test_a_rules_own_words_go_when_it_is_changed(narrator):
    write(narrator, replace(THORNS, says="Whoever hits me takes 2 Fire."))
    narrator.pick("Fire", "Poison")
    assert rules(narrator)[0].says == ""


def test_escape_drops_an_amount(narrator):
    write(narrator, THORNS)
    narrator.pick("2")
    narrator.type("9")
    narrator.press("Esc")
    assert rules(narrator) == (THORNS,)


def test_another_moment_marks_the_parts_that_would_do_nothing(narrator):
    sheet = write(narrator, r.on(Moment.WOULD_TAKE_DAMAGE, r.Change(-2), when=("melee",)))
    narrator.pick("would take damage", "Turns, fights and rests", "When I rest")
    assert "“it is a melee attack” is never so at this moment" in narrator.reads(sheet)
    assert "“the damage is lowered by” does nothing at this moment" in narrator.reads(sheet)
    narrator.pick("it is a melee attack", "Remove")
    narrator.pick("the damage is lowered by", "Regains Health")
    assert "⚠" not in narrator.reads(sheet)
    assert rules(narrator) == (r.on(Moment.RESTS, r.Heal(2)),)


def test_a_bonus_that_is_given_a_moment_lasts_for_a_while(narrator):
    sheet = write(narrator, bonus := r.always(r.Modify("armor")))
    narrator.pick("Always", "Attacks", "When I am hit")
    assert sentences(sheet)[:2] == ["When I am hit", "I gain this until my next turn"]
    narrator.pick("am hit", "Always")
    assert rules(narrator) == (bonus,)


def test_steps_within_steps_are_edited(narrator):
    sheet = write(narrator, THORNS)
    narrator.pick("takes", "Rolls to resist")
    narrator.pick("+ step", "Gains a condition")
    narrator.pick("Prone", "Slow")
    (check,) = rules(narrator)[0].do
    assert check.failed == (r.DealDamage(2), r.Give("slow"))
    assert "it gains Slow until it ends" in sentences(sheet)


def test_a_condition_is_never_used_and_stacks_once_a_rule_counts_them(narrator):
    write(narrator)
    narrator.pick("+ Add a rule")
    assert "Deals damage when used" not in offered()
    narrator.pick_from_menu("Wears off a stack a scene")
    assert narrator.named("Hex").stacking
    narrator.pick("a scene ends")
    assert "When I use it" not in offered()
    narrator.press("Esc")


def test_rules_are_copied_from_another_entry(narrator):
    write(narrator)
    narrator.pick("Copy rules from…", "Poison")
    assert rules(narrator) == narrator.desk.system.conditions.built_in["poison"].rules


def test_try_shows_what_happens_and_changes_nothing(narrator):
    sheet = write(narrator, THORNS)
    before = set(map(repr, narrator.desk.documents)), len(narrator.desk.session.done)
    narrator.click("Try", sheet)
    assert "Enemy attacks Dummy with Sword" in narrator.reads(sheet)
    assert "→ Enemy’s Health: 20 instead of 22" in narrator.reads(sheet)
    assert (set(map(repr, narrator.desk.documents)), len(narrator.desk.session.done)) == before
    narrator.pick("Fire", "Poison")
    assert "Enemy attacks" not in narrator.reads(sheet)


def test_the_keyboard_goes_through_a_sentence_in_its_order(narrator):
    write(narrator, THORNS)
    narrator.find("I", narrator.pane("Sheet")).setFocus()
    passed = []
    for _ in range(7):
        narrator.press("Tab")
        passed.append(QApplication.focusWidget().accessibleName())
    assert passed == [
        *("am hit", "by a melee attack", "+ if", "More for this rule"),
        *("the attacker", "takes", "2"),
    ]
    narrator.press("Space", "5", "Return")
    assert rules(narrator)[0].do[0].amount == 5
    assert QApplication.focusWidget().text() == "5"


def test_the_narrators_words_stay_text_and_fit_a_narrow_pane(narrator):
    words = "<b>Roll</b> & shout " * 8
    sheet = write(narrator, r.on(Moment.TURN_STARTS, r.Remind(words)))
    (area,) = (each for each in sheet.findChildren(QScrollArea) if each.findChild(RuleCard))
    area.setFixedWidth(280)
    narrator.settle()
    button = max(sheet.findChildren(WordButton), key=lambda each: len(each.text()))
    assert button.accessibleName() == words.strip()
    assert button.height() > 3 * button.fontMetrics().height()
    assert not area.horizontalScrollBar().maximum()
    narrator.click("Try", sheet)
    assert words.strip() in narrator.reads(sheet)
