"""The buttons of Try again."""

from collections import OrderedDict
from collections.abc import Callable

from bot.coach import retries
from bot.coach.findings import Finding
from bot.coach.reviewer import Reviewer
from bot.coach.store import OwnMatch
from bot.discord_ui.coach import routes
from bot.discord_ui.coach.handlers import CoachHandlers, check_is_private
from bot.discord_ui.coach.retry_screens import comparison_screen, hand_screen
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.games.hand_clicks import HandClick, Selection, recovered
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.rules.contract import NotInHand, Refusal
from bot.storage.database import Database

SELECTIONS_KEPT = 1000


class RetryHandlers(CoachHandlers):
    def __init__(self, database: Database, reviewer: Reviewer, emojis: Emojis) -> None:
        super().__init__(database, reviewer, emojis)
        self._selections: OrderedDict[int | None, Selection] = OrderedDict()
        """By the id of the message that shows the hand."""

    @routes.TRY_AGAIN.handler
    async def try_again(self, reply: Reply, match_id: int, decision: int) -> None:
        await self._select(reply, match_id, decision, lambda click: Selection(decision))

    @routes.CARD.handler
    async def tap_card(self, reply: Reply, match_id: int, decision: int, index: int) -> None:
        await self._select(reply, match_id, decision, lambda click: click.tap_card(index))

    @routes.TURN_PAGE.handler
    async def turn_page(self, reply: Reply, match_id: int, decision: int, page: int) -> None:
        await self._select(reply, match_id, decision, lambda click: click.turn_page(page))

    @routes.MOVE.handler
    async def move(self, reply: Reply, match_id: int, decision: int, bits: int, move: str) -> None:
        match, mistake = await self._mistake(reply, match_id, decision)
        # Nothing is at stake here, so the button's label stands even if a later tap crossed it.
        click = _click(reply, match, decision, Selection())
        try:
            action = click.action(bits, move)
            retries.check(match.game, click.view, action)
        except Refusal:  # the hand offers no such move
            raise Outdated from None
        found = await self._reviewer.compare(match, mistake, action)
        context = self._context(reply, match)
        await reply.update(comparison_screen(match, mistake, action, found, context))

    async def _select(
        self, reply: Reply, match_id: int, decision: int, change: Callable[[HandClick], Selection]
    ) -> None:
        """Change the selection on the clicked hand, and redraw the hand."""
        match, mistake = await self._mistake(reply, match_id, decision)
        remembered = self._selections.get(reply.clicked_id, Selection())
        try:
            selection = change(_click(reply, match, decision, remembered))
        except NotInHand:
            raise Outdated from None
        self._selections[reply.clicked_id] = selection
        if len(self._selections) > SELECTIONS_KEPT:
            self._selections.popitem(last=False)
        context = self._context(reply, match)
        await reply.update(hand_screen(match, mistake, selection.picks, selection.page, context))

    async def _mistake(
        self, reply: Reply, match_id: int, decision: int
    ) -> tuple[OwnMatch, Finding]:
        check_is_private(reply)
        match = await self._match(reply, match_id)
        for mistake in match.review.mistakes if match.review else ():
            if mistake.decision == decision:
                return match, mistake
        raise Outdated


def _click(reply: Reply, match: OwnMatch, decision: int, remembered: Selection) -> HandClick:
    view = match.decisions[decision].view
    selection = recovered(remembered, reply, routes.MOVE, decision, view)
    return HandClick(reply, GAME_UIS[match.game], view, decision, selection)
