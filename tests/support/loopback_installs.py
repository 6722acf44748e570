"""Who has installed the app and what that allows, as Discord's documentation describes it.

SimCord knows only servers that have the bot, and the bot's own DMs.
"""

from unittest.mock import patch

import discord

from tests.support.loopback_http import failure

SERVER_INSTALL, USER_INSTALL = 0, 1
SERVER, OWN_DM, OTHER_DM = 0, 1, 2
MOST_FOLLOW_UPS = 5
_NEW_MESSAGE = (4, 5)
"""The first responses that make a message: an answer, and "thinking…"."""
_IN_ANY_DM = discord.Permissions(attach_files=True, embed_links=True, mention_everyone=True)
_IN_OWN_DM = _IN_ANY_DM | discord.Permissions(external_emojis=True)
_TO_ANSWER_PUBLICLY = discord.Permissions(send_messages=True, use_external_apps=True)


class Installs:
    def __init__(self, backend, counts):
        self.portal = {SERVER_INSTALL, USER_INSTALL}
        """The installation contexts that are ticked in the developer portal."""
        self.users = set()
        """The ids of the users who have added the app to their accounts."""
        self.servers_without_bot = set()
        self._backend = backend
        self._counts = counts

    def new_server_without_bot(self):
        with patch.object(self._backend, "subscribers", []):  # the bot never hears of it
            guild = self._backend.create_guild("Elsewhere")
        self._hide(guild)
        return guild

    def remove_bot(self, guild_id):
        """Kick the bot from a server. The server, its channels and its messages remain."""
        self._backend.emit("GUILD_DELETE", {"id": str(guild_id)})
        self._hide(self._backend.guilds[guild_id])

    def _hide(self, guild):
        self.servers_without_bot.add(guild.id)
        guild.roles[guild.id].permissions |= _TO_ANSWER_PUBLICLY.value  # Discord's default

    def offers(self, command, user, channel):
        """Whether this user finds the command in this channel."""
        types = set(command.get("integration_types") or [SERVER_INSTALL])
        contexts = command.get("contexts") or [SERVER, OWN_DM, OTHER_DM]
        return self._context(channel) in contexts and bool(
            types & {*self._owners(user.id, channel)}
        )

    def complete(self, payload, user, channel, message):
        """Add to SimCord's interaction what Discord says about where it came from."""
        context, installer_id = self._context(channel), user.id
        if message and message.interaction_metadata and self._is_out_of_reach(channel):
            # Anyone may press a public message's buttons, under the install that posted it.
            installer_id = int(message.interaction_metadata["user"]["id"])
        owners = self._owners(installer_id, channel)
        payload["context"] = context
        payload["authorizing_integration_owners"] = {str(k): str(v) for k, v in owners.items()}
        if context != SERVER:
            allowed = _IN_OWN_DM if context == OWN_DM else _IN_ANY_DM
            payload["app_permissions"] = str(allowed.value)
            return
        payload["guild"] = {"id": str(channel.guild_id), "locale": "en-US", "features": []}
        if self._is_out_of_reach(channel):
            # The app may do no more than its user may.
            users_own = int(payload["member"]["permissions"])
            payload["app_permissions"] = str(users_own & _IN_OWN_DM.value)
            payload["channel"]["permissions"] = str(users_own)
            payload["channel"].pop("permission_overwrites", None)

    def settings(self):
        """The application's `integration_types_config`."""
        return {str(kind): {} for kind in self.portal}

    def refusal(self, request):
        match request.method, request.parts:
            case "PUT", ["applications", _, "commands"]:
                asked = {kind for one in request.body for kind in one["integration_types"] or ()}
                if asked - self.portal:
                    return self._refuse("syncs of a type that is off", 400, 50035)
            case _, ["guilds", guild_id, *_] if int(guild_id) in self.servers_without_bot:
                return self._refuse("requests where the bot is not", 404, 10004)
            case _, ["channels", channel_id, *_]:
                if self._is_out_of_reach(self._backend.channels.get(int(channel_id))):
                    return self._refuse("requests where the bot is not", 403, 50001)
        if request.is_follow_up and (interaction := request.interaction(self._backend)):
            is_limited = self._is_users_alone(interaction)
            if is_limited and len(interaction.followup_ids) >= MOST_FOLLOW_UPS:
                return self._refuse("follow-ups beyond the fifth", 400, 40094)
        return None

    def force_privacy(self, request):
        """Make a new message ephemeral if its user may not let an outside app post there."""
        interaction = request.method == "POST" and request.interaction(self._backend)
        if not interaction or interaction.guild_id not in self.servers_without_bot:
            return
        where = interaction.guild_id, interaction.user_id, interaction.channel_id
        if discord.Permissions(self._backend.compute_permissions(*where)) >= _TO_ANSWER_PUBLICLY:
            return
        if request.is_follow_up or request.body["type"] in _NEW_MESSAGE:
            message = request.body if request.is_follow_up else request.body.setdefault("data", {})
            message["flags"] = message.get("flags", 0) | discord.MessageFlags(ephemeral=True).value

    def _refuse(self, what, status, code):
        self._counts[what] += 1
        return failure(status, code, what)

    def _context(self, channel):
        if channel.guild_id:
            return SERVER
        return OWN_DM if channel.type == discord.ChannelType.private.value else OTHER_DM

    def _is_out_of_reach(self, channel):
        """Whether the bot's own token is of no use in this channel."""
        return bool(channel) and (
            self._context(channel) == OTHER_DM or channel.guild_id in self.servers_without_bot
        )

    def _is_users_alone(self, interaction):
        channel = self._backend.channels.get(interaction.channel_id)
        return bool(channel) and SERVER_INSTALL not in self._owners(interaction.user_id, channel)

    def _owners(self, user_id, channel):
        owners = {USER_INSTALL: user_id} if user_id in self.users else {}
        if self._context(channel) == OWN_DM:
            # A server's install reaches the DMs of that server's members.
            guilds = self._backend.guilds.values()
            hidden = self.servers_without_bot
            if any(user_id in guild.members and guild.id not in hidden for guild in guilds):
                owners[SERVER_INSTALL] = 0
        elif not self._is_out_of_reach(channel):
            owners[SERVER_INSTALL] = channel.guild_id
        return owners
