"""Whether a table's thread is locked. Nobody can press a button in a locked thread."""

import discord

from bot.discord_ui.kit import errors, http
from bot.discord_ui.kit.downtime import Downtime
from bot.discord_ui.kit.rate_limit import Urgency
from bot.discord_ui.table.publisher.services import PublisherServices


def is_locked(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.locked


class ThreadLock:
    """Trusts only the gateway or a read of the thread. A request's error just prompts a read."""

    def __init__(self, services: PublisherServices, channel_id: int) -> None:
        self.downtime = Downtime()
        self._services, self._channel_id = services, channel_id
        self._is_suspected = False
        if is_locked(services.client.get_channel(channel_id)):
            self.suspect()

    @property
    def needs_reading(self) -> bool:
        """Whether the thread may be locked. An unlock event can be missed, so only a read tells."""
        return self._is_suspected or self.downtime.is_down

    def suspect(self) -> None:
        """Read the thread soon, because something suggests that it has been locked."""
        channel = self._services.client.get_channel(self._channel_id)
        if not (self.needs_reading or isinstance(channel, discord.abc.GuildChannel)):
            self._is_suspected = True
            self._services.background.start(self.read)

    async def note(self, *, locked: bool) -> None:
        self._is_suspected = False
        self.downtime.set(down=locked)
        if locked:
            await self._services.tables.channel_locked(self._channel_id)

    async def read(self) -> bool:
        """Ask Discord, and say whether the thread is usable: neither deleted nor locked."""
        client = self._services.client
        try:
            async with client.rate_limit.spending(Urgency.PING):
                with http.urgent():
                    channel = await client.fetch_channel(self._channel_id)
        except errors.FAILURES as error:
            errors.count(error)
            if errors.code_of(error) == errors.UNKNOWN_CHANNEL:
                await self._services.tables.channel_gone(self._channel_id)
                return False
            self._is_suspected &= errors.may_pass(error)
        else:
            await self.note(locked=is_locked(channel))
        return not self.downtime.is_down
