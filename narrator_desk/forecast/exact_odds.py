"""The exact chance of each total of a check, or of an attack's damage."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct

from narrator_desk.dice.rolling import seeded
from narrator_desk.model import questions
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft, Edit, scratch
from narrator_desk.model.places import Occupants
from narrator_desk.model.questions import Answer, Answers, OddsBar, Question
from narrator_desk.rules.enumerate_dice_rolls import exact_chances
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Action
from narrator_desk.rules.tactics import AttackResult


class ExactOdds(Struct, frozen=True):
    bars: Sequence[OddsBar]
    """From the lowest total."""

    @property
    def mean(self) -> float:
        return sum(bar.total * bar.chance for bar in self.bars)

    @property
    def success(self) -> float:
        return sum(bar.success for bar in self.bars)

    @property
    def critical(self) -> float:
        return sum(bar.critical for bar in self.bars)

    def at_least(self, total: int) -> float:
        return sum(bar.chance for bar in self.bars if bar.total >= total)


def check_odds(documents: Documents, actor: Id, given: Mapping[str, Answer] = {}) -> ExactOdds:
    """One that needs no roll has no bars."""
    edit = system_of(documents).actions.check([actor]).edit
    dice = (
        q for q in questions_of(documents, edit, given) if isinstance(q, questions.DiceQuestion)
    )
    return ExactOdds(next((each.roll_target.bars() for each in dice if each.roll_target), ()))


def attack_odds(
    documents: Documents, edit: Edit, actor: Id, target: Id, given: Mapping[str, Answer] = {}
) -> ExactOdds:
    """The damage that gets through. A miss is 0."""
    tactics, unmapped = system_of(documents).tactics, _off_the_map(documents)

    def attack(answers: Answers) -> AttackResult:
        edit(draft := Draft(unmapped, answers))
        tactics.see_through(draft)
        return tactics.attack_result(draft, target)

    results: dict[int, list[tuple[AttackResult, float]]] = defaultdict(list)
    chances = exact_chances(attack, given, partial(tactics.roll_key, unmapped, actor))
    for result, chance in chances.items():
        results[result.damage].append((result, chance))
    return ExactOdds([_bar(damage, results[damage]) for damage in sorted(results)])


def attacks(documents: Documents, actor: Id, target: Id) -> list[Action]:
    """In a game that marks none, the first action is the attack."""
    offered = system_of(documents).actions.offered(documents, actor, [target])
    return [each for each in offered if each.damages] or [offered[0]]


def questions_of(documents: Documents, edit: Edit, given: Mapping[str, Answer]) -> list[Question]:
    """What an edit wants to know, as far as its first dice."""
    answers = questions.RecordedAnswers(seeded(0), given)
    with suppress(questions.Unanswered):
        edit(draft := Draft(_off_the_map(documents), answers))
        system_of(documents).tactics.see_through(draft)
    return answers.questions()


def _bar(damage: int, results: Sequence[tuple[AttackResult, float]]) -> OddsBar:
    return OddsBar(
        damage,
        chance=sum(chance for _, chance in results),
        success=sum(chance for result, chance in results if result.hit),
        critical=sum(chance for result, chance in results if result.critical),
    )


def _off_the_map(documents: Documents) -> Documents:
    """Range, cover and light are then the narrator's to say."""
    unmapped = scratch(documents)
    for occupants in documents.all(Occupants):
        unmapped.remove(occupants.id)
    return unmapped
