"""The figures shown beside a vehicle or a character, also while it is being typed."""

from typing import NamedTuple

from rules.machines import Machine, VehicleStats, stats_with, stock_machine
from rules.people import Sheet

TYPICAL_DRIVER = Sheet("a typical driver (Dex +2, Per +2, proficient)", dex=2, per=2)
TYPICAL_VEHICLE = stock_machine("An ordinary car")


class Figures(NamedTuple):
    caption: str
    stats: VehicleStats


def figures_of(machine: Machine | None = None, driver: Sheet | None = None) -> Figures:
    machine, driver = machine or TYPICAL_VEHICLE, driver or TYPICAL_DRIVER
    return Figures(
        f"{machine.name or 'This vehicle'}, driven by {driver.name or 'them'}", stats_with(machine, driver)
    )
