"""Twice the moves that the process can carry, on a core that it has to share.

Sharing makes the bot slow enough that the loopback Discord, on another core, is never the limit.
"""

import asyncio
import os
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import cycle

from benchmarks.speed.gauges import cpu_seconds, megabytes, spread
from benchmarks.speed.hall import GAMES, Hall
from bot.league.ledger import Mover
from bot.storage.address import address
from bot.storage.engines import Use, transaction
from tests.support.loopback import REFUSED, until
from tests.support.loopback_players import Party
from tests.support.matches import all_moves
from tests.support.players import find

USUAL_GAP, OVERLOAD_GAP, FLAT_OUT_GAP = 8, 6, 0.25
"""Seconds between a table's moves, on average. The longest gap is inside a claim's clock."""
USUAL_SHARE = 0.4
"""The share of its capacity at which the process's usual memory is read."""
START_AGAIN_AFTER = 30
"""Seconds until a host whose Start was refused presses it again."""
TO_RAMP_UP, TO_MEASURE, TO_RECOVER = 40, 20, 45
BUSY_LOOP = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**6))"


class PacedHall(Hall):
    """Moves fall due at a set pace, whether or not the bot keeps up."""

    def __init__(self, loopback):
        super().__init__(loopback)
        self.gap, self._games = USUAL_GAP, cycle(GAMES)
        self.is_impatient = False
        """Whether a move that falls due is a click even if no hand shows its question yet."""
        self.lateness = []
        """For each move that fell due and was a click, how many seconds late the click was."""
        self._tasks, self._moving, self._dealt = set(), set(), set()

    async def open_lobby(self):
        """Give a party in a full lobby, or None if the bot refused to open one."""
        game, terms = next(self._games)
        party = Party(self.loopback)
        host, *guests = party.users
        self.answers.append(answer := party.slash(host, f"{game} start", **terms, clock="fast"))
        if not await answer:
            return None
        await until(
            lambda: party.table or "too busy" in str(self.loopback.messages(party.channel, host))
        )
        if not (lobby := party.table):
            return None
        for guest in guests:
            await self._click(party, guest, lobby, find(lobby, "lobby.join")[0])
        return party

    async def open_lobbies(self, tables, *, play):
        """Open lobbies until there are this many tables, and give the new parties."""
        before = len(self.parties)

        async def usher():
            while len(self.parties) < tables:
                if party := await self.open_lobby():
                    self.parties.append(party)
                    if play:
                        self.play(party)
                else:
                    await asyncio.sleep(1)

        await asyncio.gather(*(usher() for _ in range(4)))
        return self.parties[before:]

    def play(self, party):
        self._start(self._play(party))

    @property
    def in_play(self):
        return sum(not party.finished for party in self._dealt)

    def offer(self, moves_a_second):
        self.gap = self.in_play / moves_a_second

    async def stop(self):
        await self._end(list(self._tasks))

    def _start(self, coroutine):
        def forget(task):
            if task.cancelled() or not task.exception():  # or else `stop` raises the error
                self._tasks.remove(task)

        self._tasks.add(task := asyncio.create_task(coroutine))
        task.add_done_callback(forget)

    async def _deal(self, party):
        while (lobby := party.table) and (start := find(lobby, "lobby.start")):
            answer = self.loopback.click(party.users[0], lobby, start[0]["custom_id"])
            self.answers.append(answer)
            if (answered := await asyncio.shield(answer)) and "too busy" not in str(answered.body):
                break
            await asyncio.sleep(START_AGAIN_AFTER)
        self._dealt.add(party)

    async def _play(self, party):
        await self._deal(party)
        due = time.monotonic() + self.gap * self._chance.random()
        while not party.finished:
            await asyncio.sleep(due - time.monotonic())
            self._start(self._act(party, due))
            due += self.gap * self._chance.uniform(0.5, 1.5)

    async def _act(self, party, due):
        late, user = time.monotonic() - due, self._chance.choice(party.users)
        hands = [hand for one in party.users if (hand := party.hand(one))]
        is_showing = any(find(hand, "hand.suggest") or find(hand, "hand.next") for hand in hands)
        if is_showing and party not in self._moving:
            self.lateness.append(late)
            self._moving.add(party)
            await self._move(party)
            self._moving.remove(party)
            return
        table, hand = party.table, party.hand(user)
        if not self.is_impatient:
            return
        if hand:
            click = user, hand, find(hand, "hand.refresh")[0]
        elif table and (my_hand := find(table, "table.hand")):
            click = user, table, my_hand[0]
        else:
            return
        self.lateness.append(late)
        await self._click(party, *click)


