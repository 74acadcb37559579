"""A chase's awards. The closing screen shows them, so they hold nothing secret."""

from collections.abc import Callable

from django.template.defaultfilters import pluralize

from chases.history.statistics import Statistics
from chases.history.story import Story, story_of
from chases.models import Chase, Tally
from chases.wording.lists import listed
from rules.model.state import Vehicle

FEWEST_ROLLS = 4  # one lucky d20 is not hot dice
_MOST_AWARDS = 3  # with the wreckage, they fill the closing screen


def highlights(story: Story) -> list[tuple[str, str]]:
    awards = {
        "Hardest hit": _hardest_hit(story),
        "Most damage": _award(story, lambda statistics: statistics.dealt, "{} in all", shared="{} each"),
        "Most healing": _award(story, lambda statistics: statistics.healed, "{} in all", shared="{} each"),
        "Hottest dice": _award(story, _proven_luck, "{:+.1f} a roll", shared="{:+.1f} a roll"),
        "Roughest ride": _award(story, lambda statistics: statistics.taken, "took {}", shared="took {} each"),
    }
    won = [(label, text) for label, text in awards.items() if text]
    return [*won[:_MOST_AWARDS], _toll(story)]


def _proven_luck(statistics: Statistics) -> float:
    """Rounded as it is shown, so that what looks like a tie is one."""
    return round(statistics.luck, 1) if statistics.rolls >= FEWEST_ROLLS else 0


def _award(story: Story, score_of: Callable[[Statistics], float], alone: str, shared: str) -> str:
    """For the players with the best score, if it is above 0."""
    scores = [(score_of(story.statistics[player.id]), player.name) for player in story.players]
    best = max((score for score, _ in scores), default=0)
    if best <= 0:
        return ""
    winners = [name for score, name in scores if score == best]
    wording = shared if len(winners) > 1 else alone
    return f"{listed(winners)}: {wording.format(best)}"


def _hardest_hit(story: Story) -> str:
    players = {player.id: player.name for player in story.players}
    hits = [hit for hit in story.hits.values() if hit.source in players]
    if not hits:
        return ""
    most = max(hit.amount for hit in hits)
    hardest = [hit for hit in hits if hit.amount == most]
    winners = listed(players[hit.source] for hit in hardest)
    if len({hit.source for hit in hardest}) > 1:
        return f"{winners}: {most} each"
    names = story.state.names()
    return f"{winners}: {most} to {listed((names[key] for key in hardest[0].targets), most=2)}"


def _toll(story: Story) -> tuple[str, str]:
    """A chase with creatures counts wreckage only if there was any."""
    kinds = [mark.kind for mark in story.marks]
    has_creatures = any(isinstance(each, Vehicle) and each.body for each in story.cast.values())
    if not has_creatures or "crash" in kinds or "wreck" in kinds:
        return "Wreckage", _wreckage(story)
    falls = kinds.count("fall")
    return "Spills", f"{falls} fall{pluralize(falls)}, {kinds.count('down')} down"


def _wreckage(story: Story) -> str:
    kinds = [mark.kind for mark in story.marks]
    crashes, wrecks = kinds.count("crash"), kinds.count("wreck")
    return f"{crashes} crash{pluralize(crashes, 'es')}, {wrecks} wreck{pluralize(wrecks)}"


def record_ending(chase: Chase) -> None:
    """Keep what the closing screen and the table's totals need, so that they never read the steps."""
    story = story_of(chase)
    chase.highlights = highlights(story)
    chase.save(update_fields=["highlights"])
    chase.tallies.all().delete()
    save_tallies(chase, tallies(story))


def tallies(story: Story) -> list[Tally]:
    return [
        Tally(ref=player.ref, name=player.name, **vars(story.statistics[player.id]))
        for player in story.players
    ]


def save_tallies(chase: Chase, rows: list[Tally]) -> None:
    for row in rows:
        row.chase = chase
    Tally.objects.bulk_create(rows)
