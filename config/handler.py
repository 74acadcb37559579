"""Django's ASGI handler, on threads that are kept warm.

Left alone, it gives each request a new thread, and so a new database connection, and keeps that thread
for as long as a stream lasts.
"""

from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connections

_MOST_IDLE = 4
_idle: list[ThreadPoolExecutor] = []


@asynccontextmanager
async def _warm_thread() -> AsyncIterator[None]:
    thread = _idle.pop() if _idle else ThreadPoolExecutor(1, thread_name_prefix="request")
    async with ThreadSensitiveContext(executor=thread):
        yield
    if len(_idle) < _MOST_IDLE:
        _idle.append(thread)
    else:
        thread.submit(connections.close_all)
        thread.shutdown(wait=False)


def _is_stream(path: str) -> bool:
    return path.startswith("/stream/") or (path.startswith(("/gm/", "/play/")) and path.endswith("/stream/"))


class WarmHandler(ASGIHandler):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with nullcontext() if _is_stream(scope["path"]) else _warm_thread():
            await self.handle(scope, receive, send)

    async def run_get_response(self, request: Any) -> Any:
        if not _is_stream(request.path):
            return await super().run_get_response(request)
        # A stream has a thread only until it is let in.
        async with _warm_thread():
            try:
                return await super().run_get_response(request)
            finally:
                await sync_to_async(close_old_connections)()
