"""/season list and /season end."""

from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.discord_ui.client import Client
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.screen import screen
from bot.discord_ui.league import season_screens as screens
from bot.discord_ui.league.access import managed_guild, open_season
from bot.discord_ui.league.scheduler import LeagueScheduler
from bot.league.boards import podiums
from bot.league.seasons import AlreadyEnded, all_seasons, end_season
from bot.locales import N_
from bot.storage.database import Database


def install(client: Client, scheduler: LeagueScheduler) -> None:
    database = client.database
    group = app_commands.Group(name="season", description=N_("This server's seasons"))

    @group.command(name="list", description=N_("See every season and its champions"))
    async def list_(interaction: discord.Interaction[Any]) -> None:
        await _list(database, Reply.to(interaction), 0)

    @group.command(description=N_("End the season now and begin the next (Manage Server)"))
    @app_commands.describe(name=N_("A name for the next season"))
    async def end(
        interaction: discord.Interaction[Any],
        name: app_commands.Range[str, 1, screens.NAME_LIMIT] | None = None,
    ) -> None:
        reply = Reply.to(interaction)
        managed_guild(reply)
        season = await open_season(database, reply)
        await reply.privately(screens.confirm_screen(season, _tidied(name or ""), reply.language))

    client.tree.add_command(group)
    client.router.add(screens.LIST, partial(_list, database))
    client.router.add(screens.END, partial(_end, database, scheduler))
    client.router.add(screens.KEEP, _keep)


async def _list(database: Database, reply: Reply, page: int) -> None:
    await open_season(database, reply)
    async with database.read() as session:
        onwards = (await all_seasons(session, reply.guild_id))[page * screens.A_PAGE :]
        listed = [
            screens.Listed(season, await podiums(session, season))
            for season in onwards[: screens.A_PAGE]
        ]
    await reply.update(
        screens.list_screen(listed, page, len(onwards) > screens.A_PAGE, reply.language)
    )


async def _end(
    database: Database, scheduler: LeagueScheduler, reply: Reply, number: int, name: str
) -> None:
    _, guild_id = reply.language, managed_guild(reply)
    try:
        async with database.write() as session:
            begun = await end_season(session, guild_id, number, _tidied(name) or None, utcnow())
    except AlreadyEnded:
        raise Problem(_("That season has already ended.")) from None
    scheduler.wake()
    await reply.update(screens.begun_screen(begun, _))


async def _keep(reply: Reply) -> None:
    _ = reply.language
    await reply.update(screen(_("The season goes on.")))


def _tidied(name: str) -> str:
    return " ".join("".join(max(character, " ") for character in name).split())
