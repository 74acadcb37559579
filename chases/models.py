"""Tables, their seats, and chases as logs of steps."""

import secrets
import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from vehicles.lineage import Lineage
from vehicles.models import Character, Vehicle

MAX_TITLE = 80
MAX_NOTES = 10_000
# No vowels, so that no code spells a word.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"


def new_join_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(5))


def new_tv_code() -> str:
    """Digits, for a remote's number pad."""
    return f"{secrets.randbelow(10**6):06}"


class Table(Lineage):
    """A group that plays together. Screens attach to it, and so follow from chase to chase."""

    class Pace(models.TextChoices):
        SLOW = "slow"
        QUICK = "quick"
        INSTANT = "instant"

    tracked = ("name", "house_rules", "archived")

    gm = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tables")
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_TITLE)
    join_code = models.CharField(max_length=10, unique=True, default=new_join_code)
    tv_code = models.CharField(max_length=10, unique=True, default=new_tv_code)
    joining_open = models.BooleanField(default=True)
    address = models.CharField(max_length=255, blank=True)  # the laptop address that the GM chose for phones
    house_rules = models.JSONField(default=dict, blank=True)
    is_demo = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    current = models.ForeignKey("Chase", models.SET_NULL, null=True, blank=True, related_name="+")
    replaying = models.ForeignKey(
        "Step", models.SET_NULL, null=True, blank=True, related_name="+"
    )  # on the TV
    pace = models.CharField(
        max_length=10, choices=Pace, default=Pace.QUICK, db_default=Pace.QUICK
    )  # of the TV
    skips = models.IntegerField(default=0, db_default=0)  # each one sends the TV to the present
    version = models.BigIntegerField(default=0)
    gm_sign_outs = models.IntegerField(default=0, db_default=0)  # each one ends the GM's open streams
    changed = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["archived", "-changed"]
        constraints = [models.UniqueConstraint("gm", "uid", name="table_uid")]

    def __str__(self) -> str:
        return self.name


class Seat(models.Model):
    """A player's place at a table, and its character. Devices are known by a hash of their cookie."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    character = models.ForeignKey(Character, models.CASCADE, related_name="seats")
    device = models.CharField(max_length=64, blank=True, db_index=True)
    # Of a character that was made on a phone: the device, a hash of its address, and what its form last sent.
    made_by = models.CharField(max_length=64, blank=True)
    made_from = models.CharField(max_length=64, blank=True)
    made_as = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("table", "character", name="one_seat_each")]

    def __str__(self) -> str:
        return self.character.name


class SeatRequest(models.Model):
    """A phone asks the GM for a seat. Both see its number, so the GM can tell two phones apart."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    device = models.CharField(max_length=64)
    number = models.SmallIntegerField()
    denied = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("seat", "device", name="one_request_each")]

    def __str__(self) -> str:
        return f"Phone {self.number}"


