"""The real process under load from a loopback Discord. It needs Linux, for /proc.

python -m benchmarks.speed load      # latency, CPU, requests, memory and a restart
python -m benchmarks.speed steady    # only latency and CPU
python -m benchmarks.speed ratio     # only CPU, against a bare discord.py bot
python -m benchmarks.speed overload  # clicks, memory and clocks at twice the capacity
python -m benchmarks.speed matches   # memory over 2,000 finished matches
python -m benchmarks.speed weather   # passing the turn, with Discord's latency and rate limits
python -m benchmarks.speed jobs      # latency during a void, exports and a deletion
python -m benchmarks.speed solo      # a solo click's latency against hard computers
python -m benchmarks.speed waiting   # memory of 10,000 waiting solo matches
"""

import argparse
import asyncio
import gc
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.speed.gauges import (
    Traffic,
    busiest_second,
    cpu_seconds,
    megabytes,
    spread,
    stolen_seconds,
)
from benchmarks.speed.hall import Hall
from benchmarks.speed.jobs import jobs
from benchmarks.speed.overload import overload
from benchmarks.speed.ratio import WARM_UP, compare
from benchmarks.speed.solo import solo, waiting
from benchmarks.speed.turns import RequestKinds, Turns
from bot.art.faces import SUBJECTS
from bot.discord_ui.emojis import emoji_name
from bot.operations.tuning import SECONDS_BETWEEN_FULL_COLLECTIONS
from tests.support.loopback import LATENCY, REFUSED, Loopback
from tests.support.loopback_limits import RateLimits
from tests.support.loopback_players import Party
from tests.support.loopback_process import launched
from tests.support.simcord_internals import unchecked_components

BRIEFLY = 40
"""Seconds for the parts that the full load is only compared with."""
LAST_HANDS = 10
"""Seconds for the hands to follow the last moves."""


async def measure(hall, bot, seconds):
    """Give the CPU seconds and the clicks of a move, and the traffic."""
    async with hall.playing():
        await asyncio.sleep(WARM_UP)
        hall.clear()
        traffic, cpu, stolen = Traffic(hall.loopback), cpu_seconds(bot.pid), stolen_seconds()
        await asyncio.sleep(seconds)
        cpu, moves, clicks = cpu_seconds(bot.pid) - cpu, hall.moves, len(hall.answers)
        stolen = stolen_seconds() - stolen
    print(f"{len(hall.parties):,} tables, {moves / seconds:.1f} moves a second")
    await report_clicks(hall, traffic)
    print(f"  to a move: {clicks / moves:.2f} clicks, {len(traffic) / moves:.2f} requests")
    print(f"  CPU: {cpu / moves * 1000:.2f} ms a move, {cpu / seconds:.0%} of a core")
    print(f"  taken by other virtual machines: {stolen / seconds:.0%} of each core")
    print(f"  peak memory: {megabytes(bot.pid, 'VmHWM'):.0f} MB")
    return cpu / moves, clicks / moves, traffic


async def report_clicks(hall, traffic):
    answers = await asyncio.gather(*hall.answers)
    times = [answer.seconds for answer in answers if answer]
    unanswered = f"{answers.count(None)} of {len(answers):,} unanswered"
    print(f"  click to answer: {spread(times)}; {unanswered}, {answers.count(REFUSED)} refused")
    print(f"  move to the table's redraw: {spread(hall.redraws)}")
    print(
        f"  toward the global limit: {len(traffic.limited):,} requests,"
        f" {busiest_second(traffic.limited)} in the busiest second"
    )


async def restart(hall, launch, seconds):
    """After kill -9: how soon a click is answered, what is redrawn unasked, and play again."""
    traffic, began, party = Traffic(hall.loopback), time.monotonic(), hall.parties[-1]
    async with launch() as bot:
        await bot.connected()
        assert await party.slash(party.users[0], "table hand")
        print(f"Restart: the first click is answered after {time.monotonic() - began:.1f} s")
        await asyncio.sleep(10)
        print(
            f"  with nobody clicking: at most {busiest_second(traffic.limited)} requests a second"
        )
        hall.clear()
        traffic = Traffic(hall.loopback)
        async with hall.playing():
            await asyncio.sleep(seconds)
        print(f"  then {hall.moves / seconds:.1f} moves a second for {seconds} s")
        await report_clicks(hall, traffic)


