"""The buttons of a hand. Each is answered with the hand as it now stands, and why if refused."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.computer.players import suggest
from bot.discord_ui.games.game_ui import Picks
from bot.discord_ui.games.hand_buttons import from_bits, page_of
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import BLURPLE, screen
from bot.discord_ui.table import routes
from bot.discord_ui.table.hand_contents import HandContents
from bot.discord_ui.table.handlers import TableHandlers
from bot.discord_ui.table.screens.hand import Selection, has_suggest
from bot.discord_ui.table.screens.refusals import explain
from bot.rules.contract import NotInHand, NotYourTurn, Refusal, WrongQuestion
from bot.tables import play
from bot.tables.refusals import NoSuggest, NoTable, NotStarted, PicksChanged, Stale
from bot.tables.table import Clock
from bot.tables.view import TableView


class HandHandlers(TableHandlers):
    @routes.REFRESH.handler
    async def refresh(self, reply: Reply, table_id: int) -> None:
        await self._revise(reply, table_id, lambda hand, view: hand.selection)

    @routes.CARD.handler
    async def tap_card(self, reply: Reply, table_id: int, question: int, index: int) -> None:
        """Pick or unpick by what the button showed, so that a double tap does not undo itself."""
        button = reply.controls.get(routes.CARD(table_id, question, index))
        was_picked = isinstance(button, discord.Button) and button.style is BLURPLE

        def picked(hand: HandContents, view: TableView) -> Selection:
            selection, game = _selection(hand, question), GAME_UIS[view.terms.game]
            _check_asked(view)
            if index not in range(len(view.game.hand)):
                raise NotInHand
            if index in selection.picks:
                return selection
            picks = game.pick(view.game, selection.picks, index)
            return Selection(question, picks, page_of(index, len(view.game.hand)))

        def unpicked(hand: HandContents, view: TableView) -> Selection:
            selection = _selection(hand, question)
            return replace(selection, picks=selection.picks - {index}, suggested=None)

        await self._revise(reply, table_id, unpicked if was_picked else picked)

    @routes.TURN_PAGE.handler
    async def turn_page(
        self, reply: Reply, table_id: int, question: int, bits: int, page: int
    ) -> None:
        def turned(hand: HandContents, view: TableView) -> Selection:
            return replace(_selection(hand, question, bits), page=max(page, 0))

        await self._revise(reply, table_id, turned)

    @routes.SUGGEST.handler
    async def suggest(self, reply: Reply, table_id: int, question: int) -> None:
        def suggested(hand: HandContents, view: TableView) -> Selection:
            page, name = _selection(hand, question).page, view.terms.game
            _check_asked(view)
            if not has_suggest(view):
                raise NoSuggest
            action = suggest(name, view.game, f"{view.id}/{question}")
            picks, move = GAME_UIS[name].steps(view.game, action)
            if picks:
                page = page_of(min(picks), len(view.game.hand))
            return Selection(question, picks, page, move)

        await self._revise(reply, table_id, suggested)

    @routes.MOVE.handler
    async def move(self, reply: Reply, table_id: int, question: int, bits: int, move: str) -> None:
        async def make(hand: HandContents, view: TableView) -> None:
            picks, labelled = (
                _selection(hand, question, bits).picks,
                from_bits(bits, len(view.game.hand)),
            )

            def meaning(seen: Any, picked: Picks) -> Any:
                try:
                    return GAME_UIS[view.terms.game].action(seen, picked, move)
                except ValueError:
                    return None

            def choose(seen: Any) -> Any:
                action = meaning(seen, labelled)
                if picks != labelled and meaning(seen, picks) != action:
                    raise PicksChanged
                if action is None:
                    raise WrongQuestion
                return action

            user_id = reply.user_id
            await self._tables.move(
                table_id, lambda table: play.answer(table, user_id, question, choose)
            )

        await self._answer(reply, table_id, make)

    @routes.NEXT_ROUND.handler
    async def next_round(self, reply: Reply, table_id: int, rounds_played: int) -> None:
        async def get_ready(hand: HandContents, view: TableView) -> None:
            with suppress(Stale):  # the deal came first, which is what they wanted
                await self._tables.update(table_id, play.get_ready, reply.user_id, rounds_played)

        await self._answer(reply, table_id, get_ready)

    async def _revise(
        self, reply: Reply, table_id: int, revise: Callable[[HandContents, TableView], Selection]
    ) -> None:
        # Nothing is awaited between reading a selection and replacing it, so no fast tap is lost.
        async def apply(hand: HandContents, view: TableView) -> None:
            hand.selection = revise(hand, view)

        await self._answer(reply, table_id, apply)

    async def _answer(
        self, reply: Reply, table_id: int, act: Callable[[HandContents, TableView], Awaitable[None]]
    ) -> None:
        if not reply.on_private_message:
            raise Outdated
        try:
            async with self._publisher.handling(reply, table_id) as messages:
                message = messages.hand(reply.user_id)
                hand, notice = message.contents, None
                if hand.view.game is None:
                    raise NotStarted
                _recover_selection(hand, reply)
                try:
                    await act(hand, hand.view)
                except NoTable:
                    raise
                except Refusal as refusal:
                    notice = explain(refusal, reply.language)
                if hand.view.terms.clock is Clock.SLOW:
                    mine = self._tables_of(reply)
                    waiting = (one for one in mine if one.awaits_viewer and one.id != table_id)
                    hand.next_channel_id = next((one.venue.channel_id for one in waiting), None)
                await message.redraw(reply, notice)
        except NoTable as closed:
            await reply.update(screen(explain(closed, reply.language), framed=False))


def _recover_selection(hand: HandContents, reply: Reply) -> None:
    """After a restart, read what had been picked from the buttons of the clicked hand."""
    if hand.selection.question_id != hand.view.question_id:
        for _, question, bits, _ in filter(None, map(routes.MOVE.match, reply.controls)):
            if bits and question == hand.view.question_id:
                hand.selection = _selection(hand, question, bits)


def _selection(hand: HandContents, question_id: int, bits: int = 0) -> Selection:
    """What the player has tapped so far. A button knows only the taps before it was drawn."""
    if question_id != hand.view.question_id:
        raise Stale
    if hand.selection.question_id == question_id:
        return hand.selection
    return Selection(question_id, from_bits(bits, len(hand.view.game.hand)), hand.selection.page)


def _check_asked(view: TableView) -> None:
    if not view.is_asked:
        raise NotYourTurn
