"""What is the players' own, and whose figures they may see."""

from rules.model.state import Person, State, Vehicle
from rules.model.terms import Side


def in_players_hands(state: State, vehicle: Vehicle) -> bool:
    return any(p.player and (p.side == vehicle.side or p.id == vehicle.driver) for p in state.aboard(vehicle))


def is_the_partys(state: State, vehicle: Vehicle) -> bool:
    """In their hands, or kept for those who turn up."""
    return vehicle.for_party or in_players_hands(state, vehicle)


def partys_side(state: State) -> Side:
    return next((person.side for person in state.people.values() if person.player), "quarry")


def public_stats(state: State) -> frozenset[int]:
    """The ids whose HP, AC and modifiers are no secret. 0, which stands for nobody, is among them."""
    people = (p.id for p in state.people.values() if p.player or p.revealed)
    known = {0, *people}
    for vehicle in state.vehicles.values():
        if vehicle.revealed or in_players_hands(state, vehicle) or (vehicle.body and vehicle.body in known):
            known |= {vehicle.id, vehicle.body}
    return frozenset(key for key in known if not state.is_hidden(key))


def health_word(subject: Vehicle | Person, grade: int) -> str:
    """Damage in a word, for those who may not see the number."""
    words = (
        ("wrecked", "failing", "battered", "dented", "intact")
        if isinstance(subject, Vehicle) and not subject.body
        else ("down", "reeling", "bloodied", "hurt", "unhurt")
    )
    return words[grade]


def health_grade(hp: int, max_hp: int) -> int:
    """0 at no HP, 1 up to a quarter, 2 up to half, 3 below full, 4 untouched."""
    if hp <= 0:
        return 0
    if hp >= max_hp:
        return 4
    if 4 * hp <= max_hp:
        return 1
    return 2 if 2 * hp <= max_hp else 3
