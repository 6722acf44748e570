"""The buttons of a hand, at any table. Each click redraws the hand, and explains any refusal."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.computer.players import suggest
from bot.discord_ui.games.hand_clicks import HandClick, recovered
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import screen
from bot.discord_ui.table import routes
from bot.discord_ui.table.hand_contents import Act, HandContents
from bot.discord_ui.table.handlers import TableHandlers
from bot.discord_ui.table.screens.hand import has_suggest
from bot.discord_ui.table.screens.refusals import explain
from bot.rules.contract import NotYourTurn, Refusal
from bot.tables import play
from bot.tables.refusals import NoSuggest, NoTable, NotStarted, Stale
from bot.tables.table import Change, Table
from bot.tables.terms import Clock


class HandHandlers(TableHandlers):
    @routes.REFRESH.handler
    async def refresh(self, reply: Reply, table_id: int) -> None:
        await self._answer(reply, table_id, lambda hand: None)

    @routes.MORE.handler
    async def more(self, reply: Reply, table_id: int) -> None:
        await self._answer(reply, table_id, HandContents.open_more)

    @routes.CARD.handler
    async def tap_card(self, reply: Reply, table_id: int, question: int, index: int) -> None:
        def tap(hand: HandContents) -> None:
            hand.selection = _click(reply, hand, question).tap_card(index)

        await self._answer(reply, table_id, tap)

    @routes.TURN_PAGE.handler
    async def turn_page(
        self, reply: Reply, table_id: int, question: int, _unused: int, page: int
    ) -> None:
        def turn(hand: HandContents) -> None:
            hand.selection = _click(reply, hand, question).turn_page(page)

        await self._answer(reply, table_id, turn)

    @routes.SUGGEST.handler
    async def suggest(self, reply: Reply, table_id: int, question: int) -> None:
        def mark(hand: HandContents) -> None:
            click, view = _click(reply, hand, question), hand.view
            if not view.is_asked:
                raise NotYourTurn
            if not has_suggest(view):
                raise NoSuggest
            action = suggest(view.terms.game, view.game, f"{view.id}/{question}")
            hand.selection = click.suggest(action)

        await self._answer(reply, table_id, mark)

    @routes.MOVE.handler
    async def move(self, reply: Reply, table_id: int, question: int, bits: int, move: str) -> None:
        def make(hand: HandContents) -> Callable[[Table], Change]:
            click = _click(reply, hand, question)

            def choose(seen: Any) -> Any:
                # Others may have moved while this click waited for the table's lock.
                return replace(click, view=seen).action(bits, move)

            return lambda table: play.answer(table, reply.user_id, question, choose)

        await self._answer(reply, table_id, make)

    @routes.NEXT_ROUND.handler
    async def next_round(self, reply: Reply, table_id: int, rounds_played: int) -> None:
        def get_ready(table: Table) -> Change:
            with suppress(Stale):  # the next round was already dealt, as the player wanted
                table = play.get_ready(table, reply.user_id, rounds_played)
            return Change(table)

        await self._answer(reply, table_id, lambda hand: get_ready)

    async def _answer(self, reply: Reply, table_id: int, act: Act) -> None:
        # Only a channel's hand and its More have the Refresh route, which tells them from a solo
        # table's once the table has closed.
        if self._tables.find(table_id) or routes.REFRESH(table_id) in reply.controls:
            await self._answer_in_channel(reply, table_id, act)
        else:
            await self._solo.answer(reply, table_id, act)

    async def _answer_in_channel(self, reply: Reply, table_id: int, act: Act) -> None:
        if not reply.on_private_message:
            raise Outdated
        try:
            async with self._publisher.handling(reply, table_id) as messages:
                message = messages.hand(reply.user_id)
                hand, notice = message.contents, None
                if hand.view.game is None:
                    raise NotStarted
                hand.close_more()
                hand.selection = recovered(
                    hand.selection, reply, routes.MOVE, hand.view.question_id, hand.view.game
                )
                try:
                    if make := act(hand):
                        await self._tables.move(table_id, make)
                except NoTable:
                    raise
                except Refusal as refusal:
                    notice = explain(refusal, reply.language)
                if hand.view.terms.clock is Clock.SLOW:
                    mine = self._tables_of(reply)
                    waiting = (one for one in mine if one.awaits_viewer and one.id != table_id)
                    hand.next_channel_id = next((one.channel_id for one in waiting), None)
                await message.redraw(reply, notice)
        except NoTable as closed:
            await reply.update(screen(explain(closed, reply.language), framed=False))


def _click(reply: Reply, hand: HandContents, question_id: int) -> HandClick:
    """Callers must store the new selection before any await, or a fast second tap may be lost."""
    view = hand.view
    if question_id != view.question_id:
        raise Stale
    game = GAME_UIS[view.terms.game]
    return HandClick(reply, game, view.game, question_id, hand.selection, view.is_asked)
