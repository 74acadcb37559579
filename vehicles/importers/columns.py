"""The column headings that a spreadsheet may use."""

import re
from typing import NamedTuple

from rules.model.characters import SKILLS
from vehicles.importers.drafts import ABILITY_NAMES

_SYNONYMS = {
    "name": "name, character, character name, pc, pc name, npc, creature, vehicle, vehicle name",
    "dex": "dex, dexterity",
    "strength": "str, strength",
    "per": "per, wis, wisdom",
    "perception": "perception, perception skill",
    "proficiency": "proficiency, prof, pb",
    "proficient": "drives, driving, driver, proficient, proficient in driving, driving proficiency, can drive",
    "ac": "ac, armor class, armour class, armor, armour",
    "hp": "hp, hit points, hitpoints, max hp, hp max, maximum hp, max hit points, hit point maximum, health",
    "attacks": "attacks, attacks per action",
    "athletics": "athletics",
    "size": "size",
    "type": "type, vehicle type, kind",
    "toughness": "toughness, tough, t",
    "weight": "weight, weight class",
    "fuelled": "fuelled, fueled, fuel",
    "shape": "shape, silhouette",
    "colour": "colour, color",
    "weapon": "weapon, weapon name",
    "ranged": "ranged, weapon kind, weapon type, melee or ranged",
    "to_hit": "to hit, attack, hit",
    "damage": "damage, dmg, damage dice, weapon damage",
    **{
        f"{short}_save": f"{short} save, {long} save, {short} saving throw, {long} saving throw"
        for short, long in ABILITY_NAMES.items()
    },
}
# Columns that fill a draft's extras.
EXTRA_FIELDS = {
    **{short: f"{short}, {ABILITY_NAMES[short]}" for short in ("con", "int", "cha")},
    **{skill: skill for skill in SKILLS if skill not in _SYNONYMS},
    "class": "class, classes, class and level, class level",
    "level": "level, lvl",
    "challenge": "cr, challenge, challenge rating",
    "creature_type": "creature type",
    "speed": "speed, speeds",
    "spell_attack": "spell attack",
    "spell_dc": "spell dc, spell save dc, save dc",
    "spell_slots": "spell slots, slots",
    "resistances": "resistances, damage resistances",
    "immunities": "immunities, damage immunities",
    "vulnerabilities": "vulnerabilities, damage vulnerabilities",
    "edition": "edition, rules",
    "spells": "spells",
    "features": "features, feats",
    "consumables": "consumables, potions",
}
_FIELDS = {
    word.replace(" ", ""): field
    for field, words in (_SYNONYMS | EXTRA_FIELDS).items()
    for word in words.split(", ")
}
_NOT_IN_A_WORD = re.compile("[^a-z0-9]")
_HEADING = re.compile(r"(?P<word>[a-z]+?)(?P<unit>modifier|mod|bonus|score)?(?P<number>[0-9]{0,2})")

ABILITY_FIELDS = ("dex", "strength", "per")
WEAPON_FIELDS = ("weapon", "ranged", "to_hit", "damage")
VEHICLE_FIELDS = ("type", "toughness", "weight", "fuelled", "shape", "colour")
SHARED_FIELDS = ("name", "size")


class Column(NamedTuple):
    field: str
    weapon: int  # which weapon, for "weapon 2" and "damage 2"
    unit: str  # "score", "modifier", or "" where the heading does not say
    heading: str


def column_of(heading: str) -> Column | None:
    match = _HEADING.fullmatch(_NOT_IN_A_WORD.sub("", heading[:60].lower()))
    field = _FIELDS.get(match["word"]) if match else None
    if not match or not field or (match["number"] and field not in WEAPON_FIELDS):
        return None
    unit = "score" if match["unit"] == "score" else "modifier" if match["unit"] else ""
    return Column(field, int(match["number"] or 1), unit, heading)
