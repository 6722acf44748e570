"""The links that add the bot to a server, and the app to a user's own account."""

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
    """The link that adds the bot user to a server, with the permissions that it needs."""
    assert client.application_id
    permissions = PERMISSIONS | discord.Permissions(**more)
    return discord.utils.oauth_url(client.application_id, permissions=permissions)


def user_install_link(client: discord.Client) -> str:
    """The link that adds the app to a user's account. The portal must allow user installs."""
    assert client.application_id
    link = discord.utils.oauth_url(client.application_id, scopes=["applications.commands"])
    return f"{link}&integration_type={discord.app_commands.AppInstallationType.USER}"


def without_bot_user(client: discord.Client, _: Language) -> str:
    return _(
        "I was added to this server without my bot user, so I can't keep a table here. "
        "Someone with **Manage Server** can [add me again]({link}).",
        link=invite_link(client),
    )