async def load(hall, folder, launch, arguments):
    async with launch() as bot:
        await bot.connected()
        print(f"The bot's process is {bot.pid}", file=sys.stderr)
        await hall.fill(arguments.tables // 10)
        few, clicks_a_move, traffic = await measure(hall, bot, BRIEFLY)
        recipe = traffic.recipe()
        await hall.fill(arguments.tables // 4)
        await compare(hall, folder, bot, recipe, clicks_a_move, BRIEFLY)
        await hall.fill(arguments.tables)
        many, _, _ = await measure(hall, bot, arguments.seconds)
        print(f"  CPU a move, against a tenth of the tables: {many / few:.2f}x")
        assert " ERROR " not in bot.output, bot.output
    await restart(hall, launch, BRIEFLY)


async def ratio(hall, folder, launch, arguments):
    """The comparison in `load` alone, for longer."""
    async with launch() as bot:
        await bot.connected()
        print(f"The bot's process is {bot.pid}", file=sys.stderr)
        await hall.fill(arguments.tables)
        hall.loopback.latency = LATENCY if arguments.latency else None
        _, clicks_a_move, traffic = await measure(hall, bot, min(BRIEFLY, arguments.seconds))
        await compare(hall, folder, bot, traffic.recipe(), clicks_a_move, arguments.seconds)
        assert " ERROR " not in bot.output, bot.output


async def steady(hall, _folder, launch, arguments):
    """The middle of `load` alone, for comparing two versions of the code."""
    async with launch() as bot:
        await bot.connected()
        await hall.fill(arguments.tables)
        await measure(hall, bot, arguments.seconds)


async def matches(hall, _folder, launch, arguments):
    """Beside the open tables, new people play short matches against computers with no pauses."""
    loopback, begun, ended = hall.loopback, 0, 0

    async def one_after_another(bot):
        nonlocal begun, ended
        channel = loopback.new_channel()
        while begun < arguments.matches:
            begun += 1
            game = "toyon" if begun % 50 == 0 else "kinotake"
            party = await Party(loopback, 1, channel=channel).start(game, computers=2, level="easy")
            await party.play()
            loopback.backend.messages[channel.id].clear()
            ended += 1
            if ended % (arguments.matches // 8) == 0:
                print(f"{ended:,} finished matches: {megabytes(bot.pid):.1f} MB")

    async with launch(pause_scale=0) as bot:
        await bot.connected()
        await hall.fill(arguments.tables, clock="slow")
        print(f"{arguments.tables:,} open tables: {megabytes(bot.pid):.1f} MB")
        await asyncio.gather(*(one_after_another(bot) for _ in range(4)))
        assert " ERROR " not in bot.output, bot.output


async def weather(hall, _folder, launch, arguments):
    """Discord is as slow and as limited as the real one, but nothing fails."""
    loopback, seconds = hall.loopback, arguments.seconds
    async with launch() as bot:
        await bot.connected()
        turns = Turns(hall)
        await hall.fill(arguments.tables)
        loopback.latency, loopback.limits = LATENCY, RateLimits(loopback.backend)
        hall.least_thought = 1
        async with hall.playing():
            await asyncio.sleep(WARM_UP)
            hall.clear()
            turns.clear()
            traffic, kinds = Traffic(loopback), RequestKinds(loopback)
            await asyncio.sleep(seconds)
        loopback.observe = lambda request, response: None
        print(f"{len(hall.parties):,} tables, {hall.moves:,} moves in {seconds} s")
        await report_clicks(hall, traffic)
        await asyncio.sleep(LAST_HANDS)
        turns.finish()
        assert " ERROR " not in bot.output, bot.output
    for whose, times in (("next player's", turns.to_another), ("mover's own", turns.to_the_mover)):
        if times:
            print(
                f"  move to the question in the {whose} hand: {spread(times)}; {len(times):,} moves"
            )
    print(f"  not timed, as they ended a round: {turns.round_ends} moves")
    print(f"  requests a move: {kinds.counts.total() / hall.moves:.2f}")
    for kind, count in kinds.counts.most_common():
        print(f"    {count / hall.moves:5.2f}  {kind}")
    print(f"  429s: {kinds.rate_limited.total()}")
    for kind, count in kinds.rate_limited.most_common():
        print(f"    {count:5}  {kind}")


BENCHMARKS = {
    "load": (load, 1000, SECONDS_BETWEEN_FULL_COLLECTIONS),
    "steady": (steady, 1000, SECONDS_BETWEEN_FULL_COLLECTIONS),
    "ratio": (ratio, 250, 180),
    "overload": (overload, 60, 120),
    "matches": (matches, 1000, None),
    "weather": (weather, 100, 300),
    "jobs": (jobs, 100, None),
    "solo": (solo, 100, 100),
    "waiting": (waiting, None, None),
}
"""Each benchmark, with its usual number of tables and of seconds to measure for."""


async def run(benchmark, arguments):
    # The loopback Discord keeps everything, and its collector's pauses would pass for the bot's.
    gc.disable()
    # So would its checks of each message, which the tests and the soak make.
    with unchecked_components(), TemporaryDirectory() as name:
        folder = Path(name)
        url = arguments.database_url or f"sqlite:///{folder / 'kinotoyon.db'}"
        async with Loopback().listening() as loopback:
            for subject in SUBJECTS:
                loopback.backend.create_application_emoji(emoji_name(subject))
            launch = partial(launched, loopback, folder, database_url=url, pause_scale=1)
            await benchmark(Hall(loopback), folder, launch, arguments)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("what", choices=BENCHMARKS)
    parser.add_argument("--tables", type=int, help="how many tables play")
    parser.add_argument("--seconds", type=int, help="how long to measure for")
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument(
        "--rivals", type=int, default=1, help="busy processes on the bot's core, for overload"
    )
    parser.add_argument(
        "--times", type=float, default=2, help="how many times the capacity overload offers"
    )
    parser.add_argument("--think", type=float, default=5, help="a solo player's seconds a move")
    parser.add_argument("--latency", action="store_true", help="give ratio Discord's round trips")
    parser.add_argument("--database-url", help="an empty database (default: a new SQLite file)")
    given = parser.parse_args()
    chosen, tables, seconds = BENCHMARKS[given.what]
    given.tables, given.seconds = given.tables or tables, given.seconds or seconds
    uvloop.run(run(chosen, given))
