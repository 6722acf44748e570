"""/season list and /season end."""

from discord import app_commands
from discord.utils import utcnow

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.screen import screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.league import season_screens as screens
from bot.discord_ui.league.access import managed_guild, open_season
from bot.discord_ui.league.scheduler import LeagueScheduler
from bot.league.boards import podiums
from bot.league.seasons import AlreadyEnded, all_seasons, end_season
from bot.locales import N_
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
        await reply.privately(screens.confirm_screen(season, _tidied(name or ""), reply.language))

    @screens.LIST.handler
    async def show_list(self, reply: Reply, page: int) -> None:
        await open_season(self._database, reply)
        async with self._database.read() as session:
            onwards = (await all_seasons(session, reply.guild_id))[page * screens.A_PAGE :]
            listed = [
                screens.Listed(season, await podiums(session, season))
                for season in onwards[: screens.A_PAGE]
            ]
        await reply.update(
            screens.list_screen(listed, page, len(onwards) > screens.A_PAGE, reply.language)
        )

    @screens.END.handler
    async def confirm_end(self, reply: Reply, number: int, name: str) -> None:
        _, guild_id = reply.language, managed_guild(reply)
        try:
            async with self._database.write() as session:
                begun = await end_season(session, guild_id, number, _tidied(name) or None, utcnow())
        except AlreadyEnded:
            raise Problem(_("That season has already ended.")) from None
        self._scheduler.wake()
        await reply.update(screens.begun_screen(begun, _))

    @screens.KEEP.handler
    async def keep(self, reply: Reply) -> None:
        _ = reply.language
        await reply.update(screen(_("The season goes on.")))


def _tidied(name: str) -> str:
    return " ".join("".join(max(character, " ") for character in name).split())
