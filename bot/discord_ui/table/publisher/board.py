"""The public message of a table: edited in place, and posted anew when that will not do."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

import discord

from bot.art.charts import totals_chart
from bot.discord_ui.games import GAME_UIS
from bot.discord_ui.kit import errors
from bot.discord_ui.kit.screen import Picture, Screen
from bot.discord_ui.table.publisher.budget import Urgency
from bot.discord_ui.table.publisher.message import Message
from bot.discord_ui.table.publisher.outlet import Outlet, ShutOut
from bot.discord_ui.table.screens import results
from bot.discord_ui.table.screens.board import board
from bot.discord_ui.table.screens.lobby import lobby
from bot.discord_ui.table.voice import Voice
from bot.league.ledger import RatingChange
from bot.tables.table import Status
from bot.tables.view import TableView

log = logging.getLogger(__name__)

BURIED_AFTER = 8
RESULTS_OWED = 5
"""How many results to keep for a channel that cannot be posted to."""
STANDINGS = -2


def chapter(view: TableView) -> int:
    """Which message a view belongs in: 0 for the lobby and round 1, 1 for its result, and so on."""
    if view.status is Status.CLOSED and view.game:
        return STANDINGS
    return 2 * len(view.points) - view.round_is_over


class Board:
    def __init__(
        self,
        view: TableView,
        outlet: Outlet,
        voice: Callable[[TableView], Voice],
        remember: Callable[[int, int], None],
    ) -> None:
        self.view = view
        self.message: Message | None = None
        self._outlet = outlet
        self._voice = voice
        self._remember = remember
        self._chapter = chapter(view)
        self._drawn = view
        self._results: deque[TableView] = deque(maxlen=RESULTS_OWED)
        self._ratings: Mapping[int, RatingChange] = {}
        self._buried_under = 0

    @property
    def is_behind(self) -> bool:
        """Whether the next chapter is about to be posted."""
        return self._chapter != chapter(self.view)

    def recall(self, message_id: int, its_chapter: int) -> None:
        self.message, self._chapter = Message(message_id), its_chapter
        result = replace(self.view, status=Status.PLAYING)
        if self.view.closing and result.round_is_over and its_chapter < chapter(result):
            self._results.append(result)

    def follow(self, view: TableView, ratings: Mapping[int, RatingChange]) -> None:
        # Changes that come quickly are merged, but no round's result may be skipped.
        if len(view.points) > len(self.view.points):
            self._results.append(replace(view, status=Status.PLAYING))
        self.view, self._ratings = view, ratings

    def count_message(self, message_id: int) -> None:
        if self.message and message_id > self.message.id:
            self._buried_under += 1

    def adopt(self, message: Message, drawn: TableView) -> None:
        """Take a message that has just been posted as the table's."""
        self.message, self._drawn, self._chapter = message, drawn, chapter(drawn)
        self._buried_under = 0
        if drawn.status is not Status.CLOSED:
            self._remember(message.id, self._chapter)

    async def draw(self) -> None:
        while self._results:
            try:
                await self._draw(result := self._results[0])
            except discord.HTTPException as error:
                if errors.may_pass(error) or error.code == errors.UNKNOWN_CHANNEL:
                    raise
                # Discord will never take it, and it must not block the rounds after it.
                errors.count(error)
                log.warning("A result at table %s was refused: %s", result.id, errors.brief(error))
            with suppress(ValueError):  # newer ones may have pushed it out meanwhile
                self._results.remove(result)
        await self._draw(self.view)

    async def screen(self, view: TableView) -> Screen:
        voice, may_attach = self._voice(view), self._outlet.may_attach
        if view.status is Status.CLOSED:
            charted = may_attach and len(view.points) > 1
            chart = await asyncio.to_thread(totals_chart, view.points) if charted else None
            return results.closed(view, voice, self._ratings, chart)
        if view.round_is_over:
            paint = GAME_UIS[view.terms.game].picture
            picture = await asyncio.to_thread(paint, view.game) if may_attach else None
            return results.round_result(view, voice, picture)
        return board(view, voice) if view.game else lobby(view, voice)

    async def _draw(self, view: TableView) -> None:
        if self.message and self.message.is_known and view == self._drawn:
            return
        shown = await self.screen(view)
        try:
            if self._needs_new_message(view) or not await self._edit(shown):
                await self._post(view, shown)
        except ShutOut:
            has_picture = any(isinstance(block, Picture) for block in shown.blocks)
            if not (has_picture and self._outlet.try_again_without_files()):
                raise
            await self._draw(view)
        self._drawn = view

    def _needs_new_message(self, view: TableView) -> bool:
        if self.message is None or chapter(view) != self._chapter:
            return True
        if view.asked is None or (view.asked, view.told) == (self._drawn.asked, self._drawn.told):
            return False
        # Without a token of its own, every edit of the table would count toward the global limit.
        regains_token = self._outlet.has_live_token and not self.message.has_live_token
        return self._buried_under >= BURIED_AFTER or regains_token

    async def _edit(self, shown: Screen) -> bool:
        return self.message is not None and await self._outlet.edit(self.message, shown)

    async def _post(self, view: TableView, shown: Screen) -> None:
        old, was = self.message, self._drawn
        keeps_result = self._chapter % 2 == 1 and self._chapter != chapter(view)
        if keeps_result and was.round_is_over and was.status is not Status.PLAYING:
            with suppress(ShutOut, *errors.FAILURES):  # only to take its buttons away
                await self._edit(await self.screen(replace(was, status=Status.PLAYING)))
        self.adopt(await self._outlet.post(shown, Urgency.MOVE), view)
        if old and not keeps_result:
            self._outlet.discard(old)
