"""The base of the coach's handlers."""

from discord.utils import utcnow

from bot.coach import store
from bot.coach.reviewer import Reviewer
from bot.coach.store import OwnMatch
from bot.discord_ui.coach import words
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.storage.database import Database


class CoachHandlers(Handlers):
    def __init__(self, database: Database, reviewer: Reviewer, emojis: Emojis) -> None:
        super().__init__(database)
        self._reviewer, self._emojis = reviewer, emojis

    async def _match(self, reply: Reply, match_id: int) -> OwnMatch:
        """Load the match for whoever clicked. No button names a user, so nobody gets another's
        review.
        """
        async with self._database.read() as session:
            return await store.load(session, reply.server_id, match_id, reply.user_id, utcnow())

    def _context(self, reply: Reply, match: OwnMatch) -> RenderContext:
        return words.context_for(match, reply.language, self._emojis)


def check_is_private(reply: Reply) -> None:
    """Refuse a click on a public message, because the answer would put a hand in its place."""
    if not (reply.on_private_message or reply.is_in_own_dm):
        raise Outdated
