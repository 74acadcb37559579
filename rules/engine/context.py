"""What one command works with. It changes the state only by recording events."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.maths.dice import Randomness
from rules.model.events import Assigned, Event, Logged, RollCleared, RollOwed
from rules.model.facts import Entry, Fact, Rolled
from rules.model.owed import Owed, Result, Roll
from rules.model.state import Person, State, Vehicle
from rules.model.terms import GM

# What each kind of fact sets off, at once and in order.
Triggers = Mapping[type[Fact], tuple[Callable[["Context", Any], None], ...]]


class Context:
    def __init__(
        self,
        state: State,
        dice: Randomness,
        triggers: Triggers,
        *,
        by_gm: bool = True,
        ids: Callable[[], int] | None = None,
    ) -> None:
        self.state = state
        self.dice = dice
        self.triggers = triggers
        self.by_gm = by_gm
        self.events: list[Event] = []
        self.serial = state.serial
        self._ids = ids
        self.step = self.cause = self.new_id()
        self.source = GM

    def new_id(self) -> int:
        if self._ids:
            return self._ids()
        self.serial += 1
        return self.serial

    def begin(self, source: int = GM) -> None:
        """What is recorded or owed from here on has a new cause, and is this person's doing."""
        self.cause, self.source = self.new_id(), source

    def resume(self, owed: Owed) -> None:
        """What is recorded or owed from here on has the cause that this had."""
        self.cause, self.source = owed.cause, owed.source

    def emit(self, event: Event) -> None:
        event.apply(self.state)
        self.events.append(event)

    def set(self, subject: State | Vehicle | Person, **values: Any) -> None:
        if changed := {name: value for name, value in values.items() if getattr(subject, name) != value}:
            self.emit(Assigned(id=subject.id, values=changed))

    def owe(self, owed: Owed) -> int:
        """Gives its id."""
        roll_id = self.new_id()
        self.emit(RollOwed(id=roll_id, owed=owed.but(cause=self.cause, source=self.source)))
        return roll_id

    def revise(self, roll_id: int, owed: Owed) -> None:
        self.emit(RollOwed(id=roll_id, owed=owed))

    def clear(self, roll_id: int) -> None:
        self.emit(RollCleared(id=roll_id))

    def record(self, fact: Fact, rule: str = "", secret: bool = False) -> None:
        """Log a fact, and do what it sets off."""
        self.log(fact, rule, secret)
        self.set_off(fact)

    def set_off(self, fact: Fact) -> None:
        for trigger in self.triggers.get(type(fact), ()):
            trigger(self, fact)

    def log(self, fact: Fact, rule: str, secret: bool = False) -> None:
        state = self.state
        entry = Entry(
            id=self.new_id(),
            step=self.step,
            round=state.round,
            fact=fact,
            rule=rule,
            cause=self.cause,
            source=self.source,
            secret=secret or state.phase == "setup" or state.is_hidden(fact.subject),
        )
        self.emit(Logged(entry=entry))

    def rolled(self, roll: Roll, result: Result, outcome: str = "", success: bool | None = None) -> None:
        """Log a roll, with one of its `verdicts`."""
        fact = Rolled(subject=roll.who, roll=roll, result=result, outcome=outcome, success=success)
        self.log(fact, roll.rule, roll.secret)
