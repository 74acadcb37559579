"""Who may do what. Every check of access is here; a request's address never grants anything."""

import hashlib
import secrets
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from django.conf import settings
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from chases.access.addresses import origin_of
from chases.models import Chase, Seat, Table
from chases.storage.snapshots import Snapshot, read_snapshot

# At one table: for the GM's consoles, for the TVs, and for those who are joining.
MAX_STREAMS = 100
MAX_STREAMS_PER_DEVICE = 20
DEVICE_COOKIE = "neck_device"
_COOKIE_SECONDS = 400 * 24 * 60 * 60  # the most that browsers allow
NO_SEAT = "You have no seat at this table. Scan the code on the TV to join."


class Audience(NamedTuple):
    """Screens with the same audience are sent the same partials."""

    role: str
    origin: str = ""
    refs: tuple[str, ...] = ()
    device: str = ""

    def tools_url(self, snapshot: Snapshot) -> str:
        """The address under which this audience's tools are."""
        route = "gm-tool" if self.role == "gm" else "player-tool"
        return _tools_url(route, snapshot.table.pk, snapshot.chase.pk if snapshot.chase else 0)


@lru_cache(maxsize=1024)
def _tools_url(route: str, table_id: int, chase_id: int) -> str:
    return reverse(route, args=[table_id, chase_id, "tool"]).removesuffix("tool/")


@dataclass(frozen=True)
class Viewer:
    """Somebody at a table. `audience` is asked at every change, so open streams lose access too."""

    role: ClassVar[str]
    table_id: int

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def crowds(self) -> dict[str, int]:
        """Those whose streams count together, each with its limit, so that no crowd can use up another's."""
        return {self.role: MAX_STREAMS}

    def audience(self, snapshot: Snapshot) -> Audience | None:
        raise NotImplementedError

    def read(self, chase_id: int) -> Snapshot:
        """The table as it is now. Only the GM can look at a chase that is not on it."""
        return read_snapshot(self.table_id, chase_id if self.is_gm else None)

    def admitted(self, snapshot: Snapshot) -> Audience:
        if audience := self.audience(snapshot):
            return audience
        raise PermissionDenied(NO_SEAT)

    def people(self, snapshot: Snapshot) -> list[int] | None:
        """Whom this viewer acts for; None is everyone."""
        return None if self.is_gm else snapshot.people_of(self.admitted(snapshot).refs)


@dataclass(frozen=True)
class Gm(Viewer):
    role = "gm"

    def audience(self, snapshot: Snapshot) -> Audience:
        return Audience(self.role)


@dataclass(frozen=True)
class Player(Viewer):
    role = "player"
    device: str

    @property
    def crowds(self) -> dict[str, int]:
        return {self.device: MAX_STREAMS_PER_DEVICE}

    def audience(self, snapshot: Snapshot) -> Audience | None:
        refs = tuple(seat.ref for seat in snapshot.seats if seat.device and seat.device == self.device)
        return Audience(self.role, refs=refs) if refs else None


@dataclass(frozen=True)
class OverTheShoulder(Viewer):
    """The GM, seeing exactly what one seat sees."""

    role = "player"
    seat_id: int

    @property
    def crowds(self) -> dict[str, int]:
        return {Gm.role: MAX_STREAMS}

    def audience(self, snapshot: Snapshot) -> Audience | None:
        refs = tuple(seat.ref for seat in snapshot.seats if seat.id == self.seat_id)
        return Audience(self.role, refs=refs) if refs else None


@dataclass(frozen=True)
class Tv(Viewer):
    role = "tv"
    code: str
    origin: str

    def audience(self, snapshot: Snapshot) -> Audience | None:
        return Audience(self.role, self.origin) if self.code == snapshot.table.tv_code else None


@dataclass(frozen=True)
class TvFromSeat(Player):
    """A player who cannot see the TV. They watch its view for as long as they have a seat, without its code."""

    role = "tv"
    origin: str

    def audience(self, snapshot: Snapshot) -> Audience | None:
        return Audience(self.role, self.origin) if super().audience(snapshot) else None


