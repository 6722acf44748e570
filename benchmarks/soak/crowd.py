"""Players who click at random, double-click, tap quickly, wander off and come back."""

import asyncio
import time

from benchmarks.soak.screens import Kind, Screens
from tests.support.clicks import offers
from tests.support.loopback_players import SHORT, Party, suggested

STUCK_AFTER = 300
"""Seconds without a new question for anyone. Nobody stays away for a third of that."""
PATIENCE = (5, 45)
"""Seconds until a waiting player asks for their hand. Past the clock, that hides no fault."""
OPENS_ANOTHER_TABLE = ("rematch", "practice", "lesson", "open.")
CLOSED = ("That table has closed", "That game is over", "There is no table here")
MAY_LEAVE = ("lobby.sit_out", "table.end")
"""Leave under More, and the confirmation that leaving may need."""
CARDS = ("hand.card",)


class Crowd(Party):
    """The people of one match, each acting on their own."""

    def __init__(self, loopback, channel, game, chance, witness, clicks, tally, users=None):
        humans = chance.choice([1, 1, 2, 2, 3])
        super().__init__(loopback, humans, channel=channel, users=users, witness=witness)
        self.game = game
        self.options = {**SHORT[game], "clock": "fast"}
        self.options["level"] = chance.choice(["easy", "easy", "normal"])
        if game == "kinotake" and chance.random() < 0.1:
            self.options["rounds"] = 2
        self.screens = Screens(loopback.backend, self.users)
        self.leavings = []
        """When anyone used `/table leave` or pressed a button of `MAY_LEAVE`."""
        self.told_closed = False
        self._chance = chance
        self._clicks = clicks
        self._tally = tally
        self._questions = set()
        self._pings = set()
        self._began = self._progressed = time.monotonic()

    def __str__(self):
        return f"{self.game} in channel {self.channel.id}"

    @property
    def _is_stuck(self):
        return time.monotonic() - self._progressed > STUCK_AFTER

    async def play_match(self):
        players = [asyncio.create_task(self._attend(user)) for user in self.users]
        try:
            while not (self.screens.standings_posted or self.told_closed):
                if self._is_stuck:
                    self._tally.fault("stuck tables", self)
                    return
                for done in (await asyncio.wait(players, timeout=0.5))[0]:
                    done.result()
        finally:
            for player in players:
                player.cancel()

    def slash(self, user, name, /, **options):
        return self._clicks.follow(super().slash(user, name, **options), name, user, self.screens)

    def click(self, user, message, button):
        if button["custom_id"].startswith(MAY_LEAVE):
            self.leavings.append(time.time())
        answer = super().click(user, message, button)
        return self._clicks.follow(answer, button["custom_id"], user, self.screens)

    async def _attend(self, user):
        chance, life = self._chance, self._tally.life
        look_again_at = time.monotonic() + chance.uniform(*PATIENCE)
        while True:
            await asyncio.sleep(chance.uniform(0.1, 0.6) * self._tally.pace)
            if self._tally.life is None:
                continue
            # Some players notice a restart. The rest depend on the table and the ping.
            noticed = life != self._tally.life and chance.random() < 0.5
            life = self._tally.life
            if (self._questions and noticed) or time.monotonic() > look_again_at:
                answer = self._look_again(user)
            elif not (answer := self._act(user)):
                continue
            answered = await answer
            if not answered:  # "This interaction failed"
                await asyncio.sleep(chance.uniform(0.5, 3))
            elif self._questions and any(words in str(answered.body) for words in CLOSED):
                self.told_closed = True
            if self._questions and chance.random() < 0.002:
                await self._wander_off(user)
            look_again_at = time.monotonic() + chance.uniform(*PATIENCE)

    def _act(self, user):
        chance, hand = self._chance, self.screens.latest(user, Kind.HAND)
        if not (hand and hand.ways_on) and (answer := self._heed_ping(user)):
            return answer
        if not hand:
            return self._without_a_hand(user)
        if hand.is_more:
            return self._under_more(user, hand)
        if back := hand.find("table.back", "hand.next"):
            return self.click(user, hand.message, back[0])
        if not hand.ways_on:
            return chance.random() < 0.02 and self._meddle(user)
        if (user.id, hand.question_id) not in self._questions:
            self._questions.add((user.id, hand.question_id))
            self._progressed = time.monotonic()
            if chance.random() < 0.005:
                return self._let_time_run_out(user, hand.question_id)
        return self._answer(user, hand)

    def _under_more(self, user, more):
        """Mostly go back to the cards. Otherwise stay, or press any button, even Leave."""
        if self._chance.random() < 0.3:
            return None
        buttons = more.enabled if self._chance.random() < 0.05 else more.find("hand.refresh")
        self._tally.count("presses under More")
        return self.click(user, more.message, self._chance.choice(buttons))

    def _answer(self, user, hand):
        chance, cards = self._chance, hand.find(*CARDS)
        if len(cards) > 1 and chance.random() < 0.04:
            return self._tap_quickly(user, hand, chance.sample(cards, min(3, len(cards))))
        if chance.random() < 0.3:
            button = chance.choice(hand.enabled)
        else:
            button = suggested(hand.message) or hand.ways_on[0]
        if chance.random() < 0.05:
            self.click(user, hand.message, button)
        return self.click(user, hand.message, button)

    async def _tap_quickly(self, user, hand, cards):
        """Tap cards on one drawing of the hand, as a player does before the next reaches them."""
        answers = []
        for card in cards:
            now = self.screens.of(hand.message)
            # A tap may rightly put another card out of play, or the question may have passed.
            if now and _card(card) in map(_card, now.find(*CARDS)):
                answers.append(self.click(user, hand.message, card))
                self._tally.count("quick card taps")
                if not offers(self.loopback.backend, hand.message, card["custom_id"]):
                    self._tally.fault("quick card taps refused", card["custom_id"])
            await asyncio.sleep(self._chance.uniform(0.15, 0.3))
        return answers and (await asyncio.gather(*answers))[-1]

    async def _let_time_run_out(self, user, question_id):
        self._tally.count("times that a player sat out their clock")
        for _ in range(60):
            await asyncio.sleep(1)
            hand = self.screens.latest(user, Kind.HAND)
            if not hand or hand.question_id != question_id or hand.find("table.back"):
                return

    def _heed_ping(self, user):
        ping = self.screens.latest(user, Kind.PING)
        if not ping or ping.asks != user.id or ping.message.id in self._pings:
            return None
        self._pings.add(ping.message.id)
        heeds = self._chance.random() < 0.9
        return heeds and self.click(user, ping.message, ping.find("table.hand")[0])

    def _without_a_hand(self, user):
        table = self.screens.latest(user, Kind.LOBBY, Kind.BOARD)
        if table and table.kind is Kind.LOBBY and not self._questions:
            return self._in_lobby(user, table)
        if table or self._questions:
            return self._chance.random() < 0.1 and self._look_again(user)
        opens = user is self.users[0] and self._chance.random() < 0.3
        return opens and self.slash(user, f"{self.game} start", **self.options)

    def _in_lobby(self, user, lobby):
        if self._chance.random() < 0.02:  # the lobby may be out of date, and the match under way
            return self._look_again(user)
        missing = [guest for guest in self.users if guest.name not in lobby.text]
        if user not in missing and self._chance.random() < 0.1:
            route = "lobby.options"
        elif user in missing:
            route = "lobby.join"
        elif user is self.users[0] and (not missing or time.monotonic() - self._began > 60):
            route = "lobby.start"
        else:
            return None
        return (buttons := lobby.find(route)) and self.click(user, lobby.message, buttons[0])

    def _look_again(self, user):
        board = self.screens.latest(user, Kind.BOARD)
        if board and self._chance.random() < 0.7:
            return self.click(user, board.message, board.find("table.hand")[0])
        return self.slash(user, "table hand")

    def _meddle(self, user):
        """Press anything in sight, however old, or make a message vanish."""
        chance = self._chance
        shown = chance.choice(self.screens.visible_to(user))
        if chance.random() < 0.1:
            self._tally.count("messages deleted or dismissed")
            self.screens.dismiss(shown.message)
            return None
        harmless = [b for b in shown.enabled if not b["custom_id"].startswith(OPENS_ANOTHER_TABLE)]
        return harmless and self.click(user, shown.message, chance.choice(harmless))

    async def _wander_off(self, user):
        self._tally.count("walks away")
        if self._chance.random() < 0.3:
            self.leavings.append(time.time())
            await self.slash(user, "table leave")
            question = self.screens.latest(user, Kind.OTHER)
            if question and (confirming := question.find("table.end")):
                await self.click(user, question.message, confirming[0])
        await asyncio.sleep(self._chance.uniform(10, 90))


def _card(button):
    """The question and the card that a button stands for, whatever else its id holds."""
    _, _, question_id, *_, index = button["custom_id"].split(":")
    return question_id, index
