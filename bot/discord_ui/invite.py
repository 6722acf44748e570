"""The link that adds the bot to a server, with its bot user and the permissions that it needs."""

import discord

from bot.locales import Language

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    send_messages_in_threads=True,
    create_public_threads=True,
)


def invite_link(client: discord.Client, **more: bool) -> str:
    assert client.application_id
    permissions = PERMISSIONS | discord.Permissions(**more)
    return discord.utils.oauth_url(client.application_id, permissions=permissions)


def without_bot_user(client: discord.Client, _: Language) -> str:
    return _(
        "I was added to this server without my bot user, so I can't keep a table here. "
        "Someone with **Manage Server** can [add me again]({link}).",
        link=invite_link(client),
    )