@asynccontextmanager
async def on_a_shared_core(launch, rivals):
    """Start the bot on one core with busy processes, and move this process to the other cores."""
    *others, shared = sorted(os.sched_getaffinity(0))
    assert others, "this benchmark needs two cores"
    os.sched_setaffinity(0, [shared])  # which each new process inherits
    async with AsyncExitStack() as running:
        bot = await running.enter_async_context(launch())
        await bot.connected()
        for _ in range(rivals):
            command = sys.executable, "-c", BUSY_LOOP
            rival = await asyncio.create_subprocess_exec(*command, start_new_session=True)
            running.push_async_callback(rival.wait)
            running.callback(rival.kill)
        os.sched_setaffinity(0, others)
        yield bot


async def capacity(hall, bot):
    """The moves a second that are made when every player moves as soon as they are asked."""
    hall.gap = FLAT_OUT_GAP
    await asyncio.sleep(USUAL_GAP * 1.5)
    hall.clear()
    ours, its = time.process_time(), cpu_seconds(bot.pid)
    await asyncio.sleep(TO_MEASURE)
    ours, its = time.process_time() - ours, cpu_seconds(bot.pid) - its
    hall.gap, most = USUAL_GAP, hall.moves / TO_MEASURE
    print(f"Capacity: {most:.1f} moves a second, with {its / TO_MEASURE:.0%} of a core")
    print(f"  the load took {ours / TO_MEASURE:.0%} of a core")
    return most


async def offer_too_much(hall, bot, most, times, seconds):
    hall.moves, hall.lateness, opened = 0, [], []
    began, ours, its = time.monotonic(), time.process_time(), cpu_seconds(bot.pid)
    while (took := time.monotonic() - began) < seconds:
        hall.offer(times * most)
        opened.append(await hall.open_lobby())
        await asyncio.sleep(3)
    ours, its = time.process_time() - ours, cpu_seconds(bot.pid) - its
    offered = len(hall.lateness) / took
    print(f"Offered {offered:.1f} moves a second, or {offered / most:.2f}x, for {took:.0f} s")
    print(f"  {hall.in_play:,} of {len(hall.parties):,} tables were in play")
    print(f"  they made {hall.moves / took:.1f} moves a second")
    print(f"  the bot took {its / took:.0%} of a core, and the load {ours / took:.0%}")
    print(f"  the load's own clicks were late by {spread(hall.lateness)}")
    print(f"  move to the table's redraw: {spread(hall.redraws)}")
    print(f"  new tables refused: {opened.count(None)} of {len(opened)}")


async def time_outs(database_url):
    async with transaction(address(database_url), Use.INSPECT) as connection:
        logs = await all_moves(connection)
    return sum(move.mover == Mover.TIMEOUT for log in logs.values() for move in log)


async def overload(hall, _folder, launch, arguments):
    hall = PacedHall(hall.loopback)
    async with on_a_shared_core(launch, arguments.rivals) as bot:
        await hall.open_lobbies(arguments.tables, play=True)
        most = await capacity(hall, bot)
        await hall.open_lobbies(most * USUAL_SHARE * USUAL_GAP, play=True)
        await asyncio.sleep(TO_MEASURE)
        usual, regulars = megabytes(bot.pid), len(hall.parties)

        # These lobbies all press Start within the ramp, which is far more than the bot can deal.
        waiting = await hall.open_lobbies(2 * most * OVERLOAD_GAP, play=False)
        hall.clear()
        hall.is_impatient = True
        hall.gap = OVERLOAD_GAP
        for party in waiting:
            hall.play(party)
            await asyncio.sleep(TO_RAMP_UP / len(waiting))
        await offer_too_much(hall, bot, most, arguments.times, arguments.seconds)
        clicks, lost = hall.answers.copy(), await time_outs(launch.keywords["database_url"])

        await hall.stop()
        answers = [one for one in await asyncio.gather(*clicks) if one is not REFUSED]
        stopped = time.monotonic()
        while not await hall.open_lobby():
            assert time.monotonic() - stopped < TO_RECOVER, "new tables are still refused"
            await asyncio.sleep(1)
        print(f"  a new table opens {time.monotonic() - stopped:.0f} s after the load ends")
        times, peak = [one.seconds for one in answers if one], megabytes(bot.pid, "VmHWM")
        assert " ERROR " not in bot.output, bot.output
    print(f"Clicks answered in time: {len(times) / len(answers):.3%} of {len(answers):,}")
    print(f"  {spread(times)}")
    turned_away = sum("too busy just now" in str(one.body) for one in answers if one)
    print(f"  told to try again in a moment: {turned_away / len(answers):.1%}")
    print(f"Peak memory: {peak:.0f} MB, or {peak / usual:.2f}x", end=" ")
    print(f"the usual {usual:.0f} MB with {regulars} tables")
    print(f"Turns lost to the clock: {lost}")
