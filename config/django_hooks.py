"""Overrides of hooks that Django does not document.

tests/config/test_django_hooks.py fails if Django changes one. The only other is runserver's `inner_run`,
which has to be in its command's file.
"""

import asyncio
import gc
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import Context
from functools import lru_cache
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connections
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.urls import Resolver404, resolve

from chases.live.stream import is_stream_view

_WORTH_A_THREAD = 30_000  # bytes to compress
_MOST_IDLE = 12
_STREAMS_PER_COLLECTION = 200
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


@lru_cache(maxsize=256)
def _is_stream(path: str) -> bool:
    try:
        return is_stream_view(resolve(path).func)
    except Resolver404:
        return False


class WarmHandler(ASGIHandler):
    """Django's ASGI handler, on threads that are kept warm.

    Left alone, it gives each request a new thread, and so a new database connection, and keeps that thread
    for as long as a stream lasts.
    """

    streams_ended = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        scope = {**scope, "is_stream": _is_stream(scope["path"])}
        if scope["is_stream"]:
            # asyncio can hand a request the context of the last on its connection, whose thread has gone.
            await asyncio.create_task(self.handle(scope, receive, send), context=Context())
            self._clear_up_after_stream()
        else:
            async with _warm_thread():
                await self.handle(scope, receive, send)

    def _clear_up_after_stream(self) -> None:
        """Each leaves some 30 kB in reference cycles. Only a full collection frees them, and we make those rare."""
        self.streams_ended += 1
        if self.streams_ended % _STREAMS_PER_COLLECTION == 0:
            gc.collect()

    async def run_get_response(self, request: Any) -> Any:
        if not request.scope["is_stream"]:
            return await super().run_get_response(request)
        # A stream has a thread only until it is let in.
        async with _warm_thread():
            try:
                return await super().run_get_response(request)
            finally:
                await sync_to_async(close_old_connections)()


class CompressionMiddleware(GZipMiddleware):
    """Django's gzip, without a trip to a thread for every small reply."""

    sync_capable = False

    async def __acall__(self, request: HttpRequest) -> Any:
        response: Any = await self.get_response(request)  # type: ignore[misc]
        # Gzip would hold a stream's events back, and gains nothing on fonts.
        if response.status_code != 200 or response.get("Content-Type", "").startswith(
            ("text/event-stream", "font/")
        ):
            return response
        if response.streaming:
            # Django would compress each chunk of a static file apart, and browsers read only the first.
            file, response = response, HttpResponse(headers=response.headers)
            response.content = b"".join([chunk async for chunk in file])
        if len(response.content) < _WORTH_A_THREAD:
            return self.process_response(request, response)
        return await sync_to_async(self.process_response)(request, response)
