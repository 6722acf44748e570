"""What became of each click, and whose fault it was if nothing did."""

import asyncio
import time
from dataclasses import dataclass, field

import msgspec
from aiohttp import web

from benchmarks.soak.oracle import Tokens
from benchmarks.soak.screens import TOURNAMENT_TABLES_END
from tests.support.loopback import LATENCY, REFUSED
from tests.support.loopback_http import Unanswered

IN_TIME = 3 - LATENCY[1]
"""A first response sent within so many seconds is sure to arrive within Discord's three."""
TIME_TO_RETRY = IN_TIME - LATENCY[1] - 1
"""discord.py waits a second before its second try."""
HAND_DUE = 20
DEFERRALS = (5, 6)
DEAD_TOKEN, UNKNOWN_MESSAGE = (10015, 50027), 10008
ASKS_FOR_A_HAND = ("table.hand", "table hand", "hand.refresh", "table.more")
"""Back to my hand has the same route as Refresh."""
IN_A_LOBBY = ("lobby.join", "lobby.start", "lobby.ready")
"""Options is left out: it outlasts the lobby, and the bot keeps no token from a refused press."""
ABOUT_A_SEAT = ("hand.", "lobby.sit_out", "table.back", *IN_A_LOBBY, *ASKS_FOR_A_HAND)


@dataclass
class Click:
    what: str
    user_id: int
    screens: object
    life: int | None
    had_gateway: bool
    sent: float = field(default_factory=time.monotonic)
    excuse: str | None = None
    tries: int = 0
    was_hindered: bool = False
    """Whether any request with its token failed."""


class Clicks:
    def __init__(self, loopback, weather, tally, trace):
        self.tokens = Tokens()
        self.standings_refused = {}
        """By channel, when the bot's own post of the standings met an error that is final."""
        self._loopback = loopback
        self._weather = weather
        self._tally = tally
        self._trace = trace
        self._clicks = {}

    def follow(self, answer, what, user, screens):
        """Take up the interaction that has just been made."""
        if answer.done() and answer.result() is REFUSED:
            return answer
        connected = bool(self._loopback.gateway.connected())
        click = Click(what, user.id, screens, self._tally.life, connected)
        interaction = next(reversed(self._loopback.backend.interactions.values()))
        self._clicks[interaction.id] = click
        self._trace.click(interaction.channel_id, interaction.id, user.id, what)
        answer.add_done_callback(lambda _: self._settle(click, answer.result()))
        return asyncio.shield(answer)

    def observe(self, request, response):
        self._trace.request(request, response)
        status = response.status if isinstance(response, web.Response) else None
        succeeded = status is not None and status < 300
        if (
            status in (401, 403, 404)
            and request.counts_globally
            and any(sign in str(request.body) for sign in ("rematch:", TOURNAMENT_TABLES_END))
        ):
            self.standings_refused[int(request.parts[1])] = time.time()
        interaction = request.interaction(self._loopback.backend)
        if not (click := interaction and self._clicks.get(interaction.id)):
            return
        click.was_hindered |= not succeeded
        if request.parts[0] == "interactions":
            self._note_callback(click, request, response, succeeded)
        elif status in (401, 404):
            code = msgspec.json.decode(response.body)["code"]
            if code in DEAD_TOKEN or (code == UNKNOWN_MESSAGE and request.is_follow_up):
                self.tokens.lost(click.user_id, time.time())

    def _note_callback(self, click, request, response, succeeded):
        click.tries += 1
        after = request.at - click.sent
        if succeeded:
            if click.life == self._tally.life and click.what.startswith(ABOUT_A_SEAT):
                self.tokens.gained(click.user_id, time.time())
        elif self._weather.in_outage:
            if after < IN_TIME:
                click.excuse = "a spell of 503"
        elif click.tries == 1 and after < IN_TIME:
            if isinstance(response, Unanswered):
                click.excuse = "the callback was never answered"
            elif after > TIME_TO_RETRY and self._weather.failed(request):
                click.excuse = "the callback failed too late for a second try"

    def _settle(self, click, answer):
        if answer:
            self._tally.count("clicks answered")
            if answer.body["type"] in DEFERRALS and click.what.startswith(ASKS_FOR_A_HAND):
                loop = asyncio.get_running_loop()
                loop.call_later(HAND_DUE, self._expect_hand, click, time.time() - answer.seconds)
        elif excuse := self._excuse(click):
            self._tally.count(f"clicks excused: {excuse}")
        else:
            details = f"{click.what} by {click.user_id}, after {click.tries} callbacks"
            self._tally.fault("clicks unanswered through the bot's fault", details)

    def _excuse(self, click):
        if click.life is None or click.life != self._tally.life:
            return "the process was dead"
        # Discord keeps the click until the session resumes, and its three seconds run meanwhile.
        if not click.had_gateway or 0 <= self._weather.gateway_cut_at - click.sent < LATENCY[0]:
            return "the gateway was reconnecting"
        return click.excuse

    def _expect_hand(self, click, since):
        screens = click.screens
        excused = click.was_hindered or click.life != self._tally.life or screens.standings_posted
        if not excused and screens.private_writes.get(click.user_id, 0) < since:
            details = f"{click.what} by {click.user_id}, {HAND_DUE} s ago"
            self._tally.fault("requests for a hand that were only deferred", details)
