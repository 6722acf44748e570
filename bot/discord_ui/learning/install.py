"""`/help`, the two `rules` commands, and the buttons that open and turn the pages."""

import asyncio
from typing import Any

from discord import app_commands

from bot.discord_ui.client import Client
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.learning.help import help_screen
from bot.discord_ui.learning.pages import PAGE, page_screen
from bot.discord_ui.routes import RULES
from bot.locales import N_


def install(client: Client) -> None:
    client.tree.add_command(_help)
    for game in GAME_UIS:
        client.groups[game].add_command(_rules_command(game))
    client.router.add(RULES, _open_rules)
    client.router.add(PAGE, _turn_page)


@command(N_("What this bot does, and all its commands"), name="help")
async def _help(reply: Reply) -> None:
    await reply.privately(help_screen(reply.language))


def _rules_command(game: str) -> app_commands.Command[Any, ..., None]:
    @command(N_("Learn the game from a few illustrated pages"))
    async def rules(reply: Reply) -> None:
        await _open_rules(reply, game)

    return rules


async def _open_rules(reply: Reply, game: str) -> None:
    await reply.privately(await _page(reply, game, 1))


async def _turn_page(reply: Reply, game: str, number: int) -> None:
    # Pages are always private, so on any other message this id is forged and must edit nothing.
    if not reply.on_private_message:
        raise Outdated
    await reply.update(await _page(reply, game, number))


async def _page(reply: Reply, game: str, number: int) -> Screen:
    pages = GAME_UIS[game].rules_pages(reply.language) if game in GAME_UIS else ()
    if not 1 <= number <= len(pages):
        raise Outdated
    draw = pages[number - 1].illustration
    picture = await asyncio.to_thread(draw) if draw and reply.may_attach else None
    in_server = reply.interaction.guild_id is not None
    return page_screen(game, pages, number, picture, reply.language, in_server=in_server)
