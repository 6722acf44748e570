"""Solo tables in DMs: how long a click takes against hard computers, and what waiting costs."""

import asyncio
import random
import time

from benchmarks.speed.gauges import cpu_seconds, megabytes, spread
from benchmarks.speed.ratio import WARM_UP
from tests.support.loopback_players import suggested
from tests.support.players import find

STARTS = {"toyon": {"computers": 3}, "kinotake": {}}
WAITING_MATCHES = 10_000
WARM_UP_MATCHES = 1_000
ONWARD = ("hand.next", "solo.go_on", "rematch")


class Person:
    def __init__(self, loopback, answers):
        self.loopback, self.answers = loopback, answers
        self.user = loopback.new_installer("Aoi")
        self.dm = loopback.dm(self.user)

    @property
    def message(self):
        return self.loopback.messages(self.dm, self.user)[-1]

    async def start(self, game, **options):
        answer = self.loopback.slash(self.user, self.dm, f"{game} start", **STARTS[game], **options)
        assert await answer

    async def play(self, chance, seconds_a_move):
        """Make the suggested move, with pauses for thought at exponential intervals."""
        while True:
            await asyncio.sleep(chance.expovariate(1 / seconds_a_move))
            onward = [button for route in ONWARD for button in find(self.message, route)]
            if not onward:
                await self._click(find(self.message, "hand.suggest")[0], "Suggest")
            await self._click(onward[0] if onward else suggested(self.message), "a move")

    async def _click(self, button, kind):
        """Time the click until the screen changes, so that a deferral does not pass for that."""
        message, began = self.message, time.monotonic()
        before = message.components
        assert await self.loopback.click(self.user, message, button["custom_id"])
        while self.message is message and message.components is before:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        self.answers[kind].append(time.monotonic() - began)


async def solo(hall, _folder, launch, arguments):
    for game in STARTS:
        async with launch(search_workers=1) as bot:
            await bot.connected()
            await _against_hard(hall.loopback, bot, game, arguments)
            assert " ERROR " not in bot.output, bot.output


async def _against_hard(loopback, bot, game, arguments):
    answers, chance = {"a move": [], "Suggest": []}, random.Random(1)
    people = [Person(loopback, answers) for _ in range(arguments.tables)]
    for person in people:
        await person.start(game, level="hard")
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(one.play(chance, arguments.think)) for one in people]
        await asyncio.sleep(WARM_UP)
        for times in answers.values():
            times.clear()
        cpu = cpu_seconds(bot.pid)
        await asyncio.sleep(arguments.seconds)
        cpu = cpu_seconds(bot.pid) - cpu
        for task in playing:
            task.cancel()
    print(f"{game}, {len(people)} people: {cpu / arguments.seconds:.0%} of a core, without search")
    for kind, times in answers.items():
        print(f"  {kind}: {spread(times)}; {len(times) / arguments.seconds:.1f} a second")
    print(f"  matches that fell back to normal: {bot.output.count('Hard could not move')}")


async def waiting(hall, _folder, launch, _arguments):
    loopback, dealt = hall.loopback, 0

    async def deal_until(matches):
        nonlocal dealt
        while dealt < matches:
            dealt += 1
            person = Person(loopback, {})
            await person.start("toyon" if dealt % 2 else "kinotake")
            loopback.backend.messages[person.dm.id].clear()

    async with launch() as bot:
        await bot.connected()
        print(f"Started with no matches: {megabytes(bot.pid):.1f} MB")
        for matches in (WARM_UP_MATCHES, WAITING_MATCHES // 2, WAITING_MATCHES):
            await asyncio.gather(*(deal_until(matches) for _ in range(4)))
            print(f"{matches:,} waiting: {megabytes(bot.pid):.1f} MB")
        assert " ERROR " not in bot.output, bot.output
    async with launch() as bot:
        await bot.connected()
        print(f"Restarted with all of them: {megabytes(bot.pid):.1f} MB")
