"""What a catalogue's prose plainly says, as suggested effects."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Shape
from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import (
    Attack,
    Check,
    DealDamage,
    Grant,
    Heal,
    Modify,
    Step,
    always,
    on,
)
from narrator_desk.rules.mythlight.catalogue_entries import Area, DamagePart, SuggestedEffects
from narrator_desk.rules.mythlight.catalogue_import import fields
from narrator_desk.rules.mythlight.constants import STALE_FEATS
from narrator_desk.rules.mythlight.enums import DamageType, Feat, Stat, WeaponKind
from narrator_desk.rules.mythlight.rolling import damage

# A figure with a sign is a bonus, and what "you take" is a price. The power deals neither.
_DAMAGE = re.compile(
    r"(?<![+\-–\w])(?<!you take )(\d{1,2})(?: ?\+ ?\[[^]]*\])? ([a-z]+)(?: or \w+)? damage", re.I
)
_HEALING = re.compile(
    r"\b(?:heal(?!th)|restor)\w*[^.\d]{0,40} (\d{1,2})(?: ?\+ ?\[[^]]*\])? health", re.I
)
_RESISTS = (
    re.compile(r"\broll \[?(?P<feat>\w+)\]? to resist(?P<rest> (?!the damage|it\b)\w)?", re.I),
    re.compile(r"\bsucceed (?:on )?an? \[?(?P<feat>\w+)\]? check or take", re.I),
    re.compile(r"(?P<rest> and are [\w ]+)?\bunless they roll \[?(?P<feat>\w+)", re.I),
)
_UPCAST = r"^(?:(?:level|cost) \d\+?: )?(?:{}) by \+?(\d)\b"
# Bonus or triggered damage comes later, and is not the figure that is proposed.
_STRONGER = re.compile(
    _UPCAST.format(
        r"increase (?:(?!bonus|triggered)\w+ )*?(?:damage|healing)(?: type)?"
        r"|(?:damage|healing) increase[sd]"
    ),
    re.I,
)
_WIDER = re.compile(_UPCAST.format(r"increase [\w +]*?(?:radius|cone size)"), re.I)
_LINE = re.compile(r"(\d{1,2}) (?:unit|tile)s? in a straight line|\b1x(\d{1,2}) line", re.I)
_RADIUS = re.compile(r"\b(\d{1,2})[ -](?:unit|tile) radius", re.I)
_BONUS = re.compile(r"(?:([+\-–])|\b(lose) )([XY]|\d{1,2})(?:-(\d))? (\w+)")
_NOT_ITS_OWNERS = re.compile(
    r"\b(?:companion|them|their|allies gain|targeting you|against you)\b| or \+", re.I
)
_AN_ATTACK = re.compile(r"\bmake (?:an?|one) [\w ]{0,10}attack", re.I)
_PROFICIENT = re.compile(r"\bYou (?:are|become|gain) proficien(?:t|cy) (?:with|in) ([^.;\n]+)")
_NO_TOOL = re.compile(r"\b(?:weapon|attack|armor|shield|vehicle|it|as|you|until|while)s?\b", re.I)
_AND = re.compile(r",? and |, ")
_FEATS = {feat.value: feat for feat in Feat} | STALE_FEATS
_FIGURES: dict[str, str] = {
    **_FEATS,
    **{each: each for each in (Stat.ACCURACY, Stat.ARMOR, Stat.MOVEMENT, Stat.DAMAGE)},
}


def for_spell(
    text: str, upcast: str = "", area: Area | None = None, cast: bool = True
) -> SuggestedEffects | None:
    """`area` is the one that its fields give. Only what is `cast` has the bonus to spell damage."""
    typed = ((found[1], damage.damage_type(found[2])) for found in _DAMAGE.finditer(text))
    parts = [DamagePart(amount, type) for amount, type in typed if isinstance(type, DamageType)]
    healing = _HEALING.search(text)
    resist = next((found.groupdict() for each in _RESISTS if (found := each.search(text))), {})
    stronger, wider = _STRONGER.search(upcast), _WIDER.search(upcast)
    described = None if area else _area(text)
    # With both, which of them it does is a choice or a sequel, and the prose is not plain.
    plain = bool(parts) != bool(healing)
    more = f" + {stronger[1]} * upcast".replace(" 1 *", "") if stronger else ""
    steps: tuple[Step, ...] = ()
    if plain and healing:
        steps = (Heal(formulas.read(f"{healing[1]}{more}")),)
    elif plain:
        bonus = " + spell_damage" if cast else ""
        steps = (DealDamage(formulas.read(f"{parts[0].amount}{bonus}{more}"), parts[0].type),)
    if feat := _FEATS.get(resist["feat"].casefold()) if resist else None:
        anyway = bool(resist.get("rest") and parts and plain)
        steps = (Check(feat, failed=steps, passed=steps if anyway else ()),)
    suggested = SuggestedEffects(
        rules=(on(Moment.USED, *steps),) if steps else (),
        area=described,
        upcast_size=int(wider[1]) if wider and (area or described) else 0,
    )
    return None if suggested == SuggestedEffects() else suggested


def for_trait(
    text: str, scales: Mapping[str, fields.ByLevel], attack: bool
) -> SuggestedEffects | None:
    suggested = _of_bonuses(text, scales, attack)
    taught = (each for each in _PROFICIENT.findall(text) if not _NO_TOOL.search(each))
    tools = tuple(name.capitalize() for each in taught for name in _AND.split(each) if name)
    return replace(suggested or SuggestedEffects(), tools=tools) if tools else suggested


def _of_bonuses(
    text: str, scales: Mapping[str, fields.ByLevel], attack: bool
) -> SuggestedEffects | None:
    """Bonuses such as `+X Armor`, for the narrator to switch on whenever the text says so."""
    effects = () if _NOT_ITS_OWNERS.search(text) else tuple(_bonuses(text, scales))
    # A figure that is named twice is a choice or a sequel, and the prose is not plain.
    if len({each.figure for each in effects}) < len(effects) or not any(
        isinstance(e.amount, str) for e in effects
    ):
        return None
    if attack or _AN_ATTACK.search(text):
        felt = (each for each in effects if each.figure in (Stat.ACCURACY, Stat.DAMAGE))
        return SuggestedEffects(
            rules=(on(Moment.USED, Attack(WeaponKind.ANY, bonuses=tuple(felt))),)
        )
    return SuggestedEffects(
        rules=(on(Moment.USED, Grant((always(*effects),), toggle=True), to="self"),)
    )


def _area(text: str) -> Area | None:
    if line := _LINE.search(text):
        return Area(Shape.LINE, int(line[1] or line[2]))
    radius = _RADIUS.search(text)
    return Area(Shape.RADIUS, int(radius[1])) if radius else None


def _bonuses(text: str, scales: Mapping[str, fields.ByLevel]) -> Iterator[Modify]:
    for sign, _, amount, less, word in _BONUS.findall(text):
        steps = ((1, int(amount)),) if amount.isdecimal() else scales.get(amount)
        if steps and (figure := _FIGURES.get(word.casefold())):
            way = 1 if sign == "+" else -1
            signed = tuple((level, way * (abs(n) - int(less or 0))) for level, n in steps)
            yield Modify(figure, fields.as_amount(((1, signed[0][1]), *signed[1:])))
