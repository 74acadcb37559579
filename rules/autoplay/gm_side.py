"""Taking sensible actions for people, and the one tap that plays the GM's side."""

from rules.autoplay.tactics import sensible_action
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.model.state import Person, Refusal, State
from rules.referee.acting import perform
from rules.referee.settling import Automatic, rolls_by_itself, settle


def might_act(state: State, person: Person) -> bool:
    """A quick look before `sensible_action`: they have their action, or see an empty wheel."""
    vehicle = state.vehicles.get(person.vehicle)
    if not vehicle or vehicle.status != "active" or person.hp <= 0 or person.incapacitated:
        return False
    return person.has_action or not state.driver(vehicle)


def play_out(context: Context, people: list[Person], automatic: Automatic = rolls_by_itself) -> None:
    """Take sensible actions for these people until none of them can do more."""
    busy = True
    while busy:
        busy = False
        for person in people:
            while might_act(context.state, person) and (action := sensible_action(context.state, person)):
                perform(context, action)
                settle(context, automatic)
                busy = True


def gm_side(state: State) -> list[Person]:
    return [person for person in state.people.values() if not person.player]


def gm_side_can_act(state: State) -> bool:
    return state.running and any(might_act(state, p) and sensible_action(state, p) for p in gm_side(state))


class PlayGmSide(Command):
    """Every character of the GM's who can act now does something sensible."""

    label = "The GM’s side acts."

    def run(self, context: Context) -> None:
        if not gm_side_can_act(context.state):
            raise Refusal("Nobody on the GM’s side can act just now.")
        play_out(context, gm_side(context.state))