class PlayerEdit(models.Model):
    """What a player has changed in their character, by column, so that the GM can take it back."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="edits")
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    on_console = models.BooleanField(default=True)  # afterwards it is only on the party's page

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"An edit of {self.seat}"


class ChaseQuerySet(models.QuerySet["Chase"]):
    def kept(self) -> "ChaseQuerySet":
        """All but the deleted ones."""
        return self.filter(deleted=False)

    def unstarted(self) -> "ChaseQuerySet":
        return self.kept().filter(phase="setup")

    def ended(self) -> "ChaseQuerySet":
        """The latest first."""
        return self.kept().filter(phase="ended").order_by("-started")


class Chase(Lineage):
    tracked = ("name", "notes")

    table = models.ForeignKey(Table, models.CASCADE, related_name="chases")
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_TITLE)
    notes = models.TextField(max_length=MAX_NOTES, blank=True)
    created = models.DateTimeField(default=timezone.now)
    started = models.DateTimeField(null=True, blank=True)
    deleted = models.BooleanField(default=False)

    # The rest follows from the steps, and is kept so that nothing has to read them all.
    release = models.CharField(max_length=40, blank=True)  # which wrote `state` and the checkpoints
    last_number = models.IntegerField(default=0)
    depth = models.IntegerField(default=0)  # how many steps are active
    last_label = models.TextField(blank=True)
    undone = models.JSONField(default=list, blank=True)  # the numbers of the undos that redo can take back
    phase = models.CharField(max_length=10, default="setup")
    outcome = models.CharField(max_length=20, blank=True)
    rounds = models.IntegerField(default=0)
    # Only names that the players have seen. All but `cast` are `folded`, for search.
    cast = models.TextField(blank=True)
    people = models.TextField(blank=True)
    vehicles = models.TextField(blank=True)
    search = models.TextField(blank=True)
    highlights = models.JSONField(default=list, blank=True)
    # The table's last column, since SQLite has to read through a long one to reach those after it.
    state = models.TextField(blank=True)

    objects = ChaseQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("table", "uid", name="chase_uid")]
        indexes = [models.Index(fields=["table", "-started"], name="chase_by_date")]

    def __str__(self) -> str:
        return self.name


class Step(models.Model):
    """One command with its events, or one undo or redo. Steps are struck out, never deleted."""

    chase = models.ForeignKey(Chase, models.CASCADE, related_name="steps", db_index=False)
    number = models.IntegerField()
    key = models.CharField(max_length=64)
    label = models.TextField()
    made = models.DateTimeField(default=timezone.now)
    depth = models.IntegerField(null=True, blank=True)  # its place among the active steps; none for an undo
    struck_by = models.IntegerField(null=True, blank=True)  # the number of the undo
    public = models.BooleanField(default=False)  # the players' log gained something
    format = models.SmallIntegerField()
    events = models.TextField(default="[]")
    checkpoint = models.BinaryField(null=True)  # now and then, the state after this step

    class Meta:
        constraints = [
            models.UniqueConstraint("chase", "number", name="step_number"),
            models.UniqueConstraint("chase", "key", name="step_key"),
        ]
        # With `public` in it, a replay finds its place without reading the steps.
        indexes = [models.Index(fields=["chase", "struck_by", "depth", "public"], name="step_by_depth")]

    def __str__(self) -> str:
        return self.label


class GarageChange(models.Model):
    """What a step also did to one thing in the garage, by column, so that Undo and Redo reach it."""

    step = models.ForeignKey(Step, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="+")
    vehicle = models.ForeignKey(Vehicle, models.CASCADE, null=True, blank=True, related_name="+")
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    joined_party = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"A change to {self.character or self.vehicle}"


class Tally(models.Model):
    """One player character's statistics in one ended chase, for a table's totals."""

    chase = models.ForeignKey(Chase, models.CASCADE, related_name="tallies")
    ref = models.CharField(max_length=200)
    name = models.CharField(max_length=200)
    dealt = models.IntegerField()
    healed = models.IntegerField(default=0)
    taken = models.IntegerField()
    twenties = models.IntegerField()
    ones = models.IntegerField()
    rolls = models.IntegerField()
    above_average = models.FloatField()

    def __str__(self) -> str:
        return self.name


class SignInLink(models.Model):
    """A link that signs a GM in: the launcher's, or (with `expires`) a tablet's, which works once."""

    gm = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Sign-in link {self.pk}"


class WrongGuess(models.Model):
    """A wrong code or password, kept a few minutes, in the database so that all processes count it."""

    source = models.CharField(max_length=64, db_index=True)
    made = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Wrong guess at {self.made}"


class SavedScenario(models.Model):
    """A GM's own scenario, as the text of its file. The other columns are read from that, for lists."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    text = models.TextField()
    deleted = models.BooleanField(default=False)
    name = models.CharField(max_length=MAX_TITLE)
    blurb = models.TextField(blank=True)
    shape = models.CharField(max_length=20)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("owner", "uid", name="saved_scenario_uid")]

    def __str__(self) -> str:
        return self.name
