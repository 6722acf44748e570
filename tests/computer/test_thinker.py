import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from bot.computer.levels import Level
from bot.computer.thinker import NoWorker, Thinker
from bot.rules.toyon.actions import Claim, Pass
from bot.rules.toyon.game import TOYON
from tests.rules.toyon.notation import draw, position

PATIENT = 120

LAST_CALL = TOYON.view(
    draw(position("7 7", "11 11", "4 4 6 6", "12 12", dates={2: "4/6"}, holding=[2])), 2
)
HARD, NORMAL = Pass(), Claim()
"""The two levels answer that last call differently, which shows who moved."""

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


@asynccontextmanager
async def closing(thinker):
    try:
        yield thinker
    finally:
        await thinker.aclose()


def think(thinker, level=Level.HARD):
    return thinker.choose("toyon", level, LAST_CALL, "seed")


async def start_thinking(thinker):
    thought = asyncio.create_task(think(thinker))
    await asyncio.sleep(0)
    return thought


@pytest.fixture
def workers():
    """The processes started since the test began."""
    before = set(multiprocessing.active_children())
    return lambda: [child for child in multiprocessing.active_children() if child not in before]


async def test_hard_searches_in_a_worker_that_starts_when_needed_and_ends_on_closing(workers):
    async with closing(Thinker(2, PATIENT)) as thinker:
        assert (await think(thinker, Level.NORMAL), workers()) == (NORMAL, [])
        assert (await think(thinker), len(workers())) == (HARD, 1)
    assert (await think(thinker), workers()) == (NORMAL, [])


async def test_closing_ends_no_process_but_its_own(workers):
    async with closing(Thinker(1, PATIENT)) as other:
        await think(other)
        others = workers()
        async with closing(Thinker(1, PATIENT)) as thinker:
            await think(thinker)
        assert (len(others), workers()) == (1, others)


async def test_with_no_workers_normal_moves(workers):
    assert (await think(Thinker(0)), workers()) == (NORMAL, [])


async def test_when_the_pool_is_busy_normal_moves_without_waiting(workers):
    async with closing(Thinker(1, PATIENT)) as thinker:
        first = await start_thinking(thinker)
        assert (await think(thinker), first.done()) == (NORMAL, False)
        assert (await first, len(workers())) == (HARD, 1)


async def test_when_a_worker_dies_normal_moves_and_the_next_search_gets_a_new_one(workers):
    async with closing(Thinker(1, PATIENT)) as thinker:
        thought = await start_thinking(thinker)
        workers()[0].kill()
        assert await thought == NORMAL
        assert await think(thinker) == HARD


async def test_a_search_waits_for_one_spare_job_and_goes_before_the_rest(workers):
    ended = []

    async def noted(name, work):
        ended.append((name, await work))

    async with closing(Thinker(1, PATIENT)) as thinker:
        jobs = [asyncio.create_task(noted("job", thinker.in_spare_time(abs, n))) for n in (1, 2, 3)]
        await asyncio.sleep(0)
        await asyncio.gather(noted("search", think(thinker)), *jobs)
        assert len(workers()) == 1
    assert ended == [("job", 1), ("search", HARD), ("job", 2), ("job", 3)]


async def test_a_spare_job_fails_with_its_worker_and_the_next_gets_a_new_one():
    async with closing(Thinker(1, PATIENT)) as thinker:
        with pytest.raises(NoWorker):
            await thinker.in_spare_time(os._exit, 1)
        assert await thinker.in_spare_time(abs, -1) == 1
    with pytest.raises(NoWorker):
        await thinker.in_spare_time(abs, -1)


async def test_a_worker_that_hangs_in_a_spare_job_is_replaced(workers):
    async with closing(Thinker(1, PATIENT, hung_after=0.05)) as thinker:
        with pytest.raises(NoWorker):
            await thinker.in_spare_time(time.sleep, PATIENT)
        assert workers() == []
        assert await think(thinker) == HARD


async def test_closing_during_a_search_still_gives_its_table_a_move():
    thinker = Thinker(1, PATIENT)
    thought = await start_thinking(thinker)
    await thinker.aclose()
    assert await thought in (HARD, NORMAL)


@posix_only
async def test_when_a_search_overruns_normal_moves_and_closing_does_not_wait_for_it(workers):
    async with closing(Thinker(1, patience=0.05)) as thinker:
        thought = await start_thinking(thinker)
        os.kill(workers()[0].pid, signal.SIGSTOP)
        assert await thought == NORMAL
    assert workers() == []


@posix_only
def test_workers_do_not_outlive_a_bot_that_is_killed():
    script = (
        "from bot.computer.workers import WorkerPool; import os, sys\n"
        "pool = WorkerPool(1); print(pool.submit(os.getpid).result(), flush=True); sys.stdin.read()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as bot:
        assert int(bot.stdout.readline()) != bot.pid
        bot.kill()
        # The worker shares the bot's output, which therefore ends only when both have gone.
        assert bot.communicate(timeout=PATIENT)[0] == b""
