"""The game of Neck & Neck. Standard library only: no Django, I/O, clock or global randomness."""

from rules.dice import Dice, parse_dice
from rules.impacts import collision_dice, collision_share, push_dice
from rules.machines import vehicle_stats

__all__ = ["Dice", "collision_dice", "collision_share", "parse_dice", "push_dice", "vehicle_stats"]
