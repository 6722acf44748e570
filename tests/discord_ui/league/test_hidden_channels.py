"""Channels that the bot cannot view, which Discord sends without their name or overwrites."""

import discord
from simcord.backend.serializers import channel_payload

from tests.support.server import menus, text

OBFUSCATED = 1 << 17


async def hide(server, channel):
    """Take the channel from the bot alone, and send the update that Discord documents for that."""
    await server.deny("view_channel", channel=channel)
    backend, view = server.env.backend, discord.Permissions(view_channel=True).value
    closed = {"id": str(server.guild.id), "type": 0, "allow": "0", "deny": str(view)}
    hidden = {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": [closed]}
    backend.emit("CHANNEL_UPDATE", channel_payload(backend, backend.channels[channel.id]) | hidden)
    await server.env.settle()


async def test_a_hidden_channels_matches_show_to_their_players_and_inside_it(club, server):
    lounge, yui = server.guild.create_text_channel("lounge"), server.member("Yui")
    thread = server.thread()
    await club.finish({club.aoi: 5, club.ben: 0}, was_public=True)
    await hide(server, server.channel)

    async def sees_it(member, channel):
        return bool(menus(await member.slash(channel, "history")))

    assert not await sees_it(yui, lounge)  # it may have become a staff channel
    assert await sees_it(club.aoi, lounge)
    assert await sees_it(yui, server.channel)
    assert await sees_it(yui, thread)


async def test_a_podium_passes_over_a_hidden_channel_which_cannot_be_chosen_again(club, server):
    news = server.guild.create_text_channel("news")
    await club.choose(await club.community_settings(), "announcement_channel_id", news)
    await club.finish({club.aoi: 5, club.ben: 0})
    await hide(server, news)
    assert f"<#{server.channel.id}>" in text(await club.confirm("season end", "End the season"))
    refusal = await club.choose(await club.community_settings(), "announcement_channel_id", news)
    assert f"**View Channel** and **Send Messages** in <#{news.id}>" in text(refusal)