@dataclass(frozen=True)
class Guest(Viewer):
    """Has the room code, and is choosing a character."""

    role = "guest"
    code: str
    device: str
    address: str = ""
    through_tunnel: bool = False

    @property
    def crowds(self) -> dict[str, int]:
        """A stranger can forget their cookie and, through some tunnels, make up an address."""
        crowds = {self.role: MAX_STREAMS, f"guest at {self.address}": MAX_STREAMS_PER_DEVICE}
        if self.through_tunnel:
            crowds["guest through the tunnel"] = MAX_STREAMS // 2
        return crowds

    def audience(self, snapshot: Snapshot) -> Audience | None:
        table = snapshot.table
        return (
            Audience(self.role, device=self.device)
            if self.code == table.join_code and not table.archived
            else None
        )


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def device_of(request: HttpRequest) -> str:
    token = request.COOKIES.get(DEVICE_COOKIE, "")
    return digest(token) if token else ""


def remember(response: HttpResponse, cookie: str, value: str) -> HttpResponse:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(cookie, value, _COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure)
    return response


def device_token(request: HttpRequest) -> str:
    """This browser's token, made now if it has none. Pass it to `remember`."""
    if not request.COOKIES.get(DEVICE_COOKIE):
        request.COOKIES[DEVICE_COOKIE] = secrets.token_urlsafe(32)
    return request.COOKIES[DEVICE_COOKIE]


def _own_tables(request: HttpRequest) -> QuerySet[Table]:
    """Another GM's table is as missing as one that does not exist."""
    if not request.user.is_authenticated:
        raise PermissionDenied("This page is the GM’s. Sign in first.")
    return Table.objects.filter(gm=request.user.pk)


def own_table(request: HttpRequest, table_id: int) -> Table:
    return get_object_or_404(_own_tables(request), pk=table_id)


def gm_at(request: HttpRequest, table_id: int) -> Gm:
    if not _own_tables(request).filter(pk=table_id).exists():
        raise Http404
    return Gm(table_id)


def player_at(request: HttpRequest, table_id: int) -> Player:
    device = device_of(request)
    if not device or not Seat.objects.filter(table=table_id, device=device).exists():
        raise PermissionDenied(NO_SEAT)
    return Player(table_id, device)


def tv_from_seat(request: HttpRequest, table_id: int) -> TvFromSeat:
    return TvFromSeat(table_id, player_at(request, table_id).device, origin_of(request))


def pass_for(viewer: Tv | Guest) -> str:
    """Proof that a code was given, for a stream's address: unlike the code, it cannot be guessed."""
    return signing.Signer(salt="pass").sign_object([viewer.role, viewer.table_id, viewer.code])


def holder_of(request: HttpRequest, ticket: str) -> Tv | Guest | None:
    try:
        role, table_id, code = signing.Signer(salt="pass").unsign_object(ticket)
    except signing.BadSignature:
        return None
    if role == Tv.role:
        return Tv(table_id, code, origin_of(request))
    address = request.META.get("REMOTE_ADDR", "")
    return Guest(table_id, code, device_of(request), address, through_tunnel="NECK_TUNNEL" in request.META)


def readable_tables(request: HttpRequest) -> QuerySet[Table]:
    """Those whose history this browser may read: a GM's own, and any where it has a seat."""
    mine = Q(gm=request.user.pk) if request.user.is_authenticated else Q(pk__in=[])
    if device := device_of(request):
        mine |= Q(pk__in=Seat.objects.filter(device=device).values("table"))
    return Table.objects.filter(mine)


def readable_chase(request: HttpRequest, chase_id: int) -> tuple[Chase, bool]:
    """A chase that has started, and whether it is read as its GM."""
    started = Chase.objects.select_related("table").kept().filter(started__isnull=False)
    chase = started.filter(pk=chase_id).first()
    if chase and chase.table.gm_id == request.user.pk:
        return chase, True
    if chase and readable_tables(request).filter(pk=chase.table_id).exists():
        return chase, False
    raise Http404


def own_chase(request: HttpRequest, table_id: int, chase_id: int) -> Chase:
    return get_object_or_404(own_table(request, table_id).chases, pk=chase_id)
