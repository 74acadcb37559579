from django.contrib.auth.models import User
from django.test import Client

from chases.models import Table
from chases.services.tables import demo_table
from chases.storage.following import shown_state
from chases.storage.states import active_steps
from tests.clients import Playing


def signed_in(name):
    client = Client()
    client.user = User.objects.get_or_create(username=name)[0]
    client.force_login(client.user)
    return client


class Game(Playing):
    def __init__(self, gm="gm", table_id=None):
        self.gm = signed_in(gm)
        self.table_id = table_id or demo_table(self.gm.user.pk).pk
        self.at = f"/gm/{self.table_id}/"

    @property
    def table(self):
        return Table.objects.get(pk=self.table_id)

    @property
    def chase(self):
        return Table.objects.select_related("current").get(pk=self.table_id).current

    @property
    def chase_id(self):
        return Table.objects.values_list("current", flat=True).get(pk=self.table_id)

    @property
    def state(self):
        return shown_state(self.chase)

    def post(self, client, address, data=None):
        return client.post(address, data, headers={"HX-Request": "true"})

    def open(self, tool, by=None, **values):
        return (by or self.gm).get(self.address(tool, by), values, headers={"HX-Request": "true"})

    def seat_address(self, name):
        return f"/j/{self.table.join_code}/seat/{self.table.seats.get(character__name=name).pk}/"

    def seat(self, name, phone=None):
        phone = phone or Client()
        assert self.post(phone, self.seat_address(name)).headers["HX-Redirect"]
        return phone

    def undo(self):
        return self.do("undo", since=self.chase.last_number)

    def step_number(self, depth):
        """Of the active step at this depth, or 0."""
        return active_steps(self.chase).filter(depth=depth).values_list("number", flat=True).first() or 0

    def rewind_to(self, depth):
        return self.do("rewind", number=self.step_number(depth + 1))

    def finished(self, rounds=2):
        for _ in range(rounds):
            self.play_a_round()
        self.do("end", outcome="escaped")
        return self
