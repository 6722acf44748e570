"""Tournaments over real HTTP, with Discord's rate limits and a process that can be killed."""

import asyncio

import pytest

from tests.support.locked_threads import set_thread
from tests.support.loopback import rate_limited, until
from tests.support.loopback_limits import RateLimits
from tests.support.loopback_process import in_this_process, launched
from tests.support.loopback_tournaments import Field

pytestmark = pytest.mark.usefixtures("migrated")


def is_new_thread(request):
    return (request.method, request.parts[-1]) == ("POST", "threads")


@pytest.mark.slow
async def test_forty_tables_open_within_discords_limits(loopback, settings):
    async with in_this_process(loopback, settings):
        field = await Field(loopback, 120).signed_up("kinotake")
        await until(lambda: "120 players" in field.says)
        loopback.limits = RateLimits(loopback.backend)
        await field.press(field.organiser, "start")
        await until(lambda: "Still playing: 40 of 40" in field.says, 60)
        await until(lambda: all(map(field.lobbies_in, field.threads)))
    assert sorted(field.called()) == sorted(user.id for user in field.users)
    assert (len(field.threads), dict(loopback.counts)) == (40, {})


async def test_a_long_limit_on_threads_is_waited_out_with_no_more_requests(loopback, settings):
    async with in_this_process(loopback, settings):
        field = await Field(loopback, 9).signed_up("kinotake")
        refusals = [rate_limited(1.5, scope="shared")]
        loopback.interfere = lambda r: refusals.pop() if refusals and is_new_thread(r) else None
        await field.press(field.organiser, "start")
        await until(lambda: "Still playing: 3 of 3" in field.says)
    refused, *made = filter(is_new_thread, loopback.requests)
    assert (len(made), made[0].at - refused.at >= 1.5) == (3, True)


async def test_a_table_whose_thread_was_locked_while_the_bot_was_down_moves(loopback, settings):
    async with in_this_process(loopback, settings):
        field = await Field(loopback, 4).signed_up("toyon")
        await field.press(field.organiser, "start")
        await until(lambda: field.called() and field.lobbies_in(field.threads[0]))
    set_thread(loopback.backend, field.threads[0], locked=True)
    async with in_this_process(loopback, settings):
        await until(lambda: len(field.called()) == 8 and field.lobbies_in(field.threads[1]))
    assert len(field.threads) == 2


@pytest.mark.slow
async def test_a_kill_as_a_thread_is_made_leaves_one_thread_and_one_call_a_table(
    loopback, tmp_path, database_url
):
    made = asyncio.Event()

    async def make_but_never_answer(request):
        if is_new_thread(request) and len(field.threads) == 1:
            loopback.serve(request)
            made.set()
            await asyncio.Event().wait()

    async with launched(loopback, tmp_path, database_url=database_url) as bot:
        await bot.connected()
        field = await Field(loopback, 9).signed_up("kinotake")
        loopback.interfere = make_but_never_answer
        await field.press(field.organiser, "start")
        await asyncio.wait_for(made.wait(), 30)
    async with launched(loopback, tmp_path, database_url=database_url) as bot:
        await until(lambda: "Still playing: 3 of 3" in field.says, 60)
        await until(lambda: all(map(field.lobbies_in, field.threads)))
    assert [len(field.lobbies_in(thread)) for thread in field.threads] == [1, 1, 1]
    assert sorted(field.called()) == sorted(user.id for user in field.users)
