import asyncio

from bot.background import Background, Timer


async def test_closing_finishes_what_running_jobs_start_but_fires_no_timer():
    background, done = Background(), []

    async def note():
        done.append("noted")

    async def post():
        await asyncio.sleep(0)
        background.start(note)
        background.later(0, note)

    background.start(post)
    await background.close()
    background.start(note)
    await asyncio.sleep(0)
    assert done == ["noted"]


async def test_closing_cancels_a_job_that_will_not_end():
    background, never = Background(), asyncio.get_running_loop().create_future()

    async def stuck():
        await never

    background.start(stuck)
    await background.close(grace=0.001)
    assert never.cancelled()


async def test_a_failure_is_logged_with_its_place_and_cause_but_not_its_text(caplog):
    background, hand = Background(), "three of hearts"

    async def trip():
        raise ValueError(hand) from KeyError(hand)

    background.start(trip)
    await background.close()
    assert all(word in caplog.text for word in ("KeyError", "ValueError", "in trip"))
    assert hand not in caplog.text


async def test_a_timer_keeps_only_the_job_that_was_set_last():
    background, done = Background(), asyncio.Queue()
    timer, cancelled = Timer(background), Timer(background)
    cancelled.set(0, lambda: done.put("cancelled"))
    cancelled.cancel()
    timer.set(0, lambda: done.put("replaced"))
    timer.set(0, lambda: done.put("last"))
    assert await done.get() == "last"
    await background.close()
    assert done.empty()
