"""Trying an edit to see what it would ask and do, with nothing committed."""

from collections.abc import Mapping

from narrator_desk.campaign.session import Session
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.events import Emphasis
from narrator_desk.model.places import Occupants
from narrator_desk.model.questions import Answer, RecordedAnswers, SpotQuestion, Unanswered
from narrator_desk.model.wording import short_lines
from narrator_desk.refusal import Refusal


class DryRun:
    """An edit, run as far as the answers so far allow."""

    def __init__(
        self,
        session: Session,
        edit: Edit,
        given: Mapping[str, Answer] | RecordedAnswers,
        rolling: bool = False,
    ) -> None:
        if not isinstance(given, RecordedAnswers):
            given = RecordedAnswers(session.throw, given, rolling)
        self.answers = given
        self.draft = Draft(session.documents, self.answers)
        self.needs_dice = False
        self.refusal: str | None = None
        try:
            edit(self.draft)
        except Unanswered:
            self.needs_dice = True
        except Refusal as refusal:
            self.refusal = str(refusal)

    def spots(self) -> list[SpotQuestion]:
        return [each for each in self.answers.asked if isinstance(each, SpotQuestion)]

    def concerns_a_map(self) -> bool:
        changed = self.draft.changed.values()
        return not self.refusal and bool(
            self.spots() or any(isinstance(e, Occupants) for e in changed)
        )

    def lines(self, most: int) -> str:
        """What the log would say so far, without its quiet lines."""
        lines = [each.line() for each in self.draft.events if each.emphasis is not Emphasis.QUIET]
        return short_lines(lines, most)
