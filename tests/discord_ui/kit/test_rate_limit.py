import asyncio

from bot.discord_ui.kit.rate_limit import GlobalRateLimit, Urgency


async def test_when_requests_run_short_moves_go_first():
    now, served = 0.0, []
    limit = GlobalRateLimit(3, lambda: now)

    async def request(urgency):
        async with limit.spending(urgency):
            served.append(urgency)

    for _ in range(3):
        await request(Urgency.MOVE)
    served.clear()
    now = 0.999
    waiting = [asyncio.create_task(request(urgency)) for urgency in reversed(Urgency)]
    await asyncio.sleep(0.01)
    assert served == []
    now = 1
    await asyncio.gather(*waiting)
    assert served == [Urgency.MOVE, Urgency.PING, Urgency.TIDYING]


async def test_a_slow_request_counts_until_a_second_after_it_ends():
    now = 0.0
    limit = GlobalRateLimit(1, lambda: now)
    async with limit.spending(Urgency.MOVE):
        now = 5
    now = 5.999
    following = asyncio.create_task(limit.spending(Urgency.MOVE).__aenter__())
    await asyncio.sleep(0.01)
    assert not following.done()
    now = 6
    await following
