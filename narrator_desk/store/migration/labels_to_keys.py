"""Format 1 stored English where format 2 stores keys, and counted uses by name."""

from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import DecodeError
from msgspec.json import decode, encode

from narrator_desk.store.migration.json_rows import Json, Rows, objects, of_kind

Keys = dict[str, str]


def _keys(listed: str) -> Keys:
    """From `Old words=key; …`. Where no key is given, it is the words in lower case."""
    pairs = (each.partition("=") for each in listed.split("; "))
    return {words: key or words.lower() for words, _, key in pairs}


_FEATS = _keys(
    "Might; Brawn; Fortitude; Finesse; Reflex; Tinker; Arcane; Spirit; Scholarship; Speech; "
    "Insight; Awareness"
)
_STATS = _keys(
    "Health; Armor; Movement; Mana; Actions; Attacks a turn=attacks; Reactions; Accuracy; "
    "Damage dealt=damage; Healing received=healing; Fatigue; Checks; Checks against fear=courage; "
    "Spell attack; Spell damage; Spell CS; Advantage on attacks=attack advantage; "
    "Advantage on checks=check advantage; Advantage to attackers=exposure; "
    "Encumbrance limit=encumbrance; Companions in combat=companions; "
    "Companions’ Armor=companion armor; Fuel"
)
_SIMPLE_STATS = _keys(
    "Maximum hp=hp; Penalty; Damage; Initiative; Miss chance against it=miss chance; "
    "Advantage against it=exposure; Loses its turns=helpless"
)
_DAMAGE_TYPES = _keys(
    "Puncture; Slash; Blunt; Cleave; Fire; Ice; Lightning; Light; Dark; Force; Psychic; Poison; "
    "Acid; Vibro"
)
_ELEMENTS = _keys("Fire; Ice; Lightning; Acid; Poison; Stone; Wind; Light; Shadow")
_CONDITIONS = _keys(
    "Poison; Bleed; Slow; Stunned; Prone; Restrained; Exhausted; Weakened; Blinded; Taunt; Burn; "
    "Chilled; Compromised; Madness; Charmed; Intoxicated; Stoned; Feared; Mantra; Courage; Haste; "
    "Speed; Bolstered; Peace; Flying"
)
_EITHER_GAME = {
    "presence": _keys("Present; Away; Retired"),
    "size": _keys("Small; Medium; Large; Huge"),
    "side prepared": _keys("Party; Enemy; Neutral"),
    "stage": _keys("Prepared; Running; Played=ended"),
    "state": _keys("Unheard of=unheard; Offered; Under way=active; Done; Failed"),
    "purpose": _keys("General; Loot; Events"),
    "grade": _keys("Flimsy; Sturdy; Reinforced; Half; Full"),
    "watches": _keys("Adventure; Rest; Sleep; Travel; Downtime"),
    "until": _keys("next turn starts=turn starts; turn ends=this turn ends"),
    "at": _keys("turn starts=turn start; round ends=round end"),
    "expiry": _keys(
        "a stack each round=stack each round; a stack each turn=stack each turn; "
        "a stack when hurt=stack when hurt; a stack when resisting=stack when resisting; "
        "a stack for each action lost=stack per action; end of the round=end of round; "
        "end of the next round=next round; after an attack=after attack"
    ),
    "operation": _keys("Add; Halve; Set to=set"),
    "verdict": _keys("Snake Eyes; Failure; Success; Midnight; Miss; Hit; Crit"),
    "attributes points": _keys("Body; Skill; Mind; Style"),
    "feat feats resist aids": _FEATS,
    "counter": _keys("Guard; Mana; Grace; Fatigue; Final Blows; Morale; Fuel"),
    "layer": _keys("Species or path=path; Trait; Item or spell=item"),
    "use": _keys("Passive; Free; Action; Attack; Reaction; At rest"),
    "span": _keys(
        "Always; While switched on=toggled; For some scenes=timed; For one weapon attack=one attack"
    ),
    "refresh": _keys(
        "Each scene=scene; After a fight=fight; On a rest=rest; On sleep=sleep; "
        "Never: it is used up=never"
    ),
    "sort": _keys(
        "Item; Armor; Shield; Cloak; Tool; Potion; Craft; Recipe; Ingredient; Component; "
        "Weapon property; Modification"
    ),
    "bond": _keys("Crafted; Tamed; Summoned"),
    "order": _keys(
        "Attack; Move; Interact; Defend; Special; Follow; Stay; Retreat; Hide; Seek Cover"
    ),
    "build": _keys("Medium; Big; Large"),
    "proficiency proficiencies": _keys(
        "Light Melee; Medium Melee; Heavy Melee; Light Finesse; Medium Finesse; Heavy Finesse; "
        "Light Firearm; Medium Firearm; Heavy Firearm"
    ),
    "rank": _keys("Swarm=minion; Standard; Boss"),
    "difficulty": _keys("Easy; Moderate; Hard"),
    "kind": _keys("Fixed; Recursive"),
    "levels": _keys(
        "Soldier; Grappler; Blitzer; Trickster; War Mage; Cure Mage; Day Mage; Night Mage"
    ),
    "school brews": _keys("Harm; Heal; Buff; Debuff"),
    "discipline": _keys("Grapple Art=art; Magic Trick=trick"),
    "aptitude": _keys("Plain; Talent; Flaw; Plain for good=settled"),
    "aim": _keys(
        "Self; One target=one; One target, who may avoid it=willing; Several targets=several; "
        "Can miss or crit=roll; Modifies an attack=strike; Area; One target or an area=either; "
        "Always on=passive"
    ),
    "does": _keys(
        "Damage; Half damage; Healing=heal; Condition=inflict; End a condition=lift; "
        "Move, in feet=move; Rounds at −1=hobble; Slay; Raise the dead=raise; Teleport; "
        "Counter magic=counter; Identify Defenses=read defenses; "
        "Identify abilities=read abilities; Tell"
    ),
    "when": _keys("Always=hit; Unless it crits=plain; On a crit=crit"),
    "spell": _keys(
        "[Element] Orb=orb; [Element] Burst=burst; [Element] Storm=storm; [Element] Shroud=shroud; "
        "[Element] Bomb=bomb; [Element] Armageddon=armageddon; Cure; Cure Burst; Curing Rain; "
        "Slow Heal; Healing Wind; Raise Dead; Safe Landing; [Element] Sword=sword; "
        "Resist [Element]=resist; See The Invisible; Transformation; Teleport; Bless; Shield Mind; "
        "Invisibility; Wings; Walk Dimensions; End Seal; Push; Siphon; Counter Spell; Hold; Scare; "
        "Seal Ability; Hypnotize; Curse Fools; Deny Soul; Sleep Song; Deny Escape; Seal Foe"
    ),
    "maneuver": _keys(
        "Expert Trip; Extreme Speed (Grapple Art)=speed art; Reposition; Wind Jump; Chi Blast; "
        "Focus; Grapple; Target Limb; Chi Flight; Evasion; Sleeper Hold; Stun Strike; "
        "Chi Teleport; Flower Meditation; Mastered Style; Seal Limb; Chi Bomb; Immortality; "
        "Puppetry; Seal Mind; Alchemist Fire; Assassinate; Borrow; Brew Poison; Cook Meal; "
        "Courageous Speech; Disguise Change; Extreme Speed (Magic Trick)=speed trick; Fake Death; "
        "Fast Action; Glider; Goad; Healing Potion; Ice Cloud; Iron Will; Joke; Learn Defenses; "
        "Lore Master; Mental Counter; Parry; Parkour; Quick Talent; Scare; Skilled; Talker; Tumble"
    ),
}


