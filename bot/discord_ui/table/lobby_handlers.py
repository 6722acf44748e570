"""The lobby's buttons, and the buttons, menus and form of its Options."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cached_property
from typing import TypeVarTuple

from bot.discord_ui.access import check_not_behind
from bot.discord_ui.games import house_rules
from bot.discord_ui.kit.inputs import open_form
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Button
from bot.discord_ui.table import routes
from bot.discord_ui.table.calling import Caller
from bot.discord_ui.table.handlers import TableHandlers
from bot.discord_ui.table.publisher.table_messages import TableMessages
from bot.discord_ui.table.screens.changed_terms import offer_code, read_offer
from bot.discord_ui.table.screens.options import options, themes_page
from bot.discord_ui.themes import chosen_id
from bot.tables import consent, lobby
from bot.tables.refusals import Stale
from bot.tables.table import Status, Table
from bot.tables.view import view

Arguments = TypeVarTuple("Arguments")


class LobbyHandlers(TableHandlers):
    @cached_property
    def _caller(self) -> Caller:
        return Caller(self._tables, self._database)

    @routes.JOIN.handler
    async def join(self, reply: Reply, table_id: int, code: str) -> None:
        await self._join(reply, table_id, read_offer(code, self._tables.get(table_id).terms))

    @routes.ACCEPT.handler
    async def accept(self, reply: Reply, table_id: int, code: str) -> None:
        async with self._publisher.handling(reply, table_id):
            seen = read_offer(code, self._tables.get(table_id).terms)
            await self._tables.update(table_id, consent.accept, reply.user_id, seen)
            if reply.on_private_message:
                await self._show_options(reply, table_id)

    @routes.LEAVE.handler
    async def leave(self, reply: Reply, table_id: int) -> None:
        await self._change(reply, table_id, lobby.leave)

    @routes.OPTIONS.handler
    async def open_options(self, reply: Reply, table_id: int) -> None:
        async with self._as_host(reply, table_id):
            await self._show_options(reply, table_id)

    @routes.ADD_COMPUTER.handler
    async def add_computer(self, reply: Reply, table_id: int) -> None:
        async with self._as_host(reply, table_id):
            await self._set(reply, table_id, lobby.add_computer)

    @routes.REMOVE_COMPUTER.handler
    async def remove_computer(self, reply: Reply, table_id: int) -> None:
        async with self._as_host(reply, table_id):
            await self._set(reply, table_id, lobby.remove_computer)

    @routes.SET_LENGTH.handler
    async def set_length(self, reply: Reply, table_id: int) -> None:
        try:
            (length,) = map(int, reply.values)
        except ValueError:
            raise Outdated from None
        async with self._as_host(reply, table_id):
            await self._set(reply, table_id, lobby.set_length, length)

    @routes.SET_RATED.handler
    async def set_rated(self, reply: Reply, table_id: int, rated: int) -> None:
        async with self._as_host(reply, table_id):
            await self._set(reply, table_id, lobby.set_rated, bool(rated))

    @routes.HOUSE_RULES.handler
    async def open_house_rules(self, reply: Reply, table_id: int) -> None:
        _ = reply.language
        async with self._as_host(reply, table_id):
            table = self._tables.get(table_id)
            lobby.check_host(table, reply.user_id)
            game, chosen = table.terms.game, table.terms.options
            note = _("A match is casual unless it has this server's standard rules.")
            form = house_rules.form(game, chosen, routes.SET_HOUSE_RULES(table_id), note, _)
            await open_form(reply, form, Button(_("House rules"), routes.HOUSE_RULES(table_id)))

    @routes.SET_HOUSE_RULES.handler
    async def set_house_rules(self, reply: Reply, table_id: int) -> None:
        async with self._as_host(reply, table_id):
            chosen = house_rules.read_form(self._tables.get(table_id).terms.game, reply)
            await self._set(reply, table_id, lobby.set_house_rules, chosen)

    @routes.SET_THEME.handler
    async def set_theme(self, reply: Reply, table_id: int) -> None:
        theme_id = chosen_id(reply.values)
        async with self._as_host(reply, table_id):
            await self._set(reply, table_id, lobby.set_theme, theme_id)

    @routes.THEMES.handler
    async def all_themes(self, reply: Reply, table_id: int, page: int) -> None:
        async with self._as_host(reply, table_id):
            table = self._tables.get(table_id)
            lobby.check_host(table, reply.user_id)
            await reply.update_privately(themes_page(view(table), page, reply.language))

    @routes.CALL.handler
    async def call_players(self, reply: Reply, table_id: int) -> None:
        _ = reply.language
        async with self._as_host(reply, table_id) as messages:
            called = await self._caller.call(reply, messages)
            news = _.plural("📣 I've called {n} person.", "📣 I've called {n} people.", called)
            await self._show_options(reply, table_id, news)

    @routes.START.handler
    async def start(self, reply: Reply, table_id: int) -> None:
        async with self._as_host(reply, table_id):
            check_not_behind(reply)
            for _id, code in filter(None, map(routes.JOIN.match, reply.controls)):
                seen = read_offer(code, self._tables.get(table_id).terms)
                await self._tables.update(table_id, consent.before_start, reply.user_id, seen)
            await self._tables.start(table_id, reply.user_id)

    async def _show_options(self, reply: Reply, table_id: int, news: str | None = None) -> None:
        table = self._tables.get(table_id)
        lobby.check_lobby(table)
        await reply.update_privately(options(view(table), reply.user_id, reply.language, news))

    async def _set(
        self,
        reply: Reply,
        table_id: int,
        change: Callable[[Table, int, *Arguments], Table],
        *arguments: *Arguments,
    ) -> None:
        """Make a change from Options, and redraw Options.

        A host who changes one term accepts them all. An edit to the theme or an earlier host's
        change does not redraw Options, so this is refused if Options did not show that change.
        """
        _, user_id = reply.language, reply.user_id
        shown = [code for _id, code in filter(None, map(routes.ACCEPT.match, reply.controls))]

        def if_seen(table: Table) -> Table:
            changed = change(table, user_id, *arguments)
            code = offer_code(table.terms.game, table.offer)
            if user_id in consent.awaited(table) and code not in shown:
                raise Stale
            return changed

        news = None
        try:
            await self._tables.update(table_id, if_seen)
        except Stale:
            news = _("Someone else changed the terms first. Check them, and try again.")
        await self._show_options(reply, table_id, news)

    @asynccontextmanager
    async def _as_host(self, reply: Reply, table_id: int) -> AsyncIterator[TableMessages]:
        """Handle a press whose answer depends on who the host is.

        The host is the first person seated. So anyone seated ahead of this user who has left the
        server is unseated first, which may make this user the host.
        """
        async with self._publisher.handling(reply, table_id) as messages:
            table = self._tables.get(table_id)
            if table.status is Status.LOBBY and reply.user_id in table.humans:
                ahead = table.humans[: table.humans.index(reply.user_id)]
                await self._drop_departed(reply, table_id, ahead)
            yield messages
