"""Noticing that a player has left the server.

Discord tells only bots with a privileged intent, so this asks, and only when it matters:
when a player is kept waiting by someone else's seat or consent.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from bot.discord_ui.kit import errors
from bot.discord_ui.kit.reply import Reply
from bot.tables import presence
from bot.tables.open_tables import OpenTables
from bot.tables.refusals import NoTable, NotSeated


async def drop_departed(
    reply: Reply, tables: OpenTables, table_id: int, user_ids: Iterable[int]
) -> None:
    guild = reply.interaction.guild
    assert guild
    for user_id in user_ids:
        try:
            await guild.fetch_member(user_id)
        except errors.FAILURES as error:
            if errors.code_of(error) == errors.UNKNOWN_MEMBER:
                with suppress(NotSeated, NoTable):
                    await tables.update(table_id, partial(presence.leave, user_id=user_id))
