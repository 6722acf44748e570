"""`/help`, the two `rules` commands, and the buttons that open and turn the pages."""

import asyncio

from discord.ext.commands import Cog

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.learning.help import help_screen
from bot.discord_ui.learning.pages import PAGE, page_screen
from bot.discord_ui.routes import RULES
from bot.locales import N_


class HelpHandlers(Cog):
    @command(N_("What this bot does, and all its commands"))
    async def help(self, reply: Reply) -> None:
        await reply.privately(help_screen(reply.language))

    @RULES.handler
    async def open_rules(self, reply: Reply, game: str) -> None:
        await reply.privately(await _page(reply, game, 1))

    @PAGE.handler
    async def turn_page(self, reply: Reply, game: str, number: int) -> None:
        # Pages are always private, so on any other message this id is forged.
        if not reply.on_private_message:
            raise Outdated
        await reply.update(await _page(reply, game, number))


class RulesHandlers(Cog):
    def __init__(self, game: str) -> None:
        self._game = game

    @command(N_("Learn the game from a few illustrated pages"))
    async def rules(self, reply: Reply) -> None:
        await reply.privately(await _page(reply, self._game, 1))


async def _page(reply: Reply, game: str, number: int) -> Screen:
    pages = GAME_UIS[game].rules_pages(reply.language) if game in GAME_UIS else ()
    if not 1 <= number <= len(pages):
        raise Outdated
    draw = pages[number - 1].illustration
    picture = await asyncio.to_thread(draw) if draw and reply.may_attach else None
    in_server = reply.interaction.guild_id is not None
    return page_screen(game, pages, number, picture, reply.language, in_server=in_server)
