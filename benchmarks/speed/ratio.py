"""Kinotoyon's CPU against the bare bot's. They run side by side, each on its own loopback Discord.

A machine's speed changes from minute to minute, so only the same seconds can be compared.
"""

import asyncio
import json
import random
import time
from contextlib import asynccontextmanager
from uuid import uuid4

from benchmarks.speed.gauges import Traffic, cpu_seconds
from benchmarks.speed.hall import SECONDS_A_MOVE
from tests.support.loopback import Loopback, until
from tests.support.loopback_process import launched
from tests.support.server import buttons

COMPONENTS_V2 = 1 << 15
WARM_UP = 25
"""Seconds, so that the first pings have fallen due."""


class BareBot:
    """The bare bot's process, and people who click on its hands at random."""

    def __init__(self, loopback, process, seats):
        self.loopback, self._process, self._seats = loopback, process, seats

    async def measure(self, clicks_a_second, seconds):
        """Give the CPU seconds and the requests of one click."""
        loopback, pid, chance = self.loopback, self._process.pid, random.Random(1)
        traffic, cpu, answers = Traffic(loopback), cpu_seconds(pid), []
        due = began = time.monotonic()
        while (due := due + chance.expovariate(clicks_a_second)) < began + seconds:
            await asyncio.sleep(due - time.monotonic())
            user, hand = chance.choice(self._seats)
            answers.append(loopback.click(user, hand, _first_button(hand)))
        assert all(await asyncio.gather(*answers)), self._process.output[:2000]
        return (cpu_seconds(pid) - cpu) / len(answers), len(traffic) / len(answers)


@asynccontextmanager
async def bare_bot(folder, recipe, tables):
    """Start a bare bot, with a table and a hand in each of so many servers."""
    (path := folder / f"{uuid4().hex}.json").write_text(json.dumps(recipe))
    table = next(step for step in recipe if step.method == "PATCH" and not step.private)
    async with Loopback().listening() as loopback:
        backend, seats = loopback.backend, []
        channels = [loopback.new_channel() for _ in range(tables)]
        async with launched(loopback, folder, path, module="benchmarks.speed.bare") as process:
            await process.connected()
            await asyncio.sleep(5)
            for channel in channels:
                user = loopback.new_member(channel, "Aoi")
                board = backend.create_message(
                    channel.id,
                    backend.bot_user.id,
                    components=table.components,
                    flags=COMPONENTS_V2,
                )
                assert await loopback.click(user, board, _first_button(board))
                seats.append((user, await _hand(loopback, channel, user)))
            yield BareBot(loopback, process, seats)


async def _hand(loopback, channel, user):
    (hand,) = await until(lambda: [m for m in loopback.messages(channel, user) if m.is_ephemeral])
    return hand


def _first_button(message):
    return next(button["custom_id"] for button in buttons(message) if not button.get("disabled"))


async def compare(hall, folder, bot, recipe, clicks_a_move, seconds):
    """Play at the hall's tables, while the bare bot takes as many clicks, and print the ratio."""
    tables = len(hall.parties)
    clicks_a_second = tables / SECONDS_A_MOVE * clicks_a_move
    async with bare_bot(folder, recipe, tables) as bare, hall.playing():
        bare.loopback.latency = hall.loopback.latency
        await bare.measure(clicks_a_second, WARM_UP)
        hall.clear()
        traffic, cpu = Traffic(hall.loopback), cpu_seconds(bot.pid)
        bare_cpu, bare_requests = await bare.measure(clicks_a_second, seconds)
        cpu, moves, requests = cpu_seconds(bot.pid) - cpu, hall.moves, len(traffic)
    # The recipe was recorded earlier, so its requests a click can be a few percent out.
    bare_cpu *= requests / bare_requests
    print(f"{tables:,} tables beside the bare bot, {moves / seconds:.1f} moves a second")
    print(f"  Kinotoyon: {cpu / moves * 1000:.2f} ms and {requests / moves:.2f} requests a move")
    print(f"  bare bot: {bare_cpu / moves * 1000:.2f} ms, so Kinotoyon takes {cpu / bare_cpu:.2f}x")
