"""A table over time, with no database and no Discord: only the pure functions of bot/tables."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest

from bot.computer.players import suggest
from bot.computer.thinker import Thinker
from bot.discord_ui.kit.reply import in_words
from bot.discord_ui.table.screens import refusals  # noqa: F401 - registers their words
from bot.league.results import final_places
from bot.locales import language
from bot.rules.contract import Refusal
from bot.rules.toyon.actions import Claim
from bot.tables import endings, lobby, play, presence, ranking, stopping
from bot.tables.automatic_moves import AutomaticMoves, LastMove
from bot.tables.clocks import with_deadline
from bot.tables.endings import with_consequences
from bot.tables.refusals import NoTable
from bot.tables.table import Change, Seat, Venue
from bot.tables.terms import Clock, Terms
from bot.tables.view import view
from tests.discord_ui.table.screens.scenes import NOW, hand_screen, public_screen, words
from tests.support.tables import NAMES, direct_for, table_in

AOI, BEN, CHIKA, DAI, EMI = USERS = range(1, 6)
MODERATOR = 9
MINUTE, HOUR, WEEK = 60, 3600, 7 * 24 * 3600


class Timeline:
    """After each step, the table does whatever has fallen due, as its timer would have it do."""

    def __init__(self, table, pause_scale=0, watcher=lambda before, after, move: None):
        self.now = NOW
        self._watcher = watcher
        self.table = with_deadline(table, NOW)
        self.moves = []
        """The seat and the mover of every move but the deals."""
        self._automatic = AutomaticMoves(Thinker(workers=0), pause_scale)
        self._last_move = LastMove(NOW, news=0)

    @classmethod
    def at(cls, state, *, humans=None, clock="normal", pause_scale=0, **terms):
        table = table_in(state, USERS[: humans or len(state.hands)], clock=clock)
        return cls(replace(table, terms=replace(table.terms, **terms)), pause_scale)

    @classmethod
    def in_a_lobby(cls, humans, *, clock="normal"):
        people = [Seat(USERS[n], NAMES[n]) for n in range(humans)]
        terms = Terms("toyon", {}, clock=Clock(clock))
        return cls(lobby.new_lobby(1, Venue(1, 1, "en", "UTC"), terms, people, 0))

    @classmethod
    async def with_a_round_won(cls, humans=2, **details):
        """Ben, or the computer in his seat, has won the first round."""
        timeline = cls.at(direct_for(1), humans=humans, **details)
        await timeline.play_first_card(AOI)
        await (timeline.move(BEN, Claim()) if humans > 1 else timeline.wait(1))
        return timeline

    async def do(self, change, *arguments, **options):
        """Anything but a move, such as `presence.leave`."""
        self._commit(lambda table: Change(change(table, *arguments, **options)))
        await self.wait(0)

    async def press(self, change, confirmed=None):
        """Like `do`, but refused if it would end the match otherwise than has been confirmed."""
        self._commit(partial(endings.pressed, change, confirmed, self.now))
        await self.wait(0)

    async def move(self, user_id, action=None):
        """By default, the move that Suggest would mark."""
        seen = view(self.table, user_id)
        action = action or suggest(self.table.terms.game, seen.game, "test")
        self._commit(lambda table: play.answer(table, user_id, seen.question_id, lambda _: action))
        await self.wait(0)

    async def play_first_card(self, user_id):
        legal = self.table.rules.legal(self.table.state, self.table.seat_of(user_id))
        await self.move(user_id, legal.actions[0])

    async def stop(self, *user_ids):
        for user_id in user_ids:
            await self.do(stopping.vote, user_id, moderator=user_id == MODERATOR)

    async def leave(self, *user_ids):
        for user_id in user_ids:
            await self.do(presence.leave, user_id)

    async def wait(self, seconds):
        end = self.now + timedelta(seconds=seconds)
        while not self.table.closing:
            wait = self._automatic.wait(self.table, self.now, self._last_move)
            due = self.now + timedelta(seconds=max(0, wait))
            if due > end:
                break
            self.now = due
            self._commit(await self._automatic.proceed(self.table))
        self.now = end

    def _commit(self, make):
        before = self.table
        if before.closing:
            raise NoTable
        after, move = make(before)
        if after is before:
            return
        self.table = with_consequences(before, after, self.now)
        self._watcher(before, self.table, move)
        self._last_move = self._last_move.after(before, Change(self.table, move), self.now)
        if move and move.seat is not None:
            self.moves.append((move.seat, move.by))

    def is_asked(self, user_id):
        return view(self.table, user_id).is_asked

    @property
    def outcome(self):
        """How the table closed, and whether its match is ranked."""
        return self.table.closing, view(self.table).ranked

    @property
    def places(self):
        """The people's places among all the seats."""
        places = final_places(view(self.table).totals, ranking.verdict(self.table).forfeits)
        return places[: len(self.table.humans)]

    def shown(self, user_id=None):
        """The words of a player's hand, or of the table's public message."""
        table = self.table
        return words(hand_screen(table, user=user_id) if user_id else public_screen(table))

    def countdown(self, seconds):
        """How a screen shows a deadline that is this far off."""
        return f"<t:{int(self.now.timestamp()) + seconds}:R>"


@contextmanager
def refused(saying):
    """The block must be refused, in words that include these."""
    with pytest.raises(Refusal) as refusal:
        yield
    assert saying in in_words(refusal.value, language("en"))
