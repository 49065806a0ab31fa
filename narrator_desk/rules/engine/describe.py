"""An entry's rules in plain English, so that what it says and what it does cannot disagree."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.wording import joined
from narrator_desk.rules.engine.interface import RuleSource
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.engine.sentences.lines import Branch, Line, rule_line
from narrator_desk.rules.engine.sentences.parts import KIND, Part
from narrator_desk.rules.engine.sentences.step_parts import is_a_switch
from narrator_desk.rules.engine.sentences.vocabulary import ME, Vocabulary

_EITHER_WAY = {
    Moment.HITS: (Moment.MISSES, "I hit", "I hit or miss"),
    Moment.IS_HIT: (Moment.IS_MISSED, "I am hit", "I am hit or missed"),
    Moment.PASSES: (Moment.FAILS, "I pass", "I pass or fail"),
}
"""A rule that is followed by its like for a miss is told once."""
_LEAD = re.compile(r"(I am|(?:it|(?:my|its) opponent|the target|the attacker) is) (not )?(.+)")
_OF_A_FEAT = re.compile(r"([Cc]hecks) while it is a check of (\w+)( and (?=the |I |my )|$)")


def describe(
    documents: Documents,
    rules: Iterable[r.Rule],
    owner: Id | None = None,
    source: RuleSource | None = None,
    in_area: bool = False,
    reacts: bool = True,
) -> str:
    """A sentence for each rule. With an owner they are in its numbers, and those of `source`."""
    scope = Scope(documents, owner, source or RuleSource("", "", ())) if owner else None
    words = Vocabulary(documents, scope, in_area=in_area, reacts=reacts)
    rules = list(rules)
    unsaid = takewhile(lambda rule: not rule.says.strip(), rules)
    worded = _sentences([rule_line(words, rule) for rule in _merged(unsaid)])
    said = next((rule.says for rule in rules if rule.says.strip()), "")
    said = re.sub(r"\{(.+?)\}", lambda amount: words.amount(amount[1]), said)
    return f"{worded} {said}".strip()


def _merged(rules: Iterable[r.Rule]) -> list[r.Rule]:
    """Neighbours that differ only in their steps are told as one."""
    merged: list[r.Rule] = []
    for rule in rules:
        if merged and not (rule.may or rule.once) and replace(merged[-1], do=rule.do) == rule:
            rule = replace(rule, do=merged.pop().do + rule.do)
        merged.append(rule)
    return merged


def _sentences(lines: Sequence[Line]) -> str:
    only_used = all(line.words.moment is Moment.USED for line in lines)
    said = [_rule(line, only_used) for line in lines]
    for place, (line, following) in enumerate(pairwise(lines)):
        assert isinstance(line.of, r.Rule)
        other, one, either = _EITHER_WAY.get(line.of.on, (None, "", ""))
        if other and not line.of.who and replace(line.of, on=other) == following.of:
            said[place : place + 2] = said[place].replace(one, either, 1), ""
    return " ".join(f"{text[0].upper()}{text[1:]}" + _stop(text) for text in said if text)


def _stop(text: str) -> str:
    return "" if text.endswith((".", "!", "?", ".”")) else "."


def _rule(line: Line, only_used: bool) -> str:
    """That an entry acts when it is used goes without saying, if it does nothing else."""
    rule, opening = line.of, _said(line.parts)
    assert isinstance(rule, r.Rule)
    if not (steps := _steps(line.branches[0])):
        return ""
    if rule.on is Moment.ALWAYS:
        if opening and any(step.when for step in rule.do):
            return f"{opening}: {steps}"
        return _OF_A_FEAT.sub(_of_a_feat, f"{steps} w{opening[1:]}") if opening else steps
    if only_used:
        opening = opening.removeprefix("When I use it").replace(" and", "If", 1)
    colon = rule.may or (isinstance(first := rule.do[0], r.Remind) and not first.warns)
    return f"{opening}{':' if colon else ','} {steps}" if opening else steps


def _of_a_feat(found: re.Match[str]) -> str:
    return f"{found[1]} of {found[2]}{found[3] and ' while '}"


def _steps(branch: Branch) -> str:
    """What several steps in a row all ask for is said once."""
    told: list[str] = []
    rest: list[Line] = []
    for when, alike in groupby(branch.lines, lambda line: line.of.when):
        lines = list(alike)
        if when and len(lines) > 1:
            tests = _said(lines[0].parts[-2 * len(when) :])
            bare = [
                replace(e, of=replace(e.of, when=()), parts=e.parts[: -2 * len(when)])
                for e in lines
            ]
            told += [_clauses(rest), f"{tests}, {_clauses(bare)}"]
            rest = []
        else:
            rest += lines
    return "; ".join(filter(None, (*told, _clauses(rest))))


def _clauses(lines: Iterable[Line]) -> str:
    """Simple steps make one clause, and say their subject once. Any other is a clause itself."""
    clauses: list[list[str]] = [[]]
    last = None
    for line in lines:
        subject = line.parts[0].text if line.parts[0].field == "to" else None
        if isinstance(line.of, r.LastingStep) and subject == ME.words:
            line = replace(line, parts=line.parts[2:])
        text, runs_on = _step(line)
        if runs_on or line.of.when or isinstance(line.of, r.Remind):
            clauses, last = [*clauses, [text], []], None
        else:
            clauses[-1].append(text.removeprefix(f"{last} ") if subject == last else text)
            last = subject
    return "; ".join(filter(None, map(joined, clauses)))


def _step(line: Line) -> tuple[str, bool]:
    """Its words, and whether they run on into those of further steps or rules."""
    text = _said(line.parts)
    if isinstance(line.of, r.WithRules):
        (branch,) = line.branches
        if isinstance(line.of, r.Grant) and (bonuses := _plain_bonuses(line.of, branch)):
            swapped = {"rules": Part(bonuses), KIND: Part(line.who.does("has"))}
            inline = (swapped.get(part.field, part) for part in line.parts)
            return _said(inline), False
        if not (rules := _sentences(branch.lines)):
            return text, False
        return f"{text}{branch.heading and f'; f{branch.heading[1:]}'}: “{rules}”", True
    branches = line.branches
    if isinstance(line.of, r.Attack) and not line.of.weapon:
        aids, damage, hit, miss = branches
        branches = aids, replace(hit, lines=damage.lines + hit.lines), miss
    told = [(each.heading, _steps(each)) for each in branches]
    if isinstance(line.of, r.Choose) and line.of.first and told and not line.of.when:
        return "; ".join(
            f"{name[:1].lower()}{name[1:]}, {steps or 'nothing'}" for name, steps in told
        ), True
    if isinstance(line.of, r.Choose):
        options = (f"{name} ({steps})" if steps else name for name, steps in told)
        return f"{text}: {' or '.join(options)}" if told else text, True
    if isinstance(line.of, r.ChooseAmount | r.Repeat) and told[0][1]:
        return f"{text}: {told[0][1]}", True
    outcomes = [f"{heading.lower()}, {steps}" for heading, steps in told if steps]
    return f"{text}: {'; '.join(outcomes)}" if outcomes else text, bool(outcomes)


def _plain_bonuses(grant: r.Grant, branch: Branch) -> str:
    """Such as `+2 Accuracy`, if that is all there is to it."""
    switches = branch.words.system.language.switches
    plain = all(
        rule == r.Rule(do=rule.do)
        and all(isinstance(step, r.Modify) and not (step.to or step.when) for step in rule.do)
        and not any(getattr(step, "figure", "") in switches for step in rule.do)
        for rule in grant.rules
    )
    plain = plain and not any(is_a_switch(branch.words, e) for rule in grant.rules for e in rule.do)
    steps = (step for line in branch.lines for step in line.branches[0].lines) if plain else ()
    return joined([_said(p for p in step.parts if p.field not in ("to", KIND)) for step in steps])


def _said(parts: Iterable[Part]) -> str:
    texts = _as_one_list([part for part in parts if part.text and not part.implied])
    return "".join(text if text[0] == "," else f" {text}" for text in texts).strip()


def _as_one_list(parts: Sequence[Part]) -> Iterator[str]:
    """Tests in a row name their subject once: `it is a spell and not a cantrip`."""
    last = None
    for part in parts:
        simple = part.field == "when" and " or " not in part.text
        found = _LEAD.fullmatch(part.text) if simple else None
        if found and last and last[1] == found[1]:
            # After a `not`, a bare test would read as denied too.
            verb = found[1].split()[-1] + " " if last[2] and not found[2] else ""
            yield f"{verb}{found[2] or ''}{found[3]}"
        else:
            yield part.text
        last = last if part.text == "and" else found
