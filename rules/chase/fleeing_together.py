"""A party that flees on foot or on horseback keeps together (12.6).

Each of them is a quarry, and any that had no pursuer of its own would escape after one round (2.4).
"""

from rules.chase.distance import escorts_of, opponents
from rules.engine.context import Context
from rules.model.facts import EscortSet, TookTheLead, WentOut
from rules.model.secrecy import in_players_hands, is_the_partys


def fall_in(context: Context) -> None:
    """At the start, those whom nobody follows become escorts of the first of the party who is followed."""
    state = context.state
    party = [each for each in state.active("quarry") if not each.escorts and in_players_hands(state, each)]
    leader = next((each for each in party if opponents(state, each)), None)
    for each in party:
        if leader and each.body and not opponents(state, each) and not escorts_of(state, each):
            context.set(each, escorts=leader.id)
            context.record(EscortSet(subject=each.id, quarry=leader.id), "12.6")


def on_going_out(context: Context, fact: WentOut) -> None:
    """When the leader is down or stopped, the next leads, and the pursuers keep their bands."""
    state = context.state
    leader = state.vehicles[fact.subject]
    if not leader.body or fact.status == "escaped" or not is_the_partys(state, leader):
        return
    escorts = escorts_of(state, leader)
    heir = next((each for each in escorts if in_players_hands(state, each)), None)
    if not heir:
        return
    for pursuer in opponents(state, leader):
        context.set(pursuer, quarry=heir.id)
    context.set(heir, escorts=0)
    context.record(TookTheLead(subject=heir.id), "12.6")
    for each in escorts:
        if each is not heir:
            context.set(each, escorts=heir.id)
