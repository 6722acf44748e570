"""`/table hand`, `leave` and `stop`."""

from discord import app_commands

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.tree import command
from bot.discord_ui.table.seat_clicks import SeatClicks
from bot.locales import N_


class TableCommands(app_commands.Group):
    def __init__(self, seats: SeatClicks) -> None:
        super().__init__(name="table", description=N_("The table in this channel"))
        self._seats = seats

    @command(N_("Show your hand"))
    async def hand(self, reply: Reply) -> None:
        await self._seats.my_hand(reply, self._seats.table_here(reply))

    @command(N_("Leave the table; in a match, the computer takes your seat"))
    async def leave(self, reply: Reply) -> None:
        await self._seats.leave(reply, self._seats.table_here(reply))

    @command(N_("Ask to stop the match; it takes a majority or a moderator"))
    async def stop(self, reply: Reply) -> None:
        await self._seats.stop(reply, self._seats.table_here(reply))
