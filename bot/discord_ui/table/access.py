"""Whether the bot could keep a table where one is asked for. Commands reach it regardless."""

import discord

from bot.discord_ui.invite import invite_link
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.table.screens.refusals import cannot_post


async def check_access(reply: Reply) -> None:
    """Raise a `Problem` that says what to do, if it could not."""
    _, interaction, client = reply.language, reply.interaction, reply.interaction.client
    assert client.user
    if client.get_guild(reply.guild_id) is None:
        raise Problem(
            _(
                "I was added to this server without my bot user, so I can't keep a table here. "
                "Someone with **Manage Server** can [add me again]({link}).",
                link=invite_link(client),
            )
        )
    if why := cannot_post(interaction, _):
        raise Problem(why)
    if await _is_outside_private_thread(interaction, client.user.id):
        raise Problem(
            _(
                "I'm not in this private thread yet. Mention me here (<@{bot_id}>), "
                "and then try again.",
                bot_id=client.user.id,
            )
        )


async def _is_outside_private_thread(interaction: discord.Interaction, bot_id: int) -> bool:
    thread = interaction.channel
    if not (isinstance(thread, discord.Thread) and thread.is_private()):
        return False
    if interaction.app_permissions.manage_threads:  # which opens every private thread
        return False
    try:
        await thread.fetch_member(bot_id)
    except (discord.Forbidden, discord.NotFound):
        return True
    return False
