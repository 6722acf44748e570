"""Call players: choosing whom a lobby mentions, and posting the mention."""

import asyncio
import random
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

import discord
from discord.utils import as_chunks, utcnow

from bot.discord_ui import channels, members
from bot.discord_ui.access import cannot_post
from bot.discord_ui.kit import errors
from bot.discord_ui.kit.cooldown import Cooldown
from bot.discord_ui.kit.rate_limit import Urgency
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.text import countdown
from bot.discord_ui.table.publisher.channel_sender import ShutOut
from bot.discord_ui.table.publisher.table_messages import TableMessages
from bot.discord_ui.table.screens.call import call
from bot.league import game_pings
from bot.locales import Language, language
from bot.storage.database import Database
from bot.tables import lobby
from bot.tables.open_tables import OpenTables
from bot.tables.table import Table
from bot.tables.view import view

MOST_CALLED = 20
MOST_CANDIDATES = 500
"""Discord is asked about 100 members at a time, so a call makes at most five such requests."""
MOST_THREAD_LOOKUPS = 40
"""In a private thread, each member takes a further request."""
SEARCH_COOLDOWN = timedelta(seconds=15)
"""A search that finds nobody does not use up the call, so this keeps it from being repeated."""


class Caller:
    def __init__(self, tables: OpenTables, database: Database) -> None:
        self._tables, self._database = tables, database
        self._in_server: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._searches = Cooldown(SEARCH_COOLDOWN)

    async def call(self, reply: Reply, messages: TableMessages) -> int:
        """Call people to a lobby as its host, and give their number."""
        # A server's lobbies call in turn, so that the second lobby chooses other people.
        async with self._in_server.setdefault(reply.guild_id, asyncio.Lock()):
            # Refuse now if the call would be refused, before Discord is asked anything.
            table = lobby.use_call(self._tables.get(messages.id), reply.user_id)
            await self._check_not_too_soon(reply)
            if not (chosen := await self._choose(reply, table)):
                raise Problem(_nobody(reply.language))
            table = await self._tables.update(table.id, lobby.use_call, reply.user_id)
            called: Mapping[int, datetime | None] = {}
            try:
                unseated = [user_id for user_id in chosen if user_id not in table.humans]
                # Two transactions, so that each locks rows in one order and none can deadlock.
                async with self._database.write() as session:
                    await game_pings.note_caller(session, table.guild_id, reply.user_id, utcnow())
                async with self._database.write() as session:
                    called = await game_pings.note_call(session, table.guild_id, unseated, utcnow())
                await _post(reply, messages, table, [one for one in chosen if one in called])
            except Exception as error:
                # A post that Discord never answered may have notified everyone, so it counts.
                if not errors.may_land_late(error):
                    await self._give_back(table, reply.user_id, called)
                raise
            return len(called)

    async def _check_not_too_soon(self, reply: Reply) -> None:
        """Without this limit, one person could call everybody by opening lobby after lobby."""
        _ = reply.language
        async with self._database.read() as session:
            at = await game_pings.may_call_at(session, reply.guild_id, reply.user_id)
        if at and utcnow() < at:
            raise Problem(
                _("You can call players once an hour. Try again {when}.", when=countdown(at))
            )

    async def _choose(self, reply: Reply, table: Table) -> list[int]:
        _, guild_id = reply.language, table.guild_id
        async with self._database.read() as session:
            waiting = await game_pings.candidates(session, guild_id, utcnow(), MOST_CANDIDATES)
        waiting = [one for one in waiting if one not in (*table.humans, *table.turned_away)]
        if not waiting:
            return []
        self._searches.check(reply)
        try:
            chosen = await self._who_can_see(reply, waiting)
        except (*errors.FAILURES, discord.ConnectionClosed) as error:
            errors.report(error, f"look up members to call (server {guild_id})")
            self._searches.start(reply)
            raise Problem(
                _("I couldn't check who can see this channel. Please try again in a moment.")
            ) from None
        if not chosen:
            self._searches.start(reply)
        return chosen

    async def _who_can_see(self, reply: Reply, user_ids: Sequence[int]) -> list[int]:
        """The first of these users who are in the server and can see the lobby's channel."""
        client, here = reply.interaction.client, reply.interaction.channel
        guild = client.get_guild(reply.guild_id)
        thread = here if isinstance(here, discord.Thread) else None
        channel_id = thread.parent_id if thread else reply.interaction.channel_id
        if not (guild and (channel := guild.get_channel(channel_id or 0))):
            return []
        if thread and thread.is_private():
            # Only a few can be looked up, and in a fixed order outsiders would always come first.
            user_ids = random.sample(user_ids, len(user_ids))
        chosen: list[int] = []
        lookups = 0
        for batch in as_chunks(user_ids, members.MOST_AT_ONCE):
            present = await members.look_up(guild, batch)
            if departed := [user_id for user_id in batch if user_id not in present]:
                async with self._database.write() as session:
                    await game_pings.switch_off(session, guild.id, *departed)
            for member in filter(None, map(present.get, batch)):
                if not channel.permissions_for(member).view_channel:
                    continue
                # A mention would add an outsider to a private thread.
                if thread and thread.is_private():
                    if (lookups := lookups + 1) > MOST_THREAD_LOOKUPS:
                        return chosen
                    if not await members.is_in_thread(client, thread, member.id):
                        continue
                chosen.append(member.id)
                if len(chosen) == MOST_CALLED:
                    return chosen
        return chosen

    async def _give_back(
        self, table: Table, caller_id: int, called: Mapping[int, datetime | None]
    ) -> None:
        async with self._database.write() as session:
            await game_pings.undo_call(session, table.guild_id, called)
        async with self._database.write() as session:
            await game_pings.note_caller(session, table.guild_id, caller_id, None)
        await self._tables.update(table.id, lobby.give_call_back)


async def _post(reply: Reply, messages: TableMessages, table: Table, user_ids: list[int]) -> None:
    _ = reply.language
    if not user_ids:
        raise Problem(_nobody(_))
    board = messages.board.message
    link = channels.link(table.channel, board.id if board else None)
    shown = call(view(table), user_ids, link, language(table.channel.language))
    try:
        await messages.sender.post(shown, Urgency.PING, stays=True, nonce=f"call{table.id}")
    except ShutOut:
        why = cannot_post(reply.interaction, _) or _("I can't post in this channel just now.")
        raise Problem(why) from None


def _nobody(_: Language) -> str:
    return _(
        "There is nobody to call just now, so you still have your call.\n"
        "I call people who have switched on **Ping me for games** in `/help`, can see this "
        "channel, and have not been called in the last three hours."
    )
