"""What is said of the moment at which a rule acts."""

from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine.sentences.vocabulary import Subject, Vocabulary

IMPERSONAL = {
    Moment.FIGHT_STARTS: "a fight starts",
    Moment.FIGHT_ENDS: "a fight ends",
    Moment.ROUND_STARTS: "a round starts",
    Moment.ROUND_ENDS: "a round ends",
    Moment.RUNS_OUT: "this runs out",
}
"""The moments that are nobody's doing."""
_VERBS = {
    Moment.ALWAYS: "is there",
    Moment.TURN_STARTS: "starts its turn",
    Moment.TURN_ENDS: "ends its turn",
    Moment.ATTACKS: "attacks",
    Moment.ENTERS_ZONE: "enters the zone",
}


def moment_verb(words: Vocabulary, moment: Moment, who: Subject) -> str:
    """What follows the subject of a moment, such as `am hit`."""
    return who.does(words.in_game_words(_VERBS.get(moment, moment.label)))


def moment_clause(words: Vocabulary, moment: Moment, who: Subject) -> str:
    """Such as `I am hit`, or `a scene ends`."""
    if moment in IMPERSONAL:
        return words.in_game_words(IMPERSONAL[moment])
    return f"{who.words} {moment_verb(words, moment, who)}"
