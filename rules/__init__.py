"""The game of Neck & Neck. Standard library only: no Django, I/O, clock or global randomness."""

from rules.dice import Dice, parse_dice
from rules.engine import decide
from rules.events import evolve
from rules.impacts import collision_dice, collision_share, push_dice
from rules.machines import vehicle_stats
from rules.odds import chase_odds
from rules.scales import parse_speed
from rules.state import Refusal, State

__all__ = [
    "Dice",
    "Refusal",
    "State",
    "chase_odds",
    "collision_dice",
    "collision_share",
    "decide",
    "evolve",
    "parse_dice",
    "parse_speed",
    "push_dice",
    "vehicle_stats",
]
