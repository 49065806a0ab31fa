"""The rule systems that the desk knows."""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name

from narrator_desk.model.documents import Documents
from narrator_desk.rules.system import RuleSystem

# By name, so that a start imports only the game in play.
IMPORT_PATHS = {
    "mythlight": "narrator_desk.rules.mythlight.system:MYTHLIGHT",
    "simple-attack": "narrator_desk.rules.simple_attack.system:SIMPLE_ATTACK",
}


class _Systems(Mapping[str, RuleSystem]):
    def __getitem__(self, key: str) -> RuleSystem:
        return _system(key)

    def __iter__(self) -> Iterator[str]:
        return iter(IMPORT_PATHS)

    def __len__(self) -> int:
        return len(IMPORT_PATHS)


SYSTEMS = _Systems()


def system_of(documents: Documents) -> RuleSystem:
    return _system(documents.campaign.rules)


@cache
def _system(key: str) -> RuleSystem:
    system: RuleSystem = resolve_name(IMPORT_PATHS[key])
    return system
