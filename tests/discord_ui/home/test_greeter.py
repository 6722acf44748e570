import discord
from simcord.backend.serializers import guild_create_payload, role_payload

from bot.league.servers import lock_server
from tests.support.server import labels


def homes(server, *channels):
    bot_id = server.client.user.id
    return [sum(m.author_id == bot_id for m in server.messages(channel=c)) for c in channels]


async def own_role_mention(server):
    """Discord tags the bot's own role with the bot's id, which SimCord never does."""
    backend = server.env.backend
    role = next(role for role in backend.guilds[server.guild.id].roles.values() if role.managed)
    tagged = {**role_payload(role), "tags": {"bot_id": str(backend.bot_user.id)}}
    backend.emit("GUILD_ROLE_UPDATE", {"guild_id": str(server.guild.id), "role": tagged})
    await server.env.settle()
    return f"<@&{role.id}>"


async def report_join(server, guild, *, anew=False):
    """Discord leaves `unavailable` out when the bot has joined, which SimCord never does."""
    backend = server.env.backend
    stored = backend.guilds[guild.id]
    if anew:
        stored.members[backend.bot_user.id].joined_at = backend.now_iso()
    payload = guild_create_payload(backend, stored)
    del payload["unavailable"]
    backend.emit("GUILD_CREATE", payload)
    await server.env.settle()


async def test_a_server_is_welcomed_once_for_each_time_that_it_adds_the_bot(server):
    guild = server.env.create_guild("New", preferred_locale="ja")
    hidden = {guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    staff = guild.create_text_channel("staff", overwrites=hidden)
    rules, chat, system, cards = map(guild.create_text_channel, ("rules", "chat", "hi", "cards"))
    everywhere = staff, rules, chat, system, cards
    await server.deny(channel=staff)
    await server.deny("send_messages", channel=rules)
    await report_join(server, guild)
    assert homes(server, *everywhere) == [0, 0, 1, 0, 0]
    assert "トヨン" in labels(server.messages(channel=chat)[0])[1]

    server.env.backend.guilds[guild.id].system_channel_id = system.id
    await server.restart()
    await report_join(server, guild)
    await server.wait(11 * 60)
    await report_join(server, server.guild)  # which has had the bot for a while, with no welcome
    assert homes(server, server.channel, *everywhere) == [0, 0, 0, 1, 0, 0]

    await report_join(server, guild, anew=True)
    assert homes(server, *everywhere) == [0, 0, 1, 1, 0]
    async with server.client.database.write() as session:
        stored = await lock_server(session, guild.id)
        stored.language, stored.table_channel_ids = "en", [cards.id]
    await server.wait(1)
    await report_join(server, guild, anew=True)
    assert homes(server, *everywhere) == [0, 0, 1, 1, 1]
    assert labels(server.messages(channel=cards)[0])[1] == "Learn Toyon"


async def test_a_direct_mention_is_answered_at_most_once_a_minute_in_a_channel(server):
    aoi, here, thread = server.member("Aoi", mention_everyone=True), server.channel, server.thread()
    bot = server.client.user.mention
    for channel in (here, here, thread):
        await aoi.send(channel, f"hello {bot}")
    assert homes(server, here, thread) == [1, 1]

    *_, hello, home, _ = here.history()
    await server.wait(60)
    role = server.guild.create_role("Players")
    await aoi.send(here, f"@everyone {role.mention} {aoi.mention}")
    await aoi.send(here, bot, reply_to=home)
    await server.guild.create_webhook(here, "Another bot").send(bot)
    assert homes(server, here) == [1]
    await aoi.send(here, bot, reply_to=hello)
    assert homes(server, here) == [2]
    await server.wait(60)
    await aoi.send(here, await own_role_mention(server))
    assert homes(server, here) == [3]

    await server.deny("send_messages_in_threads")
    with server.requests() as made:
        await aoi.send(thread, bot)
    assert made == []
