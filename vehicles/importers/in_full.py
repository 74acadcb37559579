"""Turning a draft's extras into the figures of rule 10.1, and into powers."""

from typing import Any

from django.core.exceptions import ValidationError

from rules.model.characters import SKILLS, StatBlock
from vehicles.importers.drafts import Draft
from vehicles.importers.extras import Extras
from vehicles.importers.figures import DEFENSES, EXTRA_ABILITY_FIELDS
from vehicles.importers.powers import add_powers
from vehicles.models import Character, describe


def fill_in_full(draft: Draft) -> None:
    """Only what the file gave is set, so that a figure which it lacks is kept on an update."""
    extras = draft.extras
    if extras == Extras():
        return
    for ability, modifier in extras.modifiers.items():
        _set(draft, EXTRA_ABILITY_FIELDS[ability], modifier)
    _set(draft, "level", extras.caster_level or extras.level)
    _set(draft, "spell_attack", extras.spell_attack)
    _set(draft, "spell_dc", extras.spell_dc)
    if extras.speeds:
        _set(draft, "speed", extras.speeds.get("walk"))
        _set(draft, "fly_speed", extras.speeds.get("fly", 0))
        _set(draft, "swim_speed", extras.speeds.get("swim", 0))
    if levels := [level for level, count in extras.spell_slots.items() if count]:
        _set(draft, "slots", [extras.spell_slots.get(level, 0) for level in range(1, max(levels) + 1)])
    for kind in DEFENSES:
        _set(draft, kind, sorted(set(getattr(extras, kind))) or None)

    stat_block = Character(**draft.values).stat_block
    if extras.skills.keys() - {"athletics"}:
        _set(draft, "skills", _trained_skills(extras.skills, stat_block))
    _set(draft, "spell_ability", _spell_ability(stat_block))
    add_powers(draft, Character(**draft.values).stat_block)


def _set(draft: Draft, name: str, value: Any) -> None:
    """A figure that cannot be stored is marked, and does not cost the whole character."""
    if value is None:
        return
    field: Any = Character._meta.get_field(name)
    try:
        draft.values[name] = field.clean(value, None)
    except ValidationError as error:
        said = describe(Character, name, value)[1]
        draft.doubt(name, f"The file gives {said[:200]}, which is left out. {error.messages[0]}")


def _trained_skills(skills: dict[str, int], stat_block: StatBlock) -> dict[str, int]:
    """The others follow their abilities by themselves."""
    return {
        name: bonus
        for name, bonus in skills.items()
        if name != "athletics" and bonus != stat_block.modifiers[SKILLS[name]]
    }


def _spell_ability(stat_block: StatBlock) -> str | None:
    """The one that gives the file's DC, where the best of the three does not."""
    if stat_block.spell_dc is None:
        return None
    modifier, modifiers = stat_block.spell_dc - 8 - stat_block.proficiency, stat_block.modifiers
    if modifier == modifiers["spell modifier"]:
        return ""
    return next((ability for ability in ("int", "wis", "cha") if modifiers[ability] == modifier), "")
