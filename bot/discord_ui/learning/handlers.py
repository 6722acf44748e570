"""The two `rules` commands, and the buttons that open and turn the pages."""

import asyncio
from collections.abc import Mapping

from bot.discord_ui.games import house_rules
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.learning.screens import PAGE, page_screen
from bot.discord_ui.routes import RULES, TABLE_RULES
from bot.league.servers import server_settings
from bot.locales import N_
from bot.rules import GAMES
from bot.storage.database import Database


class PageHandlers(Handlers):
    @RULES.handler
    async def open_rules(self, reply: Reply, game: str) -> None:
        await _open_standard_rules(self._database, reply, game)

    @TABLE_RULES.handler
    async def open_table_rules(self, reply: Reply, game: str, code: int) -> None:
        await reply.privately(await _page(reply, game, house_rules.from_code(game, code), 1))

    @PAGE.handler
    async def turn_page(self, reply: Reply, game: str, number: int, code: int) -> None:
        # Pages are always private, so on any other message this id is forged.
        if not reply.on_private_message:
            raise Outdated
        await reply.update(await _page(reply, game, house_rules.from_code(game, code), number))


class RulesHandlers(Handlers):
    def __init__(self, database: Database, game: str) -> None:
        super().__init__(database)
        self._game = game

    @command(N_("Learn the game from a few illustrated pages"))
    async def rules(self, reply: Reply) -> None:
        await _open_standard_rules(self._database, reply, self._game)


async def _open_standard_rules(database: Database, reply: Reply, game: str) -> None:
    if game not in GAMES:
        raise Outdated
    changed: Mapping[str, int] = {}
    if guild_id := reply.server_id:
        async with database.read() as session:
            changed = (await server_settings(session, guild_id)).standard_rules.get(game, {})
    await reply.privately(await _page(reply, game, changed, 1))


async def _page(reply: Reply, game: str, changed: Mapping[str, int], number: int) -> Screen:
    _ = reply.language
    pages = GAME_UIS[game].rules_pages(GAMES[game].read_options(changed), _)
    if not 1 <= number <= len(pages):
        raise Outdated
    draw = pages[number - 1].illustration
    picture = await asyncio.to_thread(draw) if draw and reply.may_attach else None
    return page_screen(game, changed, pages, number, picture, _)
