import asyncio
from functools import partial
from types import SimpleNamespace

from bot.background import Background
from bot.discord_ui.table.publisher.redraw_queue import TURNS_APART, RedrawQueue
from bot.discord_ui.table.publisher.redrawer import Redrawer


def redrawers(jobs, background):
    queue = RedrawQueue(background)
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
    for _step_of_an_answer in range(10):
        await asyncio.sleep(0)
    assert len(drawn) == 1
    await background.close()
    assert len(drawn) == 100


async def test_a_redraw_that_waits_for_discord_holds_up_no_other():
    background, discord_answers, begun = Background(), asyncio.Event(), []

    async def draw():
        begun.append(True)
        await discord_answers.wait()

    for redrawer in redrawers([draw] * 10, background):
        redrawer.request()
    for _turn_of_the_loop in range(10 * TURNS_APART):
        await asyncio.sleep(0)
    assert len(begun) == 10
    discord_answers.set()
    await background.close()


def named_redrawers(names, background):
    drawn = []

    def drawing(name):
        async def draw():
            drawn.append(name)

        return draw

    return drawn, redrawers(map(drawing, names), background)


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
    background, steps = Background(), []

    async def draw():
        steps.append("begin")
        if len(steps) == 1:
            redrawer.request()
        for _turn_of_the_loop in range(10):
            await asyncio.sleep(0)
        steps.append("end")

    [redrawer] = redrawers([draw], background)
    redrawer.request()
    await background.close()
    assert steps == ["begin", "end", "begin", "end"]
