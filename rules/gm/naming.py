"""Telling look-alikes apart by number: "Police car 1", "Police car 2"."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.engine.bodies import follow_the_body
from rules.engine.commands import one_line
from rules.engine.context import Context
from rules.model.characters import MAX_NAME
from rules.model.secrecy import is_the_partys
from rules.model.state import Person, State, Vehicle

_NUMBER = re.compile(r" [0-9]+$")
_ROOM_FOR_A_NUMBER = len(" 120")


def check_name(name: str) -> str:
    """The first release numbered names past the limit, and its chases can be run again."""
    return one_line(name, "A name", MAX_NAME + _ROOM_FOR_A_NUMBER if _NUMBER.search(name) else MAX_NAME)


def without_number(name: str) -> str:
    return _NUMBER.sub("", name)


def _with_number(stem: str, number: int) -> str:
    return f"{stem[: MAX_NAME - _ROOM_FOR_A_NUMBER].rstrip()} {number}"


def numbered(name: str, taken: Iterable[str], several: bool = False) -> str:
    """`name` if it is free, or else its next free number. One of `several` is numbered from 1."""
    used = {other.casefold() for other in taken}
    if not several and name.casefold() not in used and _with_number(name, 1).casefold() not in used:
        return name
    stem = name if several else without_number(name)
    number = 1 if several and stem.casefold() not in used else 2
    while _with_number(stem, number).casefold() in used:
        number += 1
    return _with_number(stem, number)


def name_on_arrival(state: State, name: str, among: Iterable[Vehicle | Person], several: bool) -> str:
    """Hidden ones take no number until they come on, since a gap in the numbers would give them away."""
    taken = [other.name for other in among if not state.is_hidden(other.id)]
    stem = without_number(_with_number(name, 0)).casefold()
    alike = [other for other in taken if other.casefold().startswith(stem)]
    has_numbered_twin = any(
        other != without_number(other) and without_number(other).casefold() == stem for other in alike
    )
    if has_numbered_twin:  # a number that the table has heard is not used again
        taken += [departed.name for departed in state.removed.values() if departed.seen]
    return numbered(name, taken, several or has_numbered_twin)


def rename(context: Context, subject: Vehicle | Person, name: str) -> None:
    subject = context.state.embodied(subject)
    if isinstance(subject, Vehicle):
        context.set(subject, spec=replace(subject.spec, name=name))
    else:
        context.set(subject, stat_block=subject.stat_block.renamed(name))
        follow_the_body(context, subject)


def number_first_twins(context: Context) -> None:
    """Of look-alikes that were added apart, the first has no number. Before anybody has seen it, it can get one."""
    state = context.state
    for subjects in (state.vehicles, state.people):
        shown = [subject for subject in subjects.values() if not state.is_hidden(subject.id)]
        for subject in shown:
            names = [other.name for other in shown]
            first, second = _with_number(subject.name, 1), _with_number(subject.name, 2)
            if second in names and first not in names and not _is_ours(state, subject):
                rename(context, subject, first)


def _is_ours(state: State, subject: Vehicle | Person) -> bool:
    return subject.player if isinstance(subject, Person) else is_the_partys(state, subject)


def give_up_number(context: Context, subject: Vehicle | Person, among: Iterable[Vehicle | Person]) -> None:
    """For one that is being hidden: number its twins again, so that no gap gives it away."""
    stem = without_number(subject.name)
    twins = [
        other
        for other in among
        if other is not subject
        and without_number(other.name) == stem
        and not context.state.is_hidden(other.id)
    ]
    if twins:
        rename(context, subject, stem)
    for number, twin in enumerate(twins, 1):
        rename(context, twin, _with_number(stem, number) if len(twins) > 1 else stem)
