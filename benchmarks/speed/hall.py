"""A hall of tables, each with three people who make a move every ten seconds on average."""

import asyncio
import random
import time
from contextlib import asynccontextmanager

from tests.support.loopback_players import Party, suggested
from tests.support.players import find, newest

SECONDS_A_MOVE = 10
EPHEMERAL = 64
GAMES = (("kinotake", {"rounds": 3, "deal": 22}), ("toyon", {"target": 15}))


class Hall:
    def __init__(self, loopback):
        self.loopback = loopback
        self.parties = []
        self.moves = 0
        self.answers = []
        """A future for each click since the figures were last cleared."""
        self.redraws = []
        """The seconds from each move's click until the channel saw it."""
        self.on_move = lambda channel, user: None
        self.least_thought = 0
        """Seconds that a player takes at least, from seeing a question or Suggest to a click."""
        self._unshown = {}
        self._chance = random.Random(1)
        loopback.backend.subscribers.append(self._watch)

    async def fill(self, tables, **options):
        """Open tables, half of each game and each in its own server, until there are this many."""

        async def usher():
            while len(self.parties) < tables:
                game, terms = GAMES[len(self.parties) % 2]
                self.parties.append(party := Party(self.loopback))
                await party.start(game, **terms, **options)

        await asyncio.gather(*(usher() for _ in range(4)))

    def clear(self):
        self.moves, self.answers, self.redraws, self._unshown = 0, [], [], {}

    @asynccontextmanager
    async def playing(self):
        tasks = [asyncio.create_task(self._play(party)) for party in self.parties]
        try:
            yield
        finally:
            await self._end(tasks)

    async def _end(self, tasks):
        for task in tasks:
            task.cancel()
        for result in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(result, Exception):
                raise result

    async def _play(self, party):
        # Moves fall due whether or not the last was answered promptly, so a slow bot gets no
        # rest. The gaps are exponential: one in seven is long enough to bring a ping.
        due = time.monotonic()
        while not party.finished:
            due += self._chance.expovariate(1 / SECONDS_A_MOVE)
            await asyncio.sleep(max(0.2, due - time.monotonic()))
            while not (await self._move(party) or party.finished):  # noqa: ASYNC110
                await asyncio.sleep(1)

    async def _move(self, party):
        """One tap in Toyon. In Kinotake, Suggest and then the move."""
        if not (asked := party.asked()):
            await self._answer_ping(party)
            for user in party.users:
                if (hand := party.hand(user)) and (onward := find(hand, "hand.next")):
                    await self._click(party, user, hand, onward[0])
            return False
        user, hand = asked
        if self.least_thought:
            await asyncio.sleep(self.least_thought)
            if party.asked() != asked:
                return False
        taps = [b for b in find(hand, "hand.move") if ":play." in b["custom_id"]]
        taps = taps or [b for b in find(hand, "hand.move") if b["custom_id"].endswith(":draw")]
        if not taps:
            await self._click(party, user, hand, find(hand, "hand.suggest")[0])
            if self.least_thought:
                await asyncio.sleep(self.least_thought)
            taps = [suggested(hand)]
        if not taps[0]:
            return False
        self.moves += 1
        self.on_move(party.channel, user)
        self._unshown[party.channel.id] = time.monotonic()
        await self._click(party, user, hand, self._chance.choice(taps))
        return True

    def _watch(self, event, message):
        if event not in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            return
        is_table = not (message["flags"] & EPHEMERAL or message["mentions"])
        if is_table and (clicked := self._unshown.pop(int(message["channel_id"]), None)):
            self.redraws.append(time.monotonic() - clicked)

    async def _answer_ping(self, party):
        """After a restart, a player's hand is out of date until they press My hand."""
        ping = newest(self.loopback.messages(party.channel), "table.hand")
        for user in party.users:
            if ping and user.id in ping.ping_user_ids:
                await self._click(party, user, ping, find(ping, "table.hand")[0])

    async def _click(self, party, user, message, button):
        self.answers.append(answer := self.loopback.click(user, message, button["custom_id"]))
        await asyncio.shield(answer)