def _by_field(tables: dict[str, Keys]) -> dict[str, Keys]:
    listed = _EITHER_GAME | tables
    return {field: keys for fields, keys in listed.items() for field in fields.split()}


# No field of these names holds the narrator's words, but for their own damage types.
_MYTHLIGHT = _by_field(
    {
        "figure bonuses stated": _STATS | _FEATS,
        "type weaknesses resistances": _DAMAGE_TYPES,
        "immunities": _DAMAGE_TYPES | _CONDITIONS,
    }
)
_SIMPLE_ATTACK = _by_field({"figure": _SIMPLE_STATS, "type element healed_by": _ELEMENTS})
_QUESTIONS = _keys("Cost; Heals; Element; Dice")
_ANSWERS = _keys("Reaction") | _ELEMENTS
_CLASS_POOLS = _keys("Extra attacks=attacks; Blitzer dice=blitz; Improvise")
_SLOTS = "armor", "shield", "cloak"
_DAMAGED = TypeError, AttributeError, KeyError, DecodeError
"""Decoding the row says what is wrong with it."""


def upgrade(rows: Rows) -> None:
    simple = any(row.get("rules") == "simple-attack" for row in of_kind(rows, "campaign"))
    for kinds, step in (
        (("mythlight character", "mythlight npc", "mythlight vehicle"), _number_powers),
        (("mythlight character",), _upgrade_last_sheet),
        (("mythlight choices",), _upgrade_origins),
        (("simple attack character", "simple attack npc"), _number_known),
        (("simple attack lessons",), lambda row: row["known"].update(id=row["id"])),
        (("mythlight encounter", "simple attack fight"), _upgrade_fight),
        (("mythlight encounter",), partial(_upgrade_wielded, rows)),
    ):
        for row in of_kind(rows, *kinds):
            with suppress(*_DAMAGED):
                step(row)
    _translate(list(rows.values()), _SIMPLE_ATTACK if simple else _MYTHLIGHT)


