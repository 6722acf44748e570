import asyncio

from bot.background import Background
from bot.discord_ui.table.publisher.lane import Lane, Turnstile


def lanes(jobs, background):
    turnstile = Turnstile()
    return [Lane(background, turnstile, "a message", job) for job in jobs]


async def test_a_click_does_not_wait_for_a_rush_of_redraws():
    background, drawn = Background(), []

    async def draw():
        drawn.append(True)

    for lane in lanes([draw] * 100, background):
        lane.request()
    for _step_of_an_answer in range(10):
        await asyncio.sleep(0)
    assert len(drawn) <= 10
    await background.close()
    assert len(drawn) == 100


async def test_a_redraw_that_waits_for_discord_holds_up_no_other():
    background, discord_answers, begun = Background(), asyncio.Event(), []

    async def draw():
        begun.append(True)
        await discord_answers.wait()

    for lane in lanes([draw] * 10, background):
        lane.request()
    for _turn_of_the_loop in range(100):
        await asyncio.sleep(0)
    assert len(begun) == 10
    discord_answers.set()
    await background.close()


async def test_a_waiting_redraw_takes_in_later_changes_and_can_be_abandoned():
    background, drawn = Background(), []

    def drawing(name):
        async def draw():
            drawn.append(name)

        return draw

    first, changed, abandoned = lanes(map(drawing, ("first", "changed", "abandoned")), background)
    for lane in (first, changed, abandoned):
        lane.request()
    await asyncio.sleep(0)
    changed.request()
    abandoned.abandon()
    await background.close()
    assert drawn == ["first", "changed"]
