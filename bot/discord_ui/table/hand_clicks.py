"""The buttons of a hand. Each is answered with the hand as it now stands, and why if refused."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from bot.computer.players import suggest
from bot.discord_ui.games import GAME_UIS
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import screen
from bot.discord_ui.table.publisher.hand import HandMessage
from bot.discord_ui.table.publisher.publisher import Publisher
from bot.discord_ui.table.screens.hand import Draft, from_bits, page_of
from bot.discord_ui.table.screens.refusals import explain
from bot.rules.contract import NotInHand, NotYourTurn, Refusal, WrongQuestion
from bot.tables import play
from bot.tables.refusals import NoTable, NotStarted, Stale
from bot.tables.view import TableView


class HandClicks:
    def __init__(self, publisher: Publisher) -> None:
        self._publisher = publisher
        self._club = publisher.club

    async def refresh(self, reply: Reply, table_id: int) -> None:
        await self._revise(reply, table_id, lambda hand, view: hand.draft)

    async def pick(self, reply: Reply, table_id: int, question: int, bits: int, index: int) -> None:
        def picked(hand: HandMessage, view: TableView) -> Draft:
            draft, game = _draft(hand, view, question, bits), GAME_UIS[view.terms.game]
            _check_asked(view)
            if index not in range(len(view.game.hand)):
                raise NotInHand
            if index in draft.picks:
                return draft
            return replace(draft, picks=game.pick(view.game, draft.picks, index), suggested=None)

        await self._revise(reply, table_id, picked)

    async def unpick(
        self, reply: Reply, table_id: int, question: int, bits: int, index: int
    ) -> None:
        def unpicked(hand: HandMessage, view: TableView) -> Draft:
            draft = _draft(hand, view, question, bits)
            return replace(draft, picks=draft.picks - {index}, suggested=None)

        await self._revise(reply, table_id, unpicked)

    async def turn_page(
        self, reply: Reply, table_id: int, question: int, bits: int, page: int
    ) -> None:
        def turned(hand: HandMessage, view: TableView) -> Draft:
            return replace(_draft(hand, view, question, bits), page=max(page, 0))

        await self._revise(reply, table_id, turned)

    async def suggest(self, reply: Reply, table_id: int, question: int) -> None:
        def suggested(hand: HandMessage, view: TableView) -> Draft:
            page, name = _draft(hand, view, question, 0).page, view.terms.game
            _check_asked(view)
            action = suggest(name, view.game, f"{view.id}/{question}")
            picks, move = GAME_UIS[name].steps(view.game, action)
            if picks:
                page = page_of(min(picks), len(view.game.hand))
            return Draft(question, picks, page, move)

        await self._revise(reply, table_id, suggested)

    async def move(self, reply: Reply, table_id: int, question: int, bits: int, move: str) -> None:
        async def make(hand: HandMessage, view: TableView) -> None:
            picks = _draft(hand, view, question, bits).picks

            def choose(seen: Any) -> Any:
                try:
                    return GAME_UIS[view.terms.game].action(seen, picks, move)
                except ValueError:
                    raise WrongQuestion from None

            user_id = reply.user_id
            await self._club.move(
                table_id, lambda table: play.answer(table, user_id, question, choose)
            )

        await self._answer(reply, table_id, make)

    async def _revise(
        self, reply: Reply, table_id: int, revise: Callable[[HandMessage, TableView], Draft]
    ) -> None:
        # Nothing is awaited between reading a draft and replacing it, so fast taps lose no pick.
        async def apply(hand: HandMessage, view: TableView) -> None:
            hand.draft = revise(hand, view)

        await self._answer(reply, table_id, apply)

    async def _answer(
        self, reply: Reply, table_id: int, act: Callable[[HandMessage, TableView], Awaitable[None]]
    ) -> None:
        if not reply.on_private_message:
            raise Outdated
        try:
            async with self._publisher.visit(reply, table_id) as stage:
                hand, notice = stage.hand(reply.user_id), None
                if stage.table.state is None:
                    raise NotStarted
                try:
                    await act(hand, hand.view)
                except NoTable:
                    raise
                except Refusal as refusal:
                    notice = explain(refusal, reply.language)
                await hand.redraw(reply, notice)
        except NoTable as closed:
            await reply.update(screen(explain(closed, reply.language), framed=False))


def _draft(hand: HandMessage, view: TableView, question_id: int, bits: int) -> Draft:
    """What the player has tapped so far. A button knows only the taps before it was drawn."""
    if question_id != view.question_id:
        raise Stale
    if hand.draft.question_id == question_id:
        return hand.draft
    return Draft(question_id, from_bits(bits, len(view.game.hand)), hand.draft.page)


def _check_asked(view: TableView) -> None:
    if view.asked != view.seat:
        raise NotYourTurn
