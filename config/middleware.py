import ipaddress
import logging
import socket
from collections.abc import Callable

from django.conf import settings
from django.db import DatabaseError, IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port, validate_host
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from chases.access.throttle import ThrottledError
from chases.views.problems import problem
from config.tunnel import came_through_tunnel
from rules import Refusal

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
logger = logging.getLogger(__name__)


def is_our_name(host: str) -> bool:
    """An IP literal, localhost, this machine's name or a configured one. Any other may be DNS rebinding."""
    name, _ = split_domain_port(host)
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        return validate_host(name, ["localhost", machine, short, f"{short}.local", *settings.HOST_NAMES])
    return True


class GuardMiddleware:
    """Checks the host name on the way in, and says on the way out what a browser may run and keep."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase
        if settings.HOSTED or came_through_tunnel(request.headers) or is_our_name(request.get_host()):
            response = self.get_response(request)
        else:
            advice = "Use the laptop’s IP address, or start it with this name in NECK_HOSTS or --public-url."
            response = problem(request, 400, f"The app does not answer to that host name. {advice}")
        response.setdefault("Content-Security-Policy", POLICY)
        # Or Back would show the GM's pages after a sign-out.
        if settings.SESSION_COOKIE_NAME in request.COOKIES and "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response


class ProblemMiddleware(MiddlewareMixin):
    """Turns what a view could not do into a sentence. Its transaction has been rolled back by then."""

    # Being sync only, and last, it has Django run the middleware before it in one trip to a thread, not in ten.
    async_capable = False

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal | ThrottledError):
            return problem(request, 409 if isinstance(exception, Refusal) else 429, str(exception))
        if isinstance(exception, IntegrityError):
            return problem(request, 409, "That was sent twice at once, and counts only once.")
        if isinstance(exception, DatabaseError):
            logger.error("The database failed: %s", exception)
            cause = (
                "is not answering."
                if settings.HOSTED
                else f"says “{exception}”: is the disk full or read-only?"
            )
            return problem(
                request, 503, f"That was not saved, and the game is as it was. The database {cause}"
            )
        return None
