"""What the GM or a player can ask for, and the checks on what they typed."""

from typing import ClassVar, dataclass_transform

from rules.engine.context import Context
from rules.model.record import Record
from rules.model.state import Refusal, State

MAX_TEXT = 200  # a stunt
MAX_LABEL = 80  # what a roll is for, or the name of an obstacle
MAX_DC = 40


@dataclass_transform(frozen_default=True)
class Command(Record, kw_only=False):
    """A record whose fields need no keywords. `run` raises a Refusal if the rules say no."""

    in_setup: ClassVar[bool] = False
    after_end: ClassVar[bool] = False
    label: ClassVar[str] = ""  # for one whose first log entry would not say how much it does

    def __init_subclass__(cls) -> None:
        super().__init_subclass__(kw_only=False)

    def speaker(self, state: State) -> int | None:
        """The character whose player may send this. None: only the GM."""
        return None

    def run(self, context: Context) -> None:
        raise NotImplementedError


def one_line(text: str, what: str, limit: int = MAX_TEXT) -> str:
    text = " ".join(text.split())
    if not text:
        raise Refusal(f"{what} cannot be empty.")
    if len(text) > limit:
        raise Refusal(f"{what} can be at most {limit} characters long.")
    return text


def optional_label(text: str, what: str) -> str:
    return one_line(text, what, MAX_LABEL) if text.strip() else ""


def check_dc(dc: int) -> int:
    if not 1 <= dc <= MAX_DC:
        raise Refusal(f"A DC is from 1 to {MAX_DC}.")
    return dc
