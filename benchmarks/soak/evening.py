"""A tournament's people: one never comes, one is always late, one joins late, and all meddle."""

import asyncio
import time

from benchmarks.soak.crowd import Crowd
from benchmarks.soak.screens import Kind, Screens
from tests.support.locked_threads import set_thread
from tests.support.loopback_tournaments import Field
from tests.support.players import find

STUCK_AFTER = 420
"""Seconds in which no message changed. The longest honest wait is two minutes and an outage."""
LATE_BY = 130


class TournamentCrowd(Crowd):
    """The people whom a thread has called. Its screens know all the entrants, from the start."""

    def __init__(self, evening, thread, *parts):
        super().__init__(evening.loopback, thread, evening.game, *parts, users=evening.users)
        self._evening = evening

    @property
    def _is_stuck(self):
        """Each restart gives Ready another two minutes. The evening as a whole is watched."""
        return bool(self._questions) and super()._is_stuck

    async def play_called(self, call):
        evening = self._evening
        called = (user for user in self.users if user.id in call.mention_user_ids)
        self.users = [user for user in called if user is not evening.no_show]
        if self.users:
            await self.play_match()

    async def _attend(self, user):
        if user is self._evening.latecomer:
            await asyncio.sleep(LATE_BY)
        await super()._attend(user)

    def _without_a_hand(self, user):
        call = self.screens.latest(user, Kind.CALL)
        if call and self._chance.random() < 0.1:
            return self.click(user, call.message, call.enabled[0])
        return self._chance.random() < 0.01 and self._look_again(user)


class Evening(Field):
    def __init__(self, loopback, game, stages, chance, witness, clicks, tally):
        super().__init__(loopback, chance.randint(6, 14))
        self.game, self.crowds = game, {}
        self.no_show, self.latecomer, *_, self.late_entrant = self.users
        self.screens = Screens(loopback.backend, [*self.users, self.organiser])
        self._chance, self._clicks, self._tally = chance, clicks, tally
        self._parts = chance, witness, clicks, tally
        self._stages = stages
        self._changed_at = time.monotonic()

    def __str__(self):
        return f"{self.game} tournament in channel {self.channel.id}"

    def screens_of(self, channel):
        """Those of its channel or one of its threads, where something has just changed."""
        self._changed_at = time.monotonic()
        if channel.id == self.channel.id:
            return self.screens
        if channel.id not in self.crowds:
            self.crowds[channel.id] = TournamentCrowd(self, channel, *self._parts)
        return self.crowds[channel.id].screens

    @property
    def crownings(self):
        return [m for m in self.loopback.messages(self.channel) if m.content.startswith("🏆")]

    async def play(self):
        playing = {}
        while not self.crownings:
            await asyncio.sleep(self._chance.uniform(0.5, 1.5))
            if time.monotonic() - self._changed_at > STUCK_AFTER:
                self._tally.fault("stuck tournaments", self)
                break
            for thread in self.threads:
                if thread.id not in playing and (calls := self.calls_in(thread)):
                    playing[thread.id] = self._take_up(thread, calls[0])
            if self._tally.life and (answer := self._act()):
                await answer
        for task in filter(None, playing.values()):
            task.result() if task.done() else task.cancel()

    def _take_up(self, thread, call):
        roll = self._chance.random()
        if roll < 0.1:
            self._tally.count("tournament threads deleted")
            self.loopback.backend.delete_channel(thread.id)
            return None
        if roll < 0.2:
            self._tally.count("tournament threads locked")
            set_thread(self.loopback.backend, thread, locked=True, archived=roll < 0.15)
            return None
        return asyncio.create_task(self.crowds[thread.id].play_called(call))

    def _act(self):
        chance, message = self._chance, self.message
        if message is None:
            options = {"stages": self._stages, "clock": "fast", "suggest": True}
            wanted = not self.threads and chance.random() < 0.2
            return wanted and self._follow(self.create(self.game, **options), self.organiser)
        if chance.random() < 0.005:
            self._tally.count("tournament standings deleted")
            self.screens.dismiss(message)
            return None
        is_sign_up = bool(find(message, "tournament.start"))
        expected = self.users[:-1] if is_sign_up else self.users
        missing = [user for user in expected if user.name not in self.says]
        if missing and find(message, "tournament.join"):
            return self._press(chance.choice(missing), "join")
        if is_sign_up:
            return self._press(self.organiser, "start")
        if find(message, "tournament.skip") and chance.random() < 0.2:
            return self._press(self.organiser, "skip")
        is_curious = find(message, "tournament.status") and chance.random() < 0.05
        return is_curious and self._press(chance.choice(self.users), "status")

    def _press(self, user, route):
        return self._follow(self.press(user, route), user)

    def _follow(self, answer, user):
        return self._clicks.follow(answer, "tournament", user, self.screens)
