"""The Jinja environment: what every template may call."""

from functools import lru_cache
from typing import Any

from django.conf import settings
from django.template.defaultfilters import capfirst, pluralize
from django.urls import reverse
from jinja2 import Environment, StrictUndefined


@lru_cache(maxsize=4096)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def static(path: str) -> str:
    # The release in the address lets browsers keep a file for good.
    return f"{settings.STATIC_URL}{path}?v={settings.RELEASE}"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def environment(**options: Any) -> Environment:
    env = Environment(**{**options, "undefined": StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    env.globals.update(url=url, static=static, release=settings.RELEASE, hosted=settings.HOSTED)
    env.filters.update(signed=signed, capfirst=capfirst, pluralize=pluralize)
    return env
