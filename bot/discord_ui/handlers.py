"""The base of the classes whose methods answer commands, buttons and forms."""

from discord.ext.commands import Cog

from bot.storage.database import Database


class Handlers(Cog):
    def __init__(self, database: Database) -> None:
        self._database = database
