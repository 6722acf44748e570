"""Twice the moves that the process can carry, on a core that it has to share.

Sharing makes the bot slow enough that the loopback Discord, on another core, is never the limit.
"""

import asyncio
import os
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager

from benchmarks.speed.gauges import cpu_seconds, megabytes, spread
from benchmarks.speed.hall import GAMES, Hall
from bot.league.ledger import Mover
from bot.storage.address import address
from bot.storage.engines import Use, transaction
from tests.support.loopback import REFUSED
from tests.support.loopback_players import Party
from tests.support.matches import all_moves
from tests.support.players import find

USUAL_GAP = 8
"""Seconds between a table's moves. Half as much again is still inside a claim's clock."""
USUAL_SHARE = 0.6
"""Of its capacity, at which the process's usual memory is read."""
TO_SETTLE, TO_MEASURE, TO_RECOVER = 10, 30, 40
BUSY_LOOP = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**6))"


class ImpatientHall(Hall):
    """Its players never wait for the bot, so the load does not ease when the bot falls behind.

    Every move that falls due is a click. If no hand shows a question, someone presses Refresh.
    """

    def __init__(self, loopback):
        super().__init__(loopback)
        self.gap = USUAL_GAP
        self.lateness = []
        """For each move that fell due, how many seconds late this process was with its click."""
        self._tasks = set()
        self._moving = set()

    def clear(self):
        super().clear()
        self.lateness = []

    async def fill(self, tables):
        """Each table plays from the moment that it has opened, as its clock is running."""
        while len(self.parties) < tables:
            game, terms = GAMES[len(self.parties) % 2]
            party = Party(self.loopback)
            try:
                await party.start(game, **terms, clock="fast")
            except TimeoutError:
                assert party.table is None  # refused, as opening so many put the bot behind
            else:
                self.parties.append(party)
                self._start(self._play(party))

    async def stop(self):
        await self._end(list(self._tasks))

    def _start(self, coroutine):
        self._tasks.add(task := asyncio.create_task(coroutine))
        task.add_done_callback(
            # A task that failed is kept, so that `stop` raises its error.
            lambda _: task.cancelled() or task.exception() or self._tasks.remove(task)
        )

    async def _play(self, party):
        due = time.monotonic()
        while not party.finished:
            due += self.gap * self._chance.uniform(0.5, 1.5)
            await asyncio.sleep(due - time.monotonic())
            self._start(self._act(party, due))

    async def _act(self, party, due):
        is_showing = party.asked() or any(
            find(hand, "hand.next") for user in party.users if (hand := party.hand(user))
        )
        if is_showing and party not in self._moving:
            self.lateness.append(time.monotonic() - due)
            self._moving.add(party)
            await self._move(party)
            self._moving.remove(party)
        elif hand := party.hand(user := self._chance.choice(party.users)):
            self.lateness.append(time.monotonic() - due)
            await self._click(party, user, hand, find(hand, "hand.refresh")[0])


@asynccontextmanager
async def on_a_shared_core(launch, how_many):
    """Start the bot on one core with busy processes, and move this process to the other cores."""
    *others, shared = sorted(os.sched_getaffinity(0))
    assert others, "this benchmark needs two cores"
    assert how_many > 0, "the bot's share of its core is read from the busy processes"
    os.sched_setaffinity(0, [shared])  # which each new process inherits
    async with AsyncExitStack() as running:
        bot = await running.enter_async_context(launch())
        await bot.connected()
        rivals = []
        for _ in range(how_many):
            command = sys.executable, "-c", BUSY_LOOP
            rival = await asyncio.create_subprocess_exec(*command, start_new_session=True)
            running.push_async_callback(rival.wait)
            running.callback(rival.kill)
            rivals.append(rival)
        os.sched_setaffinity(0, others)
        yield bot, rivals


async def capacity(hall, bot, rivals):
    """Give the moves a second that would use up the bot's share of its core, and that share."""

    def used():
        return cpu_seconds(bot.pid), sum(cpu_seconds(one.pid) for one in (bot, *rivals))

    await asyncio.sleep(TO_SETTLE)
    hall.clear()
    before = used()
    await asyncio.sleep(TO_MEASURE)
    by_the_bot, by_all = (now - then for now, then in zip(used(), before, strict=True))
    share = by_all / TO_MEASURE / (len(rivals) + 1)
    return share * hall.moves / by_the_bot, share


async def may_open_a_table(hall):
    party = Party(hall.loopback, 1)
    hall.answers.append(answer := party.slash(party.users[0], "toyon start"))
    await answer
    await asyncio.sleep(3)  # in case the answer was a deferral
    return party.table is not None


async def time_outs(database_url):
    async with transaction(address(database_url), Use.INSPECT) as connection:
        logs = await all_moves(connection)
    return sum(move.mover == Mover.TIMEOUT for log in logs.values() for move in log)


async def overload(hall, _folder, launch, arguments):
    hall, seconds = ImpatientHall(hall.loopback), arguments.seconds
    async with on_a_shared_core(launch, arguments.rivals) as (bot, rivals):
        # A move costs more in a process that is mostly idle, so the first figure is too low.
        await hall.fill(arguments.tables)
        at_least, _ = await capacity(hall, bot, rivals)
        await hall.fill(round(at_least * USUAL_SHARE * USUAL_GAP))
        most, share = await capacity(hall, bot, rivals)
        usual = megabytes(bot.pid)
        print(f"With {share:.0%} of a core, the process can carry {most:.1f} moves a second")
        print(f"  {len(hall.parties):,} tables, {hall.moves / TO_MEASURE:.1f} moves a second")

        hall.gap = sum(not party.finished for party in hall.parties) / (2 * most)
        hall.clear()
        await asyncio.sleep(TO_SETTLE)
        hall.moves, hall.lateness, hall.redraws, opened = 0, [], [], []
        began, ours, its = time.monotonic(), time.process_time(), cpu_seconds(bot.pid)
        while (took := time.monotonic() - began) < seconds:
            hall.gap = sum(not party.finished for party in hall.parties) / (2 * most)
            opened.append(await may_open_a_table(hall))
        ours, its = (time.process_time() - ours) / took, (cpu_seconds(bot.pid) - its) / took
        offered = len(hall.lateness) / took
        print(f"Offered {offered:.1f} moves a second, or {offered / most:.2f}x, for {took:.0f} s")
        print(f"  made: {hall.moves / took:.1f} a second, with {its:.0%} of a core")
        print(f"  the load took {ours:.0%} of a core, and was late by {spread(hall.lateness)}")
        print(f"  move to the table's redraw: {spread(hall.redraws)}")
        print(f"  new tables refused: {opened.count(False)} of {len(opened)}")

        hall.gap, clicks = USUAL_GAP, hall.answers.copy()
        await asyncio.sleep(TO_RECOVER)
        reopened = "opens" if await may_open_a_table(hall) else "is still refused"
        print(f"  {TO_RECOVER} s after the overload, a new table {reopened}")
        lost = await time_outs(launch.keywords["database_url"])
        await hall.stop()
        answers = [one for one in await asyncio.gather(*clicks) if one is not REFUSED]
        times, peak = [one.seconds for one in answers if one], megabytes(bot.pid, "VmHWM")
        assert " ERROR " not in bot.output, bot.output
    print(f"Clicks answered in time: {len(times) / len(answers):.3%} of {len(answers):,}")
    print(f"  {spread(times)}")
    print(f"Peak memory: {peak:.0f} MB, or {peak / usual:.2f}x the usual {usual:.0f} MB")
    print(f"Turns lost to the clock: {lost}")
