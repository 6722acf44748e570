"""How long a lone Toyon player waits for the bot in a round, at each pace.

    python -m benchmarks.pace

The real process plays three normal computers on the loopback Discord, with its latency and rate
limits. Waiting runs from a move, or Next round, until the hand next has something to press.
"""

import argparse
import asyncio
import time
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from bot.tables.terms import Pace
from tests.support.loopback import Loopback, until
from tests.support.loopback_players import Party, suggested
from tests.support.loopback_process import launched
from tests.support.players import find

LATENCY = (0.1, 0.4)
THINKING = 1
"""Seconds before each click, which are not counted."""


async def waits(loopback: Loopback, pace: Pace, rounds: int) -> list[float]:
    """The seconds waited in each round."""
    party = await Party(loopback, 1).start("toyon", target=15, pace=pace.value)
    (user,), waited, answered = party.users, [0.0], None

    def prompt() -> dict | None:
        hand = party.hand(user)
        ways_on = find(hand, "hand.next") + find(hand, "hand.suggest") if hand else []
        return next((one for one in ways_on if one["custom_id"] != answered), None)

    since = time.monotonic()
    while await until(lambda: party.finished or prompt(), 120) and not party.finished:
        waited[-1] += time.monotonic() - since
        await asyncio.sleep(THINKING)
        button = prompt()
        answered = button["custom_id"]
        if answered.startswith("hand.next"):
            if len(waited) == rounds:
                return waited
            waited.append(0.0)
        else:
            await party.click(user, party.hand(user), button)
            await asyncio.sleep(THINKING)
            button = suggested(party.hand(user))
        since = time.monotonic()
        await party.click(user, party.hand(user), button)
    return waited[:-1]


async def measure(rounds: int, tables: int) -> None:
    async with Loopback(latency=LATENCY, rate_limits=True).listening() as loopback:
        with TemporaryDirectory() as folder:
            url = f"sqlite:///{folder}/pace.db"
            async with launched(loopback, Path(folder), database_url=url, pause_scale=1) as bot:
                await bot.connected()
                paces = [*Pace] * tables
                found = await asyncio.gather(*(waits(loopback, pace, rounds) for pace in paces))
    print("pace     rounds   mean    90th percentile   longest")
    for pace in Pace:
        each = sorted(
            s for kind, one in zip(paces, found, strict=True) if kind is pace for s in one
        )
        ninetieth = each[len(each) * 9 // 10]
        print(
            f"{pace:<9}{len(each):<9}{mean(each):>4.1f} s  {ninetieth:>4.1f} s{each[-1]:>18.1f} s"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="at each table")
    parser.add_argument("--tables", type=int, default=12, help="at each pace")
    asyncio.run(measure(**vars(parser.parse_args())))
