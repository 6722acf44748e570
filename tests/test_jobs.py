"""The job runner, on a clock that the test moves."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.backoff import Backoff
from bot.jobs import AT_ONCE, LONGEST_REST, JobRunner
from bot.storage.errors import StorageError

START = datetime(2026, 1, 1, tzinfo=UTC)
DAY = LONGEST_REST.total_seconds()


class Clock:
    """Stands in for the event loop's clock too, so timers fire as soon as it is moved on."""

    def __init__(self):
        self.seconds = 0

    def now(self):
        return START + timedelta(seconds=self.seconds)

    async def wait(self, seconds=0, step=1):
        for passed in (0, *[step] * int(seconds // step)):
            self.seconds += passed
            for _ in range(10):
                await asyncio.sleep(0)


@pytest.fixture
async def clock():
    clock = Clock()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "time", lambda: clock.seconds)
        yield clock


@pytest.fixture
def runner(clock):
    return JobRunner(clock.now)


def scripted(clock, *outcomes):
    """Work that returns or raises each outcome in turn, and the list of times at which it ran."""
    times, left = [], list(outcomes)

    async def work():
        times.append(clock.seconds)
        outcome = left.pop(0) if left else None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    return work, times


async def test_a_job_runs_at_the_start_and_then_whenever_it_says(runner, clock):
    work, times = scripted(clock, START + timedelta(seconds=5), AT_ONCE)
    runner.add("a job", work)
    await clock.wait(2)
    async with runner.running():
        await clock.wait(10)
    assert times == [2, 5, 5]


async def test_a_job_rests_for_a_day_at_most_unless_it_was_to_run_once(runner, clock):
    idle, idle_times = scripted(clock)
    distant, distant_times = scripted(clock, START + timedelta(days=90))
    once, once_times = scripted(clock, StorageError("down"))
    async with runner.running():
        runner.add("idle", idle)
        runner.add("distant", distant)
        runner.add("once", once, once=True)
        await clock.wait(6)
        await clock.wait(2 * (DAY - 6), step=DAY - 6)
    assert (idle_times, distant_times, once_times) == ([0, DAY], [0, DAY], [0, 6])


async def test_a_wake_replaces_the_timer(runner, clock):
    work, times = scripted(clock, START + timedelta(seconds=5))
    async with runner.running():
        job = runner.add("a job", work)
        await clock.wait(2)
        job.wake()
        await clock.wait(10)
    assert times == [0, 2]


async def test_wakes_during_a_run_bring_one_more_run_after_it(runner, clock):
    steps = []

    async def work():
        steps.append("began")
        await asyncio.sleep(3)
        steps.append("ended")

    async with runner.running():
        job = runner.add("a job", work, once=True)
        await clock.wait(1)
        job.wake()
        job.wake()
        await clock.wait(20)
    assert steps == ["began", "ended", "began", "ended"]


async def test_failures_are_retried_ever_later_until_one_run_succeeds(runner, clock):
    down = StorageError("down")
    work, times = scripted(clock, down, KeyError(), down, AT_ONCE, down)
    async with runner.running():
        runner.add("a job", work)
        await clock.wait(100)
    assert times == [0, 6, 18, 42, 42, 48]


async def test_a_failed_step_is_retried_and_holds_up_no_other(runner, clock, caplog):
    hand = "three of hearts"
    broken, broken_times = scripted(clock, ValueError(hand), StorageError("down"))
    sound, sound_times = scripted(clock, AT_ONCE)

    def work():
        return job.attempt_each([("server 1", broken()), ("server 2", sound())])

    job = runner.add("a recount", work)
    async with runner.running():
        await clock.wait(20)
    assert broken_times == sound_times == [0, 0, 12]
    assert [record.levelname for record in caplog.records] == ["ERROR", "WARNING"]
    assert "a recount (server 1)" in caplog.text
    assert hand not in caplog.text


async def test_stopping_lets_a_run_finish_and_starts_no_other(runner, clock):
    steps = []

    async def endless():
        await asyncio.sleep(0)
        steps.append("ended")
        return AT_ONCE

    async with runner.running():
        job = runner.add("endless", endless)
    job.wake()
    await clock.wait(2 * DAY, step=DAY)
    assert steps == ["ended"]


def test_the_back_off_doubles_up_to_a_minute():
    backoff = Backoff()
    assert [backoff.failed() for _ in range(6)] == [6, 12, 24, 48, 60, 60]
