"""Commands that give each of the party a mount, or set them running."""

from dataclasses import replace

from chases.projection.party import person_for
from chases.scenarios.colours import in_free_colours
from rules import Refusal, State
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.gm.overrides import SetPerson
from rules.gm.roster import AddPerson, AddVehicles, Recruit, Remove
from rules.gm.running import MakeRunner
from rules.model.state import Person


class MountEach(Command):
    """A mount like `mount` for each of these characters, be they in the chase or not. With none, one waits."""

    in_setup = True
    label = "The party mounts up."
    mount: AddVehicles
    party: tuple[Recruit, ...]

    def run(self, context: Context) -> None:
        self.add(context)

    def add(self, context: Context) -> list[int]:
        """Gives the mounts' ids."""
        state = context.state
        specs = in_free_colours(self.mount.specs[0], max(len(self.party), 1), state)
        mounts = replace(self.mount, specs=specs, crew=(), for_party=True).add(context)
        for recruit, mount in zip(self.party, mounts, strict=False):
            if person := _as_person(state, recruit):
                SetPerson(person=person.id, vehicle=mount, side=self.mount.side, driving=True).run(context)
            else:
                AddPerson(recruit=recruit, vehicle=mount).run(context)
        if self.party:
            send_off_spare_mounts(context)
        return mounts


class SetRunning(Command):
    """Each of these is a player's character, who becomes a runner, be they in the chase or not."""

    in_setup = True
    label = "The party sets off on foot."
    runners: tuple[AddVehicles, ...]

    def run(self, context: Context) -> None:
        state = context.state
        for runner in self.runners:
            assert runner.body
            if len(runner.specs) > 1 or runner.hidden:
                raise Refusal("A player’s character can be neither hidden nor copied.")
            (spec,) = in_free_colours(runner.specs[0], 1, state)
            if person := _as_person(state, runner.body):
                MakeRunner(
                    person.id, spec=spec, side=runner.side, band=runner.band, quarry=runner.quarry
                ).run(context)
            else:
                replace(runner, specs=(spec,)).run(context)
        send_off_spare_mounts(context)


def _as_person(state: State, recruit: Recruit) -> Person | None:
    """If they are in the chase. A party that is in no garage, as the `forecast` command's, has no refs."""
    return person_for(state, recruit.ref) if recruit.ref else None


def send_off_spare_mounts(context: Context) -> None:
    """Before the start, the party's mounts go when their riders change over to something else."""
    state = context.state
    for mount in [] if state.running else state.active():
        if mount.for_party and mount.mover == "mount" and not state.riders(mount):
            Remove(mount.id).run(context)
