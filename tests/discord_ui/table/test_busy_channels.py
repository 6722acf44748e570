"""No member can take over a server's channels, and a busy one has room in a thread."""

import discord

from tests.support.players import Player, seat, table_message
from tests.support.server import labels, text
from tests.support.tables import stored


async def test_a_member_has_at_most_five_tables_even_those_that_they_have_left(server):
    aoi = Player(server, "Aoi")
    channels = [server.guild.create_text_channel(f"room-{number}") for number in range(6)]
    for channel in channels[:5]:
        await aoi.member.slash(channel, "kinotake start", computers=2, clock="slow")
    await aoi.member.slash(channels[0], "table leave")
    await server.restart()
    refusal = text(await aoi.member.slash(channels[5], "toyon start"))
    assert [f"<#{channel.id}>" in refusal for channel in channels] == [True] * 5 + [False]
    await seat(server, "toyon", "Ben", start=False)
    assert "5 tables" in text(await aoi.press("lobby.join"))
    aoi.channel = channels[0]
    await aoi.stop()
    aoi.channel = server.channel
    await aoi.press("lobby.join")
    assert aoi.id in (await stored(server)).humans


async def open_in_a_thread(player, **options):
    busy = (await player.slash("kinotake start", **options)).response
    return await player.member.click(busy, label="Open in a thread")


async def test_a_busy_channel_offers_a_public_thread_on_the_same_terms(server):
    await seat(server, "toyon", "Aoi", start=False)
    ben = Player(server, "Ben")
    answer = await open_in_a_thread(ben, rounds=2, clock="slow", rated=False)
    (thread,) = server.channel.threads
    assert f"<#{thread.id}>" in text(answer)
    assert server.client.get_channel(thread.id).type is discord.ChannelType.public_thread
    terms = (await stored(server, thread)).terms
    assert (terms.options["rounds"], terms.clock, terms.rated) == (2, "slow", False)
    assert "Try again" in text(await open_in_a_thread(ben))
    ben.channel = thread
    await ben.press("lobby.start", table_message(server, thread))
    assert ben.hand
    assert labels(await ben.slash("toyon start")) == []  # a thread has no threads


async def test_a_full_table_in_a_thread_is_dealt_at_once(server):
    await seat(server, "toyon", "Aoi", start=False)
    await open_in_a_thread(Player(server, "Ben"), computers=2)
    assert "My hand" in labels(table_message(server, server.channel.threads[0]))


async def test_a_missing_permission_is_named(server):
    await seat(server, "toyon", "Aoi", start=False)
    await server.deny("create_public_threads")
    assert "**Create Public Threads**" in text(await open_in_a_thread(Player(server, "Ben")))
    assert server.channel.threads == []


async def test_no_thread_is_offered_to_a_member_who_could_not_make_one(server):
    no_threads = {
        server.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)
    }
    channel = server.guild.create_text_channel("strict", overwrites=no_threads)
    await seat(server, "toyon", "Aoi", channel=channel, start=False)
    assert labels(await Player(server, "Ben", channel=channel).slash("toyon start")) == []
