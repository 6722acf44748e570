"""One player's ephemeral hand, kept up to date and below the table."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from bot.discord_ui.kit import errors
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.table.publisher.board import Board
from bot.discord_ui.table.publisher.message import Message
from bot.discord_ui.table.publisher.studio import Studio
from bot.discord_ui.table.publisher.tips import Tips
from bot.discord_ui.table.publisher.token import Token, TokenDied
from bot.discord_ui.table.screens.hand import Draft, hand
from bot.discord_ui.table.screens.refusals import cannot_post
from bot.locales import language
from bot.tables.table import Table
from bot.tables.view import TableView, view

log = logging.getLogger(__name__)


class Scene(Protocol):
    """What a hand follows."""

    table: Table
    board: Board


class HandMessage:
    def __init__(
        self, studio: Studio, scene: Scene, user_id: int, went_dark: Callable[[], None]
    ) -> None:
        self.draft = Draft()
        self._studio = studio
        self._scene = scene
        self._user_id = user_id
        self._went_dark = went_dark
        self._lane = studio.lane(f"a hand at {scene.table.name}")
        self._drawing = asyncio.Lock()
        """Held from choosing what to show until Discord has it, so the last word is the newest."""
        self._tips = Tips(studio.database, studio.background, user_id, self._draw_again)
        self._language = language(None)
        self._warning: str | None = None
        self._token: Token | None = None
        self._message: Message | None = None
        self._drawn: Table | None = None
        self._seen: tuple[Table, TableView] | None = None
        self._stay_below = 0
        """A message's id. Ids grow with time, so they say which message is lower."""
        self._claim_shown: tuple[int, int] | None = None

    @property
    def is_live(self) -> bool:
        """Whether the bot can show this player anything without waiting for a click."""
        return self._token is not None and self._token.is_live

    @property
    def view(self) -> TableView:
        table = self._scene.table
        if self._seen is None or self._seen[0] is not table:
            self._seen = table, view(table, self._user_id)
        return self._seen[1]

    def heard(self, reply: Reply, token: Token) -> None:
        self._listen(reply)
        self._token = token
        if self._message:
            self._message.offer(token)

    def refresh(self) -> None:
        table = self._scene.table
        if table.closing:
            self._lane.request(self._push)
        elif not self._is_current:
            question = table.question
            is_asked = question is not None and table.seats[question.seat].user_id == self._user_id
            self._lane.request(self._push, may_wait=not is_asked)

    async def send(self, reply: Reply) -> None:
        """Answer with a new hand, at the bottom of the channel."""
        self._listen(reply)
        if reply.clicked_id:
            await reply.acknowledge()  # answered this way, one token edits table and hand
        async with self._drawing:
            shown = self._choose()
            self._replace(Message(await reply.privately(shown), Token(reply), shown))

    async def redraw(self, reply: Reply, notice: str | None = None) -> None:
        """Answer a click on a private message by showing the hand there."""
        assert reply.on_private_message, "a hand must never be drawn where others can see it"
        assert reply.clicked_id
        self._listen(reply)
        async with self._drawing:
            shown = self._choose(notice)
            try:
                await reply.update(shown)
            except errors.FAILURES as error:
                # The move stands, so this is no failure to report: another token can show it.
                errors.count(error)
                name = self._scene.table.name
                log.warning("Could not answer a click at %s: %s", name, errors.brief(error))
                if self._message:
                    self._message.doubt()
                self._drawn = None
                return
            if self._message and self._message.id > reply.clicked_id:
                # A newer hand overtook the click, and this one may be on its way out.
                self._stay_below = self._message.id
            self._replace(Message(reply.clicked_id, Token(reply), shown))

    def _listen(self, reply: Reply) -> None:
        self._language = reply.language
        self._warning = cannot_post(reply.interaction, reply.language)

    def _draw_again(self) -> None:
        if self._drawn:
            self._drawn = None
            self.refresh()

    @property
    def _is_in_sight(self) -> bool:
        message, board = self._message, self._scene.board.message
        return message is not None and message.id >= max(self._stay_below, board.id if board else 0)

    @property
    def _is_current(self) -> bool:
        is_known = self._message is not None and self._message.is_known
        return self._scene.table is self._drawn and is_known and self._is_in_sight

    def _choose(self, notice: str | None = None) -> Screen:
        """The hand as it stands, which the caller is about to show."""
        self._drawn, seen, _ = self._scene.table, self.view, self._language
        if self.draft.question_id != seen.question_id:
            self.draft = Draft(page=self.draft.page)
        self._claim_shown = _claim(seen)
        warnings = (f"⚠️ {text}" for text in (self._warning, notice) if text)
        notes = [*filter(None, [self._tips.for_hand(seen, _)]), *warnings]
        return hand(seen, self.draft, self._studio.voice(seen, _), notes)

    async def _push(self) -> None:
        async with self._drawing:
            table = self._scene.table
            if table.closing:
                self._replace(None)
            elif table.state is not None and self.is_live:
                with suppress(TokenDied):
                    await self._update()
                if not self.is_live:
                    self._went_dark()

    async def _update(self) -> None:
        if self._is_current:
            return
        seen = self.view
        assert seen.seat is not None
        # Whoever has nothing to decide is not bothered with a new message.
        may_send = not (seen.round_is_over or seen.players[seen.seat].away)
        must_move = not self._is_in_sight or _claim(seen) not in (None, self._claim_shown)
        if not (may_send and must_move) and (await self._edit() or not may_send):
            return
        token = self._token
        assert token
        try:
            shown = self._choose()
            self._replace(Message(await token.send(shown, private=True), token, shown))
        except BaseException:
            self._drawn = self._claim_shown = None
            raise

    async def _edit(self) -> bool:
        if (message := self._message) and message.token:
            shown = self._choose()
            with suppress(TokenDied):
                if await message.show(shown, partial(message.token.edit, message.id, shown)):
                    return True
            self._replace(None)
        return False

    def _replace(self, message: Message | None) -> None:
        old, self._message = self._message, message
        if old and old.token and not (message and message.id == old.id):
            self._studio.background.start(partial(_delete, old.id, old.token))


def _claim(seen: TableView) -> tuple[int, int] | None:
    """What tells one claim question to this player from the next."""
    return (seen.question_id, seen.told) if seen.is_claim else None


async def _delete(message_id: int, token: Token) -> None:
    with suppress(TokenDied, *errors.FAILURES):
        await token.delete(message_id)
