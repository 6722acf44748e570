"""What every change to a theme involves: checking the user, the moderation log, and lobbies."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from sqlalchemy.ext.asyncio import AsyncSession

from bot.discord_ui.handlers import moderators_request
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Button
from bot.discord_ui.rosters.themes import access, screens
from bot.league import themes
from bot.league.mod_log import Action, record
from bot.league.servers import lock_server
from bot.rosters import previews
from bot.rosters.previews import ForTheme
from bot.rules.contract import Birthday
from bot.storage.database import Database
from bot.tables.open_tables import OpenTables


class ThemeChanges:
    def __init__(self, database: Database, tables: OpenTables) -> None:
        self._database, self._tables = database, tables

    @asynccontextmanager
    async def changing(
        self, reply: Reply, theme_id: int, action: Action = Action.EDIT_THEME
    ) -> AsyncIterator[tuple[AsyncSession, int]]:
        """A transaction in which this user may change the theme, and the id of its author."""
        async with self._database.write(erasing=True) as session:
            await lock_server(session, reply.guild_id)
            author_id = (await access.editable(session, reply, theme_id)).author_id
            assert author_id is not None  # only the built-in theme has no author
            if action is Action.EDIT_THEME:
                await access.check_may_write(session, reply)
            yield session, author_id
            if author_id != reply.user_id:
                await record(session, moderators_request(reply), action, user_id=author_id)
        await self._tables.update_themes(reply.guild_id)

    async def target(self, reply: Reply, typed: str) -> ForTheme:
        """A new theme with this name, or the existing theme if the user may replace it."""
        guild_id, name = reply.guild_id, access.as_name(typed, reply.language)
        async with self._database.read() as session:
            known = await themes.all_themes(session, guild_id)
            same = themes.with_name(known, name)
            if same and await access.may_edit(session, reply, same):
                await access.check_may_write(session, reply)
                return ForTheme(guild_id, same.typed_name, same.id, replaces=True)
            await access.check_may_create(session, reply, name)
        return ForTheme(guild_id, name)

    async def import_preview(
        self, reply: Reply, preview_id: int, target: ForTheme, birthdays: Sequence[Birthday]
    ) -> None:
        _, theme_id = reply.language, target.theme_id
        if target.guild_id != reply.guild_id:
            raise Outdated
        if theme_id is None:
            theme_id = await self._create(reply, preview_id, target.name, birthdays)
        else:
            async with self.changing(reply, theme_id) as (session, _author_id):
                await previews.discard(session, reply.user_id, preview_id)
                await (themes.refill if target.replaces else themes.add)(
                    session, theme_id, birthdays
                )
                if target.replaces:  # all of its entries are now this member's text
                    user = reply.interaction.user
                    await themes.set_author(
                        session, reply.guild_id, theme_id, user.id, user.display_name
                    )
        await self.show(reply, theme_id, 0, _("Saved."))

    async def show(
        self,
        reply: Reply,
        theme_id: int,
        page: int,
        news: str | None = None,
        undo: Button | None = None,
    ) -> None:
        async with self._database.read() as session:
            shown = await access.contents(session, reply, theme_id)
        await reply.update(screens.theme_screen(shown, page, news, reply.language, undo))

    async def _create(
        self, reply: Reply, preview_id: int, name: str, held: Sequence[Birthday]
    ) -> int:
        guild_id, user = reply.guild_id, reply.interaction.user
        async with self._database.write() as session:
            await lock_server(session, guild_id)
            await previews.discard(session, user.id, preview_id)
            await access.check_may_create(session, reply, name)
            theme_id = await themes.create(
                session, guild_id, name, held, author_id=user.id, author_name=user.display_name
            )
        await self._tables.update_themes(guild_id)
        return theme_id
