"""The buttons of Try again."""

from collections import OrderedDict

import discord

from bot.coach import retries
from bot.coach.findings import Finding
from bot.coach.reviewer import Reviewer
from bot.coach.store import OwnMatch
from bot.discord_ui.coach import routes
from bot.discord_ui.coach.handlers import CoachHandlers, check_is_private
from bot.discord_ui.coach.retry_screens import comparison_screen, hand_screen
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.games.game_ui import Picks
from bot.discord_ui.games.hand_buttons import from_bits, page_of
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import BLURPLE
from bot.rules.contract import Refusal
from bot.storage.database import Database

SELECTIONS_KEPT = 1000


class RetryHandlers(CoachHandlers):
    def __init__(self, database: Database, reviewer: Reviewer, emojis: Emojis) -> None:
        super().__init__(database, reviewer, emojis)
        self._picks: OrderedDict[tuple[int | None, int], Picks] = OrderedDict()
        """By message and decision. A message knows only the taps before it was drawn."""

    @routes.TRY_AGAIN.handler
    async def try_again(self, reply: Reply, match_id: int, decision: int) -> None:
        match, mistake = await self._mistake(reply, match_id, decision)
        await self._show_hand(reply, match, mistake, frozenset(), 0)

    @routes.CARD.handler
    async def tap_card(self, reply: Reply, match_id: int, decision: int, index: int) -> None:
        """Do what the button's colour promised, so that a doubled tap does not undo itself."""
        match, mistake = await self._mistake(reply, match_id, decision)
        view, picks = match.decisions[decision].view, self._picked(reply, match, decision)
        button = reply.controls.get(routes.CARD(match_id, decision, index))
        if not isinstance(button, discord.Button):
            raise Outdated
        if button.style is BLURPLE:
            picks -= {index}
        elif index not in picks:
            picks = GAME_UIS[match.game].pick(view, picks, index)
        await self._show_hand(reply, match, mistake, picks, page_of(index, len(view.hand)))

    @routes.TURN_PAGE.handler
    async def turn_page(self, reply: Reply, match_id: int, decision: int, page: int) -> None:
        match, mistake = await self._mistake(reply, match_id, decision)
        picks = self._picked(reply, match, decision)
        await self._show_hand(reply, match, mistake, picks, max(page, 0))

    @routes.MOVE.handler
    async def move(self, reply: Reply, match_id: int, decision: int, bits: int, move: str) -> None:
        match, mistake = await self._mistake(reply, match_id, decision)
        view = match.decisions[decision].view
        try:
            action = GAME_UIS[match.game].action(view, from_bits(bits, len(view.hand)), move)
            retries.check(match.game, view, action)
        except (ValueError, Refusal):  # the hand offers no such move
            raise Outdated from None
        found = await self._reviewer.compare(match, mistake, action)
        context = self._context(reply, match)
        await reply.update(comparison_screen(match, mistake, action, found, context))

    async def _mistake(
        self, reply: Reply, match_id: int, decision: int
    ) -> tuple[OwnMatch, Finding]:
        check_is_private(reply)
        match = await self._match(reply, match_id)
        for mistake in match.review.mistakes if match.review else ():
            if mistake.decision == decision:
                return match, mistake
        raise Outdated

    def _picked(self, reply: Reply, match: OwnMatch, decision: int) -> Picks:
        """After a restart, they are read from the buttons of the clicked hand."""
        moves = filter(None, map(routes.MOVE.match, reply.controls))
        bits = max((bits for _, _, bits, _ in moves), default=0)
        drawn = from_bits(bits, len(match.decisions[decision].view.hand))
        return self._picks.get((reply.clicked_id, decision), drawn)

    async def _show_hand(
        self, reply: Reply, match: OwnMatch, mistake: Finding, picks: Picks, page: int
    ) -> None:
        self._picks[reply.clicked_id, mistake.decision] = picks
        if len(self._picks) > SELECTIONS_KEPT:
            self._picks.popitem(last=False)
        await reply.update(hand_screen(match, mistake, picks, page, self._context(reply, match)))
