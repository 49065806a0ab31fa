"""What a new campaign starts with."""

import time

from narrator_desk.campaign.session import LogEntry, Session
from narrator_desk.exchange.bundled_content import resource_documents
from narrator_desk.model.documents import Campaign, Document, new_id
from narrator_desk.model.events import Heading, Noted
from narrator_desk.refusal import Refusal
from narrator_desk.resource_paths import resource
from narrator_desk.rules.system import RuleSystem


def blank(
    system: RuleSystem, name: str, edition: str = "", one_shot: bool = False
) -> list[Document]:
    known = system.editions.labels if system.editions else {}
    if not known and (edition or one_shot):
        raise Refusal(f"{system.name} has one edition, and no One Shot mode.")
    if edition and edition not in known:
        raise Refusal(f"The edition is {' or '.join(known)}, not “{edition}”.")
    return [Campaign(name=name, rules=system.key, edition=edition, one_shot=one_shot)]


def sample(system: RuleSystem) -> list[Document]:
    if documents := resource_documents("samples", system.key):
        # It only names the shipped entries that its creatures have.
        (session := Session(documents)).catch_up()
        return [session.documents.get(each.id, Document) for each in documents]
    raise Refusal(f"{system.name} has no sample campaign.")


def sample_log(system: RuleSystem) -> list[LogEntry]:
    """What led up to the sample's first scene, from a file in which `#` marks a heading."""
    file = resource("samples", f"{system.key}.txt")
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    events = tuple(Heading(line[2:]) if line.startswith("# ") else Noted(line) for line in lines)
    return [LogEntry(new_id(), None, time.time(), events)] if events else []


def has_sample(system: RuleSystem) -> bool:
    return resource("samples", f"{system.key}.json").exists()
