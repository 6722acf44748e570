"""The role that a server's champions hold until the next season ends."""

from contextlib import suppress

import discord

from bot.discord_ui.invite import invite_link
from bot.discord_ui.kit import errors
from bot.discord_ui.kit.reply import Problem, Reply
from bot.league import champions
from bot.locales import Language
from bot.storage.database import Database

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    pin_messages=True,
    view_audit_log=True,
    view_guild_insights=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)


def check_choice(reply: Reply, role: discord.Role) -> None:
    """Refuse a role that would make winning, or choosing it, a way to gain powers."""
    _, manager = reply.language, reply.interaction.user
    assert isinstance(manager, discord.Member)
    if role.is_default() or role.managed:
        raise Problem(_("Nobody can give that role. Make one just for champions."))
    if has_powers(role):
        raise Problem(_("That role has moderating powers. Make one without, just for champions."))
    is_above = manager.guild_permissions.manage_roles and role < manager.top_role
    if not (is_above or manager.id == role.guild.owner_id):
        raise Problem(
            _("You can only choose a role that you could give: with Manage Roles, and below yours.")
        )


def has_powers(role: discord.Role) -> bool:
    """Beyond what everyone has, in the server or in any one channel."""
    granted = role.permissions & ~role.guild.default_role.permissions
    for channel in role.guild.channels:
        granted |= channel.overwrites_for(role).pair()[0]
    return bool((granted & _POWERS).value)


def obstacle(client: discord.Client, role: discord.Role, _: Language) -> str | None:
    """What keeps the bot from giving a role, if anything does."""
    if has_powers(role):
        return _("This role has gained moderating powers, so I won't give it.")
    if not role.guild.me.guild_permissions.manage_roles:
        link = invite_link(client, manage_roles=True)
        return _("To give this role I need **Manage Roles**: [grant it]({link}).", link=link)
    if not role.is_assignable():
        return _("To give this role I need my own role to be above it, in the server's settings.")
    return None


async def settle(database: Database, guild: discord.Guild) -> bool:
    """Take the role from those who are no longer champions, and give it to those who are.

    False if some of that could not be done.
    """
    async with database.read() as session:
        changes = await champions.changes_due(session, guild.id)
    if changes is None:
        return False
    stuck = set()  # one role is stored for each member, so their old one must go first
    for holdings, gives in zip(changes, (False, True), strict=True):
        for user_id, role_id in holdings:
            if user_id in stuck or not await _change(guild, user_id, role_id, gives):
                stuck.add(user_id)
                continue
            async with database.write() as session:
                await champions.note_role(session, guild.id, user_id, role_id if gives else None)
    async with database.write() as session:
        return await champions.note_checked(session, guild.id)


async def _change(guild: discord.Guild, user_id: int, role_id: int, gives: bool) -> bool:
    role = guild.get_role(role_id)
    if role is None:
        return True
    may_manage = guild.me.guild_permissions.manage_roles and role.is_assignable()
    if not may_manage or (gives and has_powers(role)):
        return False
    try:
        with suppress(discord.NotFound):  # they have left the server
            member = await guild.fetch_member(user_id)
            await (member.add_roles if gives else member.remove_roles)(role)
    except errors.FAILURES as error:
        errors.report(error, f"change the champion role (server {guild.id})")
        return False
    return True
