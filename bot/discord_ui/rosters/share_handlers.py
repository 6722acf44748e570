"""Sharing one's 15, and taking what someone else has shared."""

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.forms import typed
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.tree import command
from bot.discord_ui.languages import public_language
from bot.discord_ui.rosters import share_post
from bot.discord_ui.rosters.list_screens import empty_screen
from bot.discord_ui.rosters.previewer import Previewer
from bot.discord_ui.rosters.themes.editor import ThemeEditor
from bot.discord_ui.rosters.themes.screens import name_form
from bot.league.hidden_names import birthdays_for
from bot.league.members import has_names_hidden
from bot.locales import N_
from bot.rosters import lists
from bot.rosters.limits import IN_PLAY
from bot.rosters.reading.draft import Draft
from bot.storage.database import Database


class ShareHandlers(Handlers):
    def __init__(self, database: Database, previewer: Previewer, editor: ThemeEditor) -> None:
        super().__init__(database)
        self._previewer, self._editor = previewer, editor

    @command(N_("Post your 15 in play for everyone here to see"))
    async def share(self, reply: Reply) -> None:
        user_id, guild_id = reply.user_id, reply.interaction.guild_id
        async with self._database.read() as session:
            own = await lists.entries(session, user_id, IN_PLAY)
            playing = await birthdays_for(
                session, None, own, guild_id=guild_id or 0, owner_id=user_id
            )
        if not playing:
            await reply.privately(empty_screen(reply.language))
            return
        _ = await public_language(self._database, reply)
        await reply.publicly(share_post.share_screen(user_id, playing, _, in_server=bool(guild_id)))

    @share_post.ADD.handler
    async def add_to_list(self, reply: Reply, sharer_id: int, days: str) -> None:
        await self._previewer.offer(reply, await self._draft(reply, sharer_id, days))

    @share_post.SAVE.handler
    async def ask_name(self, reply: Reply, sharer_id: int, days: str) -> None:
        await reply.form(name_form(share_post.NAMED(sharer_id, days), None, reply.language))

    @share_post.NAMED.handler
    async def save_as_theme(self, reply: Reply, sharer_id: int, days: str) -> None:
        target = await self._editor.target(reply, typed(reply, "name"))
        await self._previewer.offer(reply, await self._draft(reply, sharer_id, days), target)

    async def _draft(self, reply: Reply, sharer_id: int, days: str) -> Draft:
        _ = reply.language
        async with self._database.read() as session:
            if await has_names_hidden(session, reply.interaction.guild_id or 0, sharer_id):
                raise Problem(_("A moderator has hidden these names, so they can't be copied."))
        return Draft.of(share_post.shared(reply, days))
