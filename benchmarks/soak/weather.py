"""The faults that Discord throws at the bot."""

import asyncio
import math
import time
from collections import defaultdict
from dataclasses import dataclass
from itertools import cycle

from tests.support.loopback_http import HANG_UP, Unanswered, failure, rate_limited

FAULT_RATE = 0.01
SILENCE_RATE = 0.003
LATEST_EFFECT = 20
"""Seconds after which an unanswered request may still take effect."""
BRIEF, OUTLASTS_A_CLOCK = (3, 12), (35, 45)


@dataclass
class Spell:
    start: float
    end: float = math.inf
    last_refusal: float = 0


class Weather:
    def __init__(self, loopback, chance, tally):
        self.gateway_cut_at = -math.inf
        self._spells = []
        self._unavailable = defaultdict(list)
        """By server, the start and the end of each time that it was unavailable."""
        self._loopback = loopback
        self._chance = chance
        self._tally = tally
        self._failed_callbacks = set()

    @property
    def in_outage(self):
        return bool(self._spells) and self._spells[-1].end == math.inf

    def interfere(self, request):
        if self.in_outage:
            self._spells[-1].last_refusal = time.time()
            return None
        kind = request.parts[0]
        if kind not in ("interactions", "webhooks", "channels"):
            return None
        roll = self._chance.random()
        if roll > FAULT_RATE + SILENCE_RATE or request.path in self._failed_callbacks:
            return None
        if kind == "interactions":
            # discord.py's third try comes after four seconds, when no bot could be in time.
            self._failed_callbacks.add(request.path)
        if roll < SILENCE_RATE:
            self._tally.count("requests never answered")
            late = self._chance.uniform(1, LATEST_EFFECT)
            return Unanswered(applied_after=self._chance.choice([None, 0, late]))
        self._tally.count("API errors injected")
        return self._error(request)

    def failed(self, callback):
        return callback.path in self._failed_callbacks

    def _error(self, request):
        faults = [rate_limited(self._chance.uniform(0.05, 0.5)), HANG_UP]
        faults += [failure(500), failure(502), failure(503)]
        if request.parts[0] == "webhooks":
            faults += [failure(404, 10015), failure(401, 50027)]
        elif request.parts[0] == "channels":
            faults += [failure(403, 50001), failure(403, 50013), failure(403, 160005)]
        if request.method == "PATCH":
            faults += [failure(400, 50083), failure(400, 30046)]
        if self._chance.random() < 0.2:  # the request gets through, and its response does not
            self._loopback.serve(request)
            return self._chance.choice([HANG_UP, failure(502)])
        return self._chance.choice(faults)

    async def disturb(self, guild_ids):
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._cut_gateway())
            tasks.create_task(self._refuse_requests())
            for guild_id in guild_ids:
                tasks.create_task(self._lose_server(guild_id))

    async def _cut_gateway(self):
        gateway = self._loopback.gateway
        while True:
            await asyncio.sleep(self._chance.uniform(10, 50))
            if gateway.connected():
                self._tally.count("gateway interruptions")
                self.gateway_cut_at = time.monotonic()
                self._chance.choice([gateway.cut, gateway.ask_to_reconnect])()

    async def _refuse_requests(self):
        # The first spell is long and comes early, so that even a small run has clocks end in one.
        await asyncio.sleep(15)
        for length in cycle([OUTLASTS_A_CLOCK, BRIEF, BRIEF, BRIEF]):
            while self._tally.life is None:  # noqa: ASYNC110 - a bot cannot log in during one
                await asyncio.sleep(0.5)
            self._tally.count("spells of 503")
            self._spells.append(spell := Spell(time.time()))
            with self._loopback.outage():
                await asyncio.sleep(self._chance.uniform(*length))
            spell.end = time.time()
            await asyncio.sleep(self._chance.uniform(50, 110))

    async def _lose_server(self, guild_id):
        while True:
            await asyncio.sleep(self._chance.expovariate(1 / 600))
            self._tally.count("servers unavailable")
            self._unavailable[guild_id].append(span := [time.time(), math.inf])
            with self._loopback.gateway.unavailable(guild_id):
                length = self._chance.choice([BRIEF, OUTLASTS_A_CLOCK])
                await asyncio.sleep(self._chance.uniform(*length))
            span[1] = time.time()

    def downtimes(self, guild_id, at):
        """The spans before a moment in which, as the bot could have found out, clicks failed."""
        spells = [(s.start, s.end if s.end > at else s.last_refusal) for s in self._spells]
        return [span for span in spells if span[0] <= span[1]] + self._unavailable[guild_id]
