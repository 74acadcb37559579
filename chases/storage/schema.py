"""The stored shape of each record of the rules: a msgspec Struct with the same fields.

The rules use only the standard library, so their dataclasses cannot say how they are stored. Each Struct is keyed,
refuses a field that it does not know, leaves defaults out, and has a tag where it is one of several kinds.
"""

import operator
from dataclasses import MISSING, fields, is_dataclass
from functools import cache, lru_cache, reduce
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import msgspec

from rules.model.characters import StatBlock
from rules.model.effects import EFFECTS, Effect
from rules.model.events import EVENTS, Event
from rules.model.facts import FACTS, Fact
from rules.model.owed import Owed
from rules.model.powers import Power
from rules.referee.rulebook import OWED

_KINDS: dict[type, tuple[type, ...]] = {Event: EVENTS, Fact: FACTS, Owed: OWED, Effect: EFFECTS}
# These are most of a state, and never change. Equal ones are read once, and keep what was worked out from them.
_SHARED = (StatBlock, Power)
# For each Struct: the class that it stands for, and its fields that hold other records.
_RECORDS: dict[type, tuple[type, tuple[str, ...]]] = {}


@cache
def stored_type(annotation: Any) -> Any:
    """The same type, with a Struct for each record in it, or a union of them where it has several kinds."""
    if is_dataclass(annotation) and isinstance(annotation, type):
        for base, kinds in _KINDS.items():
            if issubclass(annotation, base):
                return reduce(operator.or_, [_struct(kind) for kind in kinds if issubclass(kind, annotation)])
        return _struct(annotation)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (UnionType, Union):
        return reduce(operator.or_, map(stored_type, arguments))
    if origin in (tuple, list, dict):
        return origin[tuple(map(stored_type, arguments))]
    return annotation


@cache
def _struct(record: Any) -> type:
    hints, specs = get_type_hints(record), list[Any]()
    for field in fields(record):
        spec = (field.name, stored_type(hints[field.name]))
        if field.default is not MISSING:
            specs.append((*spec, field.default))
        elif field.default_factory is not MISSING:
            specs.append((*spec, msgspec.field(default_factory=field.default_factory)))
        else:
            specs.append(spec)
    tagged = issubclass(record, tuple(_KINDS))
    struct = msgspec.defstruct(
        record.__name__,
        specs,
        kw_only=True,
        forbid_unknown_fields=True,
        omit_defaults=True,
        gc=False,  # they form no cycles, and making hundreds would set off a collection
        tag_field="kind" if tagged else None,
        tag=record.kind if tagged else None,
    )
    _RECORDS[struct] = record, tuple(name for name, kind, *_ in specs if kind != hints[name])
    return struct


def to_stored(value: Any, annotation: Any) -> Any:
    """Checked on the way, so that nothing is written that could not be read."""
    return msgspec.convert(value, stored_type(annotation), from_attributes=True)


def from_stored(value: Any) -> Any:
    kind = type(value)
    if kind in _RECORDS:
        if _RECORDS[kind][0] in _SHARED:
            return _shared_record(_RECORDS[kind][0], msgspec.json.encode(value))
        return _record(value)
    if kind is dict:
        return {key: from_stored(item) for key, item in value.items()}
    if kind is tuple or kind is list:
        return kind(map(from_stored, value))
    return value


def _record(stored: Any) -> Any:
    record, nested = _RECORDS[type(stored)]
    values = msgspec.structs.asdict(stored)
    for name in nested:
        if values[name]:
            values[name] = from_stored(values[name])
    return record(**values)


@lru_cache(maxsize=2048)
def _shared_record(record: Any, text: bytes) -> Any:
    return _record(msgspec.json.decode(text, type=_struct(record)))
