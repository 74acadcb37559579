"""Bringing stored steps up to the present format. No other code knows an older one."""

from collections.abc import Iterable

from chases.models import Step
from chases.storage.codec import FORMAT, encode_events


def upgrade_steps(steps: Iterable[Step], chase_uid: object) -> None:
    """Rewrite, in place, all the steps of one chase, given in the order that they were made.

    Raises a ValueError, or a LookupError, for what no release could have written.
    """
    from chases.storage.upgrades.format_1 import Upgrader  # here, since few launches need it

    upgrader = Upgrader(str(chase_uid))
    for step in steps:
        if step.format == 1:
            step.events = encode_events(upgrader.step(step.depth, step.events)) if step.depth else "[]"
            step.format = FORMAT
        elif step.format != FORMAT:
            raise ValueError(
                f"a step is in format {step.format}, and this release reads up to format {FORMAT}"
            )
