import asyncio
import socket
from functools import partial
from types import SimpleNamespace

import discord
import pytest

from bot.background import Background
from bot.discord_ui.kit.backlog import MOST_REQUESTS, Backlog, is_behind
from bot.discord_ui.kit.redrawer import MOST_THAT_MAY_WAIT, Redrawer, RedrawQueue


def redrawers(jobs, background, backlog=None):
    queue = RedrawQueue(background, backlog or Backlog(lambda: 0))
    made = [(Redrawer(background, queue, "draw a message"), job) for job in jobs]
    return [
        SimpleNamespace(request=partial(redrawer.request, job), abandon=redrawer.abandon)
        for redrawer, job in made
    ]


async def test_a_click_does_not_wait_for_a_rush_of_redraws():
    background, drawn = Background(), []

    async def draw():
        drawn.append(True)

    for redrawer in redrawers([draw] * 100, background):
        redrawer.request()
    ours, discords = socket.socketpair()
    with ours, discords:
        ours.setblocking(False)
        loop = asyncio.get_running_loop()
        for awaited in (b"the click", b"its commit", b"a connection", b"Discord's answer"):
            loop.call_soon(discords.send, awaited)
            assert await loop.sock_recv(ours, 100) == awaited
    assert len(drawn) == 1
    await background.close()
    assert len(drawn) == 100


async def test_a_redraw_that_waits_for_discord_holds_up_no_other():
    background, all_have_begun = Background(), asyncio.Barrier(11)
    for redrawer in redrawers([all_have_begun.wait] * 10, background):
        redrawer.request()
    await asyncio.wait_for(all_have_begun.wait(), timeout=30)
    assert not all_have_begun.n_waiting
    await background.close()


def named_redrawers(names, background, backlog=None):
    drawn = []

    def drawing(name):
        async def draw():
            drawn.append(name)

        return draw

    return drawn, redrawers(map(drawing, names), background, backlog)


async def test_a_waiting_redraw_takes_in_later_changes_and_can_be_abandoned():
    background = Background()
    drawn, (first, changed, abandoned) = named_redrawers(
        ["first", "changed", "abandoned"], background
    )
    for redrawer in (first, changed, abandoned):
        redrawer.request()
    await asyncio.sleep(0)
    changed.request()
    abandoned.abandon()
    await background.close()
    assert drawn == ["first", "changed"]


async def test_a_redraw_that_may_wait_goes_last_until_it_may_not():
    background = Background()
    drawn, (idle, asked, table) = named_redrawers(["idle", "asked", "table"], background)
    idle.request(may_wait=True)
    asked.request(may_wait=True)
    table.request()
    asked.request()
    await background.close()
    assert drawn == ["table", "asked", "idle"]


async def test_a_change_during_a_redraw_is_drawn_after_it():
    background, steps, answered = Background(), [], asyncio.Event()

    async def draw():
        steps.append("begin")
        if len(steps) == 1:
            redrawer.request()
            behind_it.request()
        await answered.wait()
        steps.append("end")

    async def answer():
        answered.set()

    redrawer, behind_it = redrawers([draw, answer], background)
    redrawer.request()
    await background.close()
    assert steps == ["begin", "end", "begin", "end"]


def test_the_process_is_behind_from_a_wait_of_two_seconds_until_it_is_half_a_second():
    states = [False]
    for seconds in (0.1, 1.9, 2.1, 1, 0.6, 0.4, 1):
        states.append(is_behind(seconds, was_behind=states[-1]))
    assert states[1:] == [False, False, True, True, True, False, False]


async def test_no_redraw_begins_while_too_many_requests_are_unanswered():
    background, under_way = Background(), MOST_REQUESTS
    backlog = Backlog(lambda: under_way)
    drawn, (table, abandoned) = named_redrawers(["table", "abandoned"], background, backlog)
    table.request()
    abandoned.request()
    for _ in range(100):
        await asyncio.sleep(0)
    assert drawn == []
    assert backlog.seconds_waited > 0
    abandoned.abandon()
    under_way -= 1
    await background.close()
    assert (drawn, backlog.seconds_waited) == (["table"], 0)


async def test_too_many_redraws_that_may_wait_go_first_but_only_when_there_is_room():
    background, under_way = Background(), MOST_REQUESTS
    idle = range(MOST_THAT_MAY_WAIT + 2)
    backlog = Backlog(lambda: under_way)
    drawn, (table, *waiting) = named_redrawers(["table", *idle], background, backlog)
    table.request()
    for redrawer in waiting:
        redrawer.request(may_wait=True)
    for _ in range(100):
        await asyncio.sleep(0)
    assert drawn == []
    under_way -= 1
    await background.close(grace=60)
    assert drawn == [0, 1, "table", *idle[2:]]


@pytest.mark.parametrize("may_wait", [True, False])
async def test_a_retry_is_as_urgent_as_the_redraw_that_failed(may_wait):
    background, under_way, failed = Background(), 0, asyncio.Event()
    backlog = Backlog(lambda: under_way)

    async def draw():
        nonlocal under_way
        under_way = MOST_REQUESTS  # this keeps the retry in the queue
        failed.set()
        raise discord.RateLimited(0)

    (redrawer,) = redrawers([draw], background, backlog)
    redrawer.request(may_wait=may_wait)
    await failed.wait()
    failed.clear()
    for _ in range(100):
        await asyncio.sleep(0)
    assert (backlog.seconds_waited == 0) == may_wait
    under_way = 0
    await failed.wait()
    await background.close(grace=0)
