"""The link that adds the bot to a server, with its bot user and the permissions that it needs."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, attach_files=True, send_messages_in_threads=True
)


def invite_link(client: discord.Client) -> str:
    assert client.application_id
    return discord.utils.oauth_url(client.application_id, permissions=PERMISSIONS)