def upgrade_events(events: list[Json]) -> None:
    """Both games give conditions. Only Mythlight's carry effects, and only the other's a type."""
    for event in events:
        tag = str(event.get("event"))
        typed = tag == "afflicted" and not any(each.get("effects") for each in objects(event))
        _translate(event, _SIMPLE_ATTACK if typed or tag.startswith("simple") else _MYTHLIGHT)


def _translate(value: Any, fields: dict[str, Keys]) -> None:
    for each in objects(value):
        for field in each.keys() & fields.keys():
            old, keys = each[field], fields[field]
            if isinstance(old, str):
                each[field] = keys.get(old, old)
            elif isinstance(old, list):
                each[field] = [keys.get(w, w) if isinstance(w, str) else w for w in old]
            elif isinstance(old, dict):
                each[field] = {keys.get(word, word): part for word, part in old.items()}


def _upgrade_fight(fight: Json) -> None:
    _rename(fight, "seats", "turn_states")
    _rename(fight.get("opening", {}), "plights", "starting_states")
    for reminder in fight.get("reminders", ()):
        _rename(reminder, "deed", "action")
        answers = reminder.get("answers", {}).items()
        reminder["answers"] = {_QUESTIONS.get(q, q): _ANSWERS.get(a, a) for q, a in answers}


def _upgrade_wielded(rows: Rows, fight: Json) -> None:
    for id, state in fight.get("turn_states", {}).items():
        if name := state.get("wielded"):
            weapons = rows.get(id, {}).get("weapons", ())
            state["wielded"] = next((w["serial"] for w in weapons if w.get("name") == name), "")


def _rename(value: Json, old: str, new: str) -> None:
    if old in value:
        value[new] = value.pop(old)


def _upgrade_origins(row: Json) -> None:
    for field in row["choices"].keys() & {"species", "path"}:
        row["choices"][field] = row["choices"][field].lower()


def _number_powers(creature: Json) -> None:
    """Namesakes shared one count, so each begins with it."""
    gear, used = creature.get("gear", []), creature.get("used", {})
    slots = [creature[slot] for slot in _SLOTS if isinstance(creature.get(slot), dict)]
    others = (*creature.get("traits", ()), *creature.get("spells", ()), *slots)
    held = [*gear, *(each for each in others if each.get("uses")), *creature.get("weapons", ())]
    for number, power in enumerate(held, 1):
        power["serial"] = str(number)
    if used:
        spent = (each for each in held if each.get("uses") and each.get("name", "") in used)
        creature["used"] = {each["serial"]: used[each.get("name", "")] for each in spent}
    if names := creature.get("worn_too"):
        worn = {g.get("name", ""): g["serial"] for g in gear if g.get("sort", "").lower() in _SLOTS}
        creature["worn_too"] = [worn[name] for name in names if name in worn]


def _number_known(creature: Json) -> None:
    pools = list(_CLASS_POOLS.items())
    known = [*creature.get("magic", ()), *creature.get("maneuvers", ())]
    for number, each in enumerate(known, 1):
        each["id"] = str(number)
        pools.append((_title(each), each["id"]))
    for number, weapon in enumerate(creature.get("weapons", ()), 1):
        weapon["id"] = str(number)
    if ritual := creature.get("ritual"):
        ritual["known"]["id"] = "ritual"
    if spent := creature.pop("spent", None):
        creature["used"] = {key: spent[title] for title, key in pools if title in spent}


def _title(known: Json) -> str:
    power = known["maneuver" if "maneuver" in known else "spell"]
    name: str = power if isinstance(power, str) else power["name"]
    if "maneuver" in known:
        return f"{name}: {known['choice']}" if known.get("choice") else name
    name = name.replace("[Element]", known.get("element") or "Element")
    return f"{name} {known.get('circle', 1)}" + (" dose" if known.get("dose") else "")


def _upgrade_last_sheet(character: Json) -> None:
    """Each field of it is kept as JSON within a string."""
    if imported := character.get("imported"):
        sheet = {field: decode(text) for field, text in imported.items()}
        _translate(sheet, _MYTHLIGHT)
        character["imported"] = {field: encode(each).decode() for field, each in sheet.items()}
