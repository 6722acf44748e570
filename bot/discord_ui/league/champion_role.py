"""The role that a server's champions hold until the next season ends.

The bot gives only a role that it has created. It could not check that another role is safe, because
Discord does not say what a role may do in channels that the bot cannot view.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress

import discord

from bot.discord_ui.invite import invite_link
from bot.discord_ui.kit import errors
from bot.league import champions
from bot.league.servers import lock_server
from bot.locales import CODES, N_, Language, language
from bot.storage.database import Database
from bot.storage.models.league import Server

_NAME = N_("Kinotoyon champion")
_MOST_ROLES = 250


def obstacle(
    client: discord.Client,
    guild: discord.Guild,
    server: Server,
    held: Collection[int],
    _: Language,
) -> str | None:
    """Why the bot cannot create or give its role, or take back a `held` role. None if it can."""
    own = guild.get_role(server.champion_role_id or 0) if server.has_champion_role else None
    roles = [*filter(None, (own, *map(guild.get_role, held)))]
    if (server.has_champion_role or roles) and not guild.me.guild_permissions.manage_roles:
        link = invite_link(client, manage_roles=True)
        return _("To give this role I need **Manage Roles**: [grant it]({link}).", link=link)
    for role in roles:
        if not role.is_assignable():
            return _("Move my own role above {role}, in the server's settings.", role=role.mention)
    if own or not server.has_champion_role:
        return None
    if len(guild.roles) >= _MOST_ROLES:
        return _("This server has as many roles as Discord allows. Delete one to make room.")
    if server.champion_role_id and not server.champions_changed:
        return _(
            "The role was deleted. I'll make another when the season ends, "
            "or now if you turn this off and on."
        )
    return None


async def settle(database: Database, guild: discord.Guild) -> bool:
    """Create the role if it is missing, take it from former champions, and give it to new ones.

    Returns False if some of that could not be done. Calls must not overlap, or they could create
    two roles.
    """
    async with database.read() as session:
        server = await session.get_one(Server, guild.id)
    own = await _own_role(database, guild, server) if server.has_champion_role else None
    async with database.read() as session:
        changes = await champions.changes_due(session, guild.id)
    if changes is None:
        return False
    # Only one role is stored for each member, so a new role must wait until the old role is gone.
    stuck = set()
    for holdings, gives in zip(changes, (False, True), strict=True):
        for user_id, role_id in holdings:
            role = own if gives else guild.get_role(role_id)
            is_done = user_id not in stuck and (
                await _change(role, user_id, gives) if role else not gives
            )
            if not is_done:
                stuck.add(user_id)
                continue
            async with database.write() as session:
                await champions.note_role(session, guild.id, user_id, role_id if gives else None)
    if server.has_champion_role and own is None:
        return False
    async with database.write() as session:
        return await champions.note_checked(session, guild.id)


async def _own_role(
    database: Database, guild: discord.Guild, server: Server
) -> discord.Role | None:
    if role := guild.get_role(server.champion_role_id or 0):
        return role
    if not guild.me.guild_permissions.manage_roles:
        return None
    try:
        roles = await guild.fetch_roles()  # The cache may not have a new role yet.
        role = _made_earlier(roles, server) or await _make(database, guild, server, roles)
    except errors.FAILURES as error:
        errors.report(error, f"make the champion role (server {guild.id})")
        return None
    async with database.write() as session:
        stored = await lock_server(session, guild.id)
        stored.champion_role_id, stored.champion_role_after = role.id, None
    return role


def _made_earlier(roles: Sequence[discord.Role], server: Server) -> discord.Role | None:
    """Find the stored role, or a role that the bot created but whose id it never stored.

    A crash or an unanswered request can lose the id.
    """
    names, after = {language(code)(_NAME) for code in CODES}, server.champion_role_after
    for role in roles:
        is_lost = after and role.id > after and role.name in names and not role.permissions.value
        if is_lost or role.id == server.champion_role_id:
            return role
    return None


async def _make(
    database: Database, guild: discord.Guild, server: Server, roles: Sequence[discord.Role]
) -> discord.Role:
    async def note_request(after: int | None) -> None:
        async with database.write() as session:
            (await lock_server(session, guild.id)).champion_role_after = after

    name = language(server.language or guild.preferred_locale.value)(_NAME)
    await note_request(max(role.id for role in roles))
    try:
        # A role created with no permissions argument would get a copy of @everyone's.
        return await guild.create_role(name=name, permissions=discord.Permissions.none())
    except discord.HTTPException as error:
        if not errors.may_pass(error):
            # Discord refused, so a role that someone creates later must not be taken for the bot's.
            await note_request(None)
        raise


async def _change(role: discord.Role, user_id: int, gives: bool) -> bool:
    guild = role.guild
    if not (guild.me.guild_permissions.manage_roles and role.is_assignable()):
        return False
    try:
        with suppress(discord.NotFound):  # The member has left the server.
            member = await guild.fetch_member(user_id)
            await (member.add_roles if gives else member.remove_roles)(role)
    except errors.FAILURES as error:
        errors.report(error, f"change the champion role (server {guild.id})")
        return False
    return True
