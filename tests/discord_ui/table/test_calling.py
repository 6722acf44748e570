"""Call players. The order and the three hours are in tests/league/test_game_pings.py."""

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.league import game_pings
from tests.support.players import Player, find, seat, table_message
from tests.support.server import labels, text


async def opt_in(server, *people):
    async with server.client.database.write() as session:
        for person in people:
            await game_pings.switch_on(session, server.guild.id, person.id)


def called(server, channel=None):
    """Whom each call in the channel notified."""
    calls = [m for m in server.messages(channel=channel) if find(m, "home.ping")]
    return [list(message.ping_user_ids) for message in calls]


async def test_a_lobby_calls_once_and_only_people_who_could_come(server):
    aoi, ben = await seat(server, "toyon", "Aoi", "Ben", start=False)
    chika, gone, blind = (Player(server, name) for name in ("Chika", "Gone", "Blind"))
    assert "**Ping me for games** in `/help`" in text(await aoi.option("lobby.call"))
    await opt_in(server, ben, chika, gone, blind)
    server.guild.remove_member(gone.member)
    unseen = Overwrite(blind.id, OverwriteType.MEMBER, deny=discord.Permissions.view_channel.flag)
    server.env.backend.set_overwrite(server.channel.id, unseen)

    options, spare = await aoi.options(), await aoi.options()
    server.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    await aoi.press("lobby.call", options)  # a refused post uses up nothing
    (button,) = find(options, "lobby.call")
    aoi.send(options, button), aoi.send(options, button)
    await server.env.settle()
    assert called(server) == [[chika.id]]
    assert "called 1 person" in text(options)
    call = server.messages()[-1]
    assert f"/{server.channel.id}/{table_message(server).id}" in call.content

    await opt_in(server, Player(server, "Dai"))
    await server.restart()
    assert "already called" in text(await aoi.press("lobby.call", spare))
    await aoi.press("lobby.leave")
    assert "Call players" not in labels(await ben.options())
    await ben.press("lobby.leave")
    await aoi.slash("toyon start")
    assert "once an hour. Try again <t:" in text(await aoi.option("lobby.call"))
    assert (await chika.press("home.ping", call)).ephemeral
    async with server.client.database.read() as session:
        for person in (chika, gone):
            assert not await game_pings.is_on(session, server.guild.id, person.id)


async def test_two_lobbies_at_once_call_different_people_and_at_most_twenty(server):
    places = server.channel, server.thread()
    hosts = [(await seat(server, "toyon", f"H{c.id}", channel=c, start=False))[0] for c in places]
    people = [server.member(f"P{n}") for n in range(23)]
    await opt_in(server, *people)
    for host, options in [(host, await host.options()) for host in hosts]:
        host.send(options, find(options, "lobby.call")[0])
    await server.env.settle()
    (first,), (second,) = (called(server, place) for place in places)
    assert (len(first), sorted(first + second)) == (20, [person.id for person in people])


async def test_a_private_thread_calls_only_its_members(server):
    backend, private = server.env.backend, discord.ChannelType.private_thread.value
    backend.create_thread(server.channel.id, "ours", server.guild.owner.id, type=private)
    thread = server.channel.threads[-1]
    aoi, ben, outsider = (Player(server, name, channel=thread) for name in ("Aoi", "Ben", "Dai"))
    for user_id in (aoi.id, ben.id, backend.bot_user.id):
        backend.add_thread_member(thread.id, user_id)
    await opt_in(server, ben, outsider)
    await aoi.slash("toyon start")
    await aoi.option("lobby.call")
    assert called(server, thread) == [[ben.id]]
