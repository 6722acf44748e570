"""The handlers of `/season`: listing, renaming and ending seasons."""

from zoneinfo import ZoneInfo

from discord import app_commands
from discord.utils import utcnow

from bot.discord_ui.handlers import Handlers, moderators_request
from bot.discord_ui.kit.reply import Reply, in_words
from bot.discord_ui.kit.screen import screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.league import season_screens as screens
from bot.discord_ui.league.access import managed_guild, open_season
from bot.discord_ui.league.scheduler import LeagueScheduler
from bot.discord_ui.league.words import season_label
from bot.league.boards import final_podiums
from bot.league.mod_log import Action, record
from bot.league.seasons import AlreadyEnded, all_seasons, end_season, next_end, still_open
from bot.locales import N_, Language
from bot.rosters.names import tidy
from bot.storage.database import Database


class SeasonHandlers(Handlers):
    def __init__(self, database: Database, scheduler: LeagueScheduler) -> None:
        super().__init__(database)
        self._scheduler = scheduler

    @command(N_("See every season and its champions"), name="list")
    async def list_(self, reply: Reply) -> None:
        await self.show_list(reply, 0)

    @command(N_("End the season now and begin the next (Manage Server)"))
    @app_commands.describe(name=N_("A name for the next season"))
    async def end(
        self, reply: Reply, name: app_commands.Range[str, 1, screens.NAME_LIMIT] | None = None
    ) -> None:
        managed_guild(reply)
        season = await open_season(self._database, reply)
        ends = next_end(season, ZoneInfo(season.time_zone), utcnow())
        await reply.privately(
            screens.confirm_screen(season, _tidied(name or ""), ends, reply.language)
        )

    @command(N_("Give the running season a name (Manage Server)"))
    @app_commands.describe(name=N_("Its new name"))
    async def rename(
        self, reply: Reply, name: app_commands.Range[str, 1, screens.NAME_LIMIT]
    ) -> None:
        managed_guild(reply)
        await self.set_name(reply, (await open_season(self._database, reply)).number, name)

    @screens.RENAME.handler
    async def set_name(self, reply: Reply, number: int, name: str) -> None:
        _, guild_id = reply.language, managed_guild(reply)
        async with self._database.write() as session:
            season = await still_open(session, guild_id, number, utcnow())
            old_name, season.name = season.name, _tidied(name) or None
            label = season_label(season, _)
            await record(session, moderators_request(reply), Action.RENAME_SEASON, detail=label)
        await reply.update(screens.renamed_screen(season, old_name, _))

    @screens.LIST.handler
    async def show_list(self, reply: Reply, page: int) -> None:
        await open_season(self._database, reply)
        async with self._database.read() as session:
            onwards = (await all_seasons(session, reply.guild_id))[page * screens.A_PAGE :]
            listed = [
                screens.Listed(season, await final_podiums(session, season))
                for season in onwards[: screens.A_PAGE]
            ]
        await reply.update(
            screens.list_screen(listed, page, len(onwards) > screens.A_PAGE, reply.language)
        )

    @screens.END.handler
    async def confirm_end(self, reply: Reply, number: int, name: str) -> None:
        guild_id = managed_guild(reply)
        async with self._database.write() as session:
            begun = await end_season(session, guild_id, number, _tidied(name) or None, utcnow())
            await record(session, moderators_request(reply), Action.END_SEASON, detail=number)
        ended = await self._scheduler.announce_now(guild_id, number)
        await reply.update(screens.begun_screen(ended, begun, reply.language))

    @screens.KEEP.handler
    async def keep(self, reply: Reply) -> None:
        _ = reply.language
        await reply.update(screen(_("The season goes on.")))


@in_words.register
def _already_ended(error: AlreadyEnded, _: Language) -> str:
    return _("That season has already ended.")


def _tidied(name: str) -> str:
    return tidy(name)[: screens.NAME_LIMIT]  # normalising can make a name longer
