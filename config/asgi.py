"""The ASGI application: Django, with a limit on what a request carries, and streams that end on Ctrl-C."""

import gc
import os
import signal
import sys
import threading
from types import FrameType
from typing import Any

import django
from uvicorn.server import HANDLED_SIGNALS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from django.conf import settings  # noqa: E402
from django.template.loader import render_to_string  # noqa: E402
from django.urls import Resolver404, resolve  # noqa: E402

from chases.access.viewers import DEVICE_COOKIE  # noqa: E402
from chases.live.hub import hub  # noqa: E402
from chases.services.archive import MAX_ARCHIVE_BYTES  # noqa: E402
from chases.services.bringing import MAX_PHONE_BYTES  # noqa: E402
from config.django_hooks import WarmHandler  # noqa: E402
from config.tunnel import came_through_tunnel  # noqa: E402
from vehicles.importers import MAX_BYTES  # noqa: E402
from vehicles.pictures import MAX_UPLOAD_BYTES  # noqa: E402

django_application = WarmHandler()
_MEGABYTE = 1024 * 1024
_UPLOADS = {
    "import": MAX_BYTES,
    "import-confirm": MAX_BYTES,
    "import-everything": MAX_ARCHIVE_BYTES,
    "garage-picture": MAX_UPLOAD_BYTES,
}


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        await receive()
        _end_streams_on_signals()
        _keep_pauses_short()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})
    elif refusal := _too_large(scope):
        page = render_to_string("layout/problem.html", {"title": "Too heavy", "message": refusal})
        await send(
            {"type": "http.response.start", "status": 413, "headers": [(b"content-type", b"text/html")]}
        )
        await send({"type": "http.response.body", "body": page.encode()})
    else:
        await django_application(scope, receive, send)


def _keep_pauses_short() -> None:
    gc.freeze()  # what has been loaded stays for good, so no collection need pause a roll to walk it
    gc.set_threshold(700, 2, 1_000)  # young garbage in small helpings, and a full collection seldom
    gc.enable()
    sys.setswitchinterval(0.001)  # or the event loop and a writer keep each other waiting 5 ms at a time


def _too_large(scope: dict[str, Any]) -> str | None:
    """Django would first spool the whole body to disk, however long."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    if "transfer-encoding" in headers:
        return "A request has to say how long it is."
    length = int(headers.get("content-length", 0))
    limit = _upload_limit(scope["path"], headers) if length > _MEGABYTE else 0
    if length > limit + _MEGABYTE:
        return f"That is over {max(limit // _MEGABYTE, 1)} MB, the most that this page takes. Nothing was changed."
    return None


def _upload_limit(path: str, headers: dict[str, str]) -> int:
    cookies = headers.get("cookie", "")
    try:
        page = resolve(path).view_name
    except Resolver404:
        return 0
    if DEVICE_COOKIE in cookies and page in ("bring-character", "bring-again"):
        return MAX_PHONE_BYTES
    signed_in = settings.SESSION_COOKIE_NAME in cookies and not came_through_tunnel(headers)
    return _UPLOADS.get(page, 0) if signed_in else 0


def _end_streams_on_signals() -> None:
    """Uvicorn waits for open responses before it stops, and a stream would never end by itself."""
    if threading.current_thread() is not threading.main_thread():
        return
    for number in HANDLED_SIGNALS:
        servers_own = signal.getsignal(number)

        def stop(received: int, frame: FrameType | None, then: Any = servers_own) -> None:
            hub.close()
            then(received, frame)

        signal.signal(number, stop)
