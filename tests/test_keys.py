"""Nothing is stored, answered or struck out by its English."""

import ast
from pathlib import Path

import msgspec
import pytest

import narrator_desk
from narrator_desk.campaign.stored_types import document_kinds, event_kinds
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange import new_campaigns
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import Draft
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.questions import ChoiceQuestion, FigureQuestion, RecordedAnswers
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS

ASKING = "pick", "choose", "position", "amount", "whether", "offer", "words", "dice", "roll"


def every_list(base=Labelled):
    return [each for kind in base.__subclasses__() for each in (kind, *every_list(kind))]


def test_a_member_is_stored_as_its_key_and_printed_as_its_label():
    class Kit(Labelled):
        ROPE = "rope", "Coil of rope"

    assert msgspec.json.encode({Kit.ROPE: Kit.ROPE}) == b'{"rope":"rope"}'
    assert (f"{Kit.ROPE}", Kit.label_of("rope"), Kit.label_of("Own")) == (
        *["Coil of rope"] * 2,
        "Own",
    )
    assert [Kit.named(each) for each in ("ROPE", "coil of rope", "coil")] == ["rope", "rope", None]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_no_stored_enum_holds_display_text(rules):
    kinds = *document_kinds(SYSTEMS[rules]), *event_kinds(SYSTEMS[rules])
    waiting, seen, values = list(msgspec.inspect.multi_type_info(kinds)), set(), set()
    while waiting:
        if id(part := waiting.pop()) in seen:
            continue
        seen.add(id(part))
        if isinstance(part, msgspec.inspect.EnumType):
            values |= {str(each.value) for each in part.cls}
        elif isinstance(part, msgspec.inspect.Type | msgspec.inspect.Field):
            waiting += msgspec.structs.astuple(part)
        elif isinstance(part, tuple):
            waiting += part
    assert {"enemy", "turn starts"} <= values
    assert [each for each in values if not each.islower() and not each.isdecimal()] == []


def test_the_key_of_a_question_or_a_term_is_never_written_as_a_label():
    keys = []
    for file in Path(narrator_desk.__file__).parent.rglob("*.py"):
        text = file.read_text(encoding="utf-8")
        for call in ast.walk(ast.parse(text)) if "ask." in text or "Term(" in text else ():
            name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
            if name == "Term" or name.endswith(tuple(f"ask.{each}" for each in ASKING)):
                keys.append(ast.unparse(call.args[0]))
    assert len(keys) > 200
    worded = [key for key in keys if key.endswith((".name", ".label")) or "label" in key]
    assert worded + [key for key in keys if key[0] == "'" and not key.islower()] == []


def played(system, documents):
    """What each action of each creature asks and changes, without any of its words."""
    index, found = DocumentIndex(documents), []
    target = party(index)[0].id
    for creature in sorted(index.all(Creature), key=lambda each: each.id):
        for action in system.actions.offered(index, creature.id, [target]):
            draft = Draft(index, RecordedAnswers(seeded(1), {}, rolling=True))
            try:
                action.edit(draft)
            except Refusal:
                found.append("refused")
            for each in draft.ask.asked:
                options = list(each.options.values()) if isinstance(each, ChoiceQuestion) else ()
                terms = list(each.figure.keyed()) if isinstance(each, FigureQuestion) else ()
                found.append((each.key, each.answer, options, terms))
            found.append(system.creatures.vitals(draft, target).health)
    return found


@pytest.mark.parametrize("rules", SYSTEMS)
def test_rewording_every_list_changes_no_key_and_no_result(rules, monkeypatch, request):
    system = SYSTEMS[rules]
    documents = new_campaigns.sample(system)
    before = played(system, documents), msgspec.json.encode(documents)
    for member in (each for kind in every_list() for each in kind):
        monkeypatch.setattr(member, "label", f"{member.label[::-1]}!")
    Labelled.label_of.cache_clear()
    request.addfinalizer(Labelled.label_of.cache_clear)
    assert (played(system, documents), msgspec.json.encode(documents)) == before
