"""The base of what comes in dozens of kinds: commands, events, facts and owed rolls."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self, dataclass_transform


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Record:
    """A subclass is a keyword-only dataclass that is never changed.

    Only the type checker holds that: a really frozen dataclass takes three times as long to make, and four times as
    long to import.
    """

    kind: ClassVar[str]  # its tag where it is stored; the name of the class, unless it gives another

    def __init_subclass__(cls, kw_only: bool = True) -> None:
        if "kind" not in vars(cls):
            cls.kind = cls.__name__
        # Hundreds are made at each launch. Given no docstring, `dataclass` writes one, which takes a third of its time.
        cls.__doc__ = cls.__doc__ or cls.__name__
        adds_fields = bool(cls.__annotations__) or len(cls.__bases__) > 1
        dataclass(init=adds_fields, kw_only=kw_only, eq=False, repr=False)(cls)

    def but(self, **changes: Any) -> Self:
        """As `dataclasses.replace`, which is too slow for what is done at every roll."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | changes
        return twin

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"
