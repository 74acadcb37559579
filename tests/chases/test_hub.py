"""The order in which a table's streams hear of a step."""

import asyncio
from types import SimpleNamespace
from unittest.mock import patch

from chases.live.hub import Channel, Hub, Listener


def version(number):
    return SimpleNamespace(table=SimpleNamespace(version=number))


def table_of(*roles):
    return Channel(version(0), [Listener(role, crowds=(), render=lambda snapshot: None) for role in roles])


def rung(channel):
    """The places of those who have been rung since this was last asked."""
    places = [place for place, listener in enumerate(channel.listeners) if listener.bell.is_set()]
    for listener in channel.listeners:
        listener.bell.clear()
    return places


def test_the_tv_hears_first_and_the_others_one_at_a_time_even_through_a_heartbeat():
    async def step():
        channel = table_of("player", "tv", "player", "gm")
        channel.offer(version(1))
        channel.beat()
        order = []
        while len(order) < 4:
            order.append(rung(channel))
            await asyncio.sleep(0)
        return order

    assert asyncio.run(step()) == [[1], [0], [2], [3]]


def test_with_no_screen_open_the_last_write_serves_only_its_own_table_and_version():
    hub, written = Hub(), SimpleNamespace(table=SimpleNamespace(pk=1, version=7))
    hub.wake(1, 7, written)
    assert hub.known(1, 7) is written
    assert hub.known(1, 8) is None
    assert hub.known(2, 7) is None
    hub.wake(1, 8)
    assert hub.latest(1) is None


def test_quick_steps_leave_no_screen_out():
    async def steps():
        channel, heard = table_of("tv", *["player"] * 6), set()
        for number in range(1, 8):
            channel.offer(version(number))
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            heard.update(rung(channel))
        return heard

    assert asyncio.run(steps()) == set(range(7))


def test_with_a_head_start_the_others_hear_only_after_it():
    async def step():
        channel = table_of("player", "tv", "tv")
        channel.head_start = 0.001
        loop = asyncio.get_running_loop()
        with patch.object(loop, "call_later") as call_later:
            channel.offer(version(1))
            for _ in range(5):
                await asyncio.sleep(0)
        assert rung(channel) == [1, 2]
        seconds, go_on = call_later.call_args.args
        assert seconds == channel.head_start
        go_on()
        assert rung(channel) == [0]

    asyncio.run(step())
