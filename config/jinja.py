"""The Jinja environment: what every template may call."""

import secrets
from datetime import datetime
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.template.defaultfilters import capfirst, date, pluralize
from django.urls import reverse
from django.utils.timezone import localtime
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup


@lru_cache(maxsize=4096)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def static(path: str) -> str:
    # The release in the address lets browsers keep a file for good.
    return f"{settings.STATIC_URL}{path}?v={settings.RELEASE}"


def with_query(request: HttpRequest, **changes: object) -> str:
    return "?" + urlencode(request.GET.dict() | changes)


def once() -> Markup:
    """A key that makes this rendering of a form count once, however often it is sent."""
    return Markup('<input type="hidden" name="once" value="{}">').format(secrets.token_hex(12))


def day(moment: datetime) -> str:
    return date(localtime(moment), "D j M Y")


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def environment(**options: Any) -> Environment:
    env = Environment(**{**options, "undefined": StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    env.globals.update(
        url=url,
        once=once,
        with_query=with_query,
        static=static,
        release=settings.RELEASE,
        hosted=settings.HOSTED,
    )
    env.filters.update(signed=signed, capfirst=capfirst, pluralize=pluralize, day=day)
    return env
