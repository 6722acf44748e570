"""The lobby's buttons, menus and form."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.discord_ui.access import check_not_behind
from bot.discord_ui.games import house_rules
from bot.discord_ui.kit.inputs import open_form
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Button, screen
from bot.discord_ui.table import routes
from bot.discord_ui.table.handlers import TableHandlers
from bot.discord_ui.table.screens.changed_terms import read_offer
from bot.discord_ui.table.screens.lobby import themes_page
from bot.discord_ui.themes import OWN_LISTS, chosen_id, theme_title
from bot.tables import consent, lobby
from bot.tables.table import Status
from bot.tables.view import view


class LobbyHandlers(TableHandlers):
    @routes.JOIN.handler
    async def join(self, reply: Reply, table_id: int, code: str) -> None:
        await self._join(reply, table_id, read_offer(code, self._tables.get(table_id).terms))

    @routes.ACCEPT.handler
    async def accept(self, reply: Reply, table_id: int, code: str) -> None:
        async with self._publisher.handling(reply, table_id):
            seen = read_offer(code, self._tables.get(table_id).terms)
            await self._tables.update(table_id, consent.accept, reply.user_id, seen)

    @routes.LEAVE.handler
    async def leave(self, reply: Reply, table_id: int) -> None:
        await self._change(reply, table_id, lobby.leave)

    @routes.ADD_COMPUTER.handler
    async def add_computer(self, reply: Reply, table_id: int) -> None:
        await self._change(reply, table_id, lobby.add_computer)

    @routes.REMOVE_COMPUTER.handler
    async def remove_computer(self, reply: Reply, table_id: int) -> None:
        await self._change(reply, table_id, lobby.remove_computer)

    @routes.SET_LENGTH.handler
    async def set_length(self, reply: Reply, table_id: int) -> None:
        try:
            (length,) = map(int, reply.values)
        except ValueError:
            raise Outdated from None
        async with self._as_host(reply, table_id):
            await self._tables.update(table_id, lobby.set_length, reply.user_id, length)

    @routes.SET_RATED.handler
    async def set_rated(self, reply: Reply, table_id: int, rated: int) -> None:
        async with self._as_host(reply, table_id):
            await self._tables.update(table_id, lobby.set_rated, reply.user_id, bool(rated))

    @routes.HOUSE_RULES.handler
    async def open_house_rules(self, reply: Reply, table_id: int) -> None:
        _ = reply.language
        async with self._as_host(reply, table_id):
            table = self._tables.get(table_id)
            lobby.check_host(table, reply.user_id)
            game, options = table.terms.game, table.terms.options
            note = _("A match is casual unless it has this server's standard rules.")
            form = house_rules.form(game, options, routes.SET_HOUSE_RULES(table_id), note, _)
            await open_form(reply, form, Button(_("House rules"), routes.HOUSE_RULES(table_id)))

    @routes.SET_HOUSE_RULES.handler
    async def set_house_rules(self, reply: Reply, table_id: int) -> None:
        async with self._as_host(reply, table_id):
            chosen = house_rules.read_form(self._tables.get(table_id).terms.game, reply)
            await self._tables.update(table_id, lobby.set_house_rules, reply.user_id, chosen)

    @routes.SET_THEME.handler
    async def set_theme(self, reply: Reply, table_id: int) -> None:
        _, theme_id = reply.language, chosen_id(reply.values)
        async with self._as_host(reply, table_id):
            table = await self._tables.update(table_id, lobby.set_theme, reply.user_id, theme_id)
            if reply.on_private_message:
                await reply.update(screen(theme_title(table.terms.theme or OWN_LISTS, _)))

    @routes.THEMES.handler
    async def all_themes(self, reply: Reply, table_id: int, page: int) -> None:
        async with self._as_host(reply, table_id):
            table = self._tables.get(table_id)
            lobby.check_host(table, reply.user_id)
            shown = themes_page(view(table), page, reply.language)
            await (reply.update if reply.on_private_message else reply.privately)(shown)

    @routes.START.handler
    async def start(self, reply: Reply, table_id: int) -> None:
        async with self._as_host(reply, table_id):
            check_not_behind(reply)
            for _id, code in filter(None, map(routes.JOIN.match, reply.controls)):
                seen = read_offer(code, self._tables.get(table_id).terms)
                await self._tables.update(table_id, consent.before_start, reply.user_id, seen)
            await self._tables.start(table_id, reply.user_id)

    @asynccontextmanager
    async def _as_host(self, reply: Reply, table_id: int) -> AsyncIterator[None]:
        """Handle a press that only the host may make.

        The host is the first person seated. So anyone seated ahead of this user who has left the
        server is unseated first, which may make this user the host.
        """
        async with self._publisher.handling(reply, table_id):
            table = self._tables.get(table_id)
            if table.status is Status.LOBBY and reply.user_id in table.humans:
                ahead = table.humans[: table.humans.index(reply.user_id)]
                await self._drop_departed(reply, table_id, ahead)
            yield
