"""The hooks that we override and Django does not document. A failure here means that Django changed one."""

import asyncio
import contextvars
import gc
import gzip
import inspect
import threading
import weakref

import pytest
from django.core.handlers.asgi import ASGIHandler
from django.core.management.commands import runserver
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import URLResolver, path

from chases.live.stream import is_stream_view, stream_view
from config import urls
from config.django_hooks import CompressionMiddleware, WarmHandler, _warm_thread

threads = []
ended_requests = weakref.WeakSet()


def page(request):
    threads.append(threading.current_thread())
    return HttpResponse("page")


@stream_view
def feed(request):
    async def events():
        yield "hello"
        await asyncio.Event().wait()

    threads.append(threading.current_thread())
    return StreamingHttpResponse(events(), content_type="text/event-stream")


@stream_view
def short_feed(request):
    ended_requests.add(request)
    return HttpResponse("bye", content_type="text/event-stream")


urlpatterns = [path("page/", page), path("any-address/", feed), path("short/", short_feed)]


async def open_request(handler, address):
    """Returns the request's task, once the first of its body has been sent."""
    incoming, sent = asyncio.Queue(), asyncio.Queue()
    incoming.put_nowait({"type": "http.request"})
    scope = {"type": "http", "method": "GET", "path": address, "headers": [(b"host", b"testserver")]}
    task = asyncio.create_task(handler(scope, incoming.get, sent.put))
    assert (await sent.get())["status"] == 200
    await sent.get()
    return task


@pytest.mark.urls(__name__)
@pytest.mark.django_db(transaction=True)
def test_pages_and_open_streams_share_one_warm_thread(settings):
    settings.MIDDLEWARE = []
    threads.clear()

    async def visit():
        handler = WarmHandler()
        await (await open_request(handler, "/page/"))
        streams = [await open_request(handler, "/any-address/") for _ in range(3)]
        await (await open_request(handler, "/page/"))
        assert not any(stream.done() for stream in streams)

    asyncio.run(asyncio.wait_for(visit(), 30))
    assert threads == [threads[0]] * 5
    assert threads[0].name.startswith("request")


def test_djangos_own_call_does_nothing_that_ours_leaves_out():
    names = set(ASGIHandler.__call__.__code__.co_names)
    assert names == {"ValueError", "ThreadSensitiveContext", "handle"}


def views(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from views(pattern.url_patterns)
        else:
            yield pattern.callback


def test_every_view_that_streams_is_marked():
    streaming = {view for view in views(urls.urlpatterns) if "stream.respond" in inspect.getsource(view)}
    assert streaming
    assert streaming == set(filter(is_stream_view, views(urls.urlpatterns)))


def compressed(rf, response):
    async def get_response(request):
        return response

    return asyncio.run(CompressionMiddleware(get_response)(rf.get("/", HTTP_ACCEPT_ENCODING="gzip")))


def test_gzip_takes_pages_and_leaves_event_streams_alone(rf):
    text = b"data: words\n\n" * 100
    assert gzip.decompress(compressed(rf, HttpResponse(text)).content) == text
    assert compressed(rf, HttpResponse(text, content_type="text/event-stream")).content == text


def test_runserver_still_calls_inner_run_with_its_address_set():
    addresses = []

    class Command(runserver.Command):
        def inner_run(self, *args, **options):
            addresses.append((self.addr, self.port))

    Command().handle(addrport="127.0.0.1:8123", use_ipv6=False, use_reloader=False)
    assert addresses == [("127.0.0.1", "8123")]


@pytest.mark.urls(__name__)
@pytest.mark.django_db(transaction=True)
def test_a_stream_ends_cleanly_in_a_context_that_the_last_request_left_behind(settings):
    settings.MIDDLEWARE = []

    async def stream_to_its_end():
        async with _warm_thread():
            left_behind = contextvars.copy_context()
        incoming, sent = asyncio.Queue(), asyncio.Queue()
        incoming.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": "GET", "path": "/short/", "headers": []}
        await asyncio.create_task(WarmHandler()(scope, incoming.get, sent.put), context=left_behind)
        return (await sent.get())["status"]

    assert asyncio.run(stream_to_its_end()) == 200


@pytest.mark.urls(__name__)
@pytest.mark.django_db(transaction=True)
def test_streams_that_have_ended_do_not_pile_up(monkeypatch):
    monkeypatch.setattr("config.django_hooks._STREAMS_PER_COLLECTION", 5)

    async def stream_ten_times():
        handler = WarmHandler()
        for _ in range(10):
            await (await open_request(handler, "/short/"))

    gc.disable()  # a server's own full collections are as good as never
    try:
        asyncio.run(asyncio.wait_for(stream_ten_times(), 30))
        assert len(ended_requests) <= 5
    finally:
        gc.enable()
