"""The fixtures reach into SimCord and aiosqlite, and these tests fail if that stops working."""

import asyncio
import threading

import pytest

from tests.support.databases import POSTGRES, tips


async def test_a_timer_that_is_due_soon_fires_by_itself_and_a_later_one_only_when_told(server):
    fired, began = [], server.env.now()

    async def set_timers():
        for seconds in (2, 30):
            asyncio.get_running_loop().call_later(seconds, fired.append, seconds)

    await server.in_the_bot(set_timers())
    await server.env.settle()
    assert (fired, (server.env.now() - began).seconds) == ([2], 2)
    await server.wait(28)
    assert fired == [2, 30]


@pytest.mark.skipif(bool(POSTGRES), reason="only SQLite has a thread")
async def test_a_query_runs_on_the_loops_thread_and_lets_other_tasks_run(server):
    async with server.client.database.read() as session:
        connection = await (await session.connection()).get_raw_connection()
        assert await connection.driver_connection.trip(threading.get_ident) == threading.get_ident()
    other = asyncio.create_task(asyncio.sleep(0))
    assert (await tips(server.client.database), other.done()) == ([], True)
