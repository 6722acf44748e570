"""The settings for channels, the champion role and Suggest."""

import discord
import pytest

from bot.rules.kinotake.state import Phase
from tests.rules.kinotake import notation as kinotake
from tests.support.matches import everything
from tests.support.players import Player, asked, find, play, seat, table_message
from tests.support.server import text
from tests.support.tables import sit, stored


@pytest.fixture
def crown(club, server):
    """A role below the bot's and the manager's, who both have Manage Roles."""
    club.manager = server.member("Mio", manage_guild=True, manage_roles=True)
    return server.guild.create_role("Champion")


def holders(server, role):
    members = server.env.backend.guilds[server.guild.id].members
    return [user_id for user_id, member in members.items() if role.id in member.role_ids]


async def set_bots_permission(server, **permission):
    backend, guild = server.env.backend, server.env.backend.guilds[server.guild.id]
    for role_id in {*guild.members[backend.bot_user.id].role_ids, guild.id}:
        granted = discord.Permissions(guild.roles[role_id].permissions)
        granted.update(**permission if role_id != guild.id else {})
        backend.edit_role(guild.id, role_id, {"permissions": granted.value})
    await server.env.settle()


async def test_tables_open_only_in_the_chosen_channels_and_their_threads(club, server):
    chat = server.guild.create_text_channel("chat")
    panel = await club.community_settings()
    await club.choose(panel, "table_channel_ids", server.channel)
    await server.restart()
    refusal = await Player(server, "Yui", channel=chat).slash("toyon start")
    assert f"only in <#{server.channel.id}>" in text(refusal)
    thread = server.thread()
    await seat(server, "toyon", "Ren", channel=thread, start=False)
    assert await stored(server, thread)
    await club.choose(await club.community_settings(), "table_channel_ids")
    await seat(server, "toyon", "Yui", channel=chat, start=False)
    assert await stored(server, chat)
    assert text(await club.run(club.manager, "mod log")).count("Channels for tables") == 2


async def test_deleting_the_only_chosen_channel_leaves_somewhere_to_play(club, server):
    games = server.guild.create_text_channel("games")
    await club.choose(await club.community_settings(), "table_channel_ids", games)
    server.env.backend.delete_channel(games.id)
    await seat(server, "toyon", "Yui", start=False)
    assert await stored(server)
    assert str(games.id) not in str((await club.community_settings()).components)


async def test_the_role_passes_from_champion_to_champion(club, server, crown):
    await club.choose(await club.community_settings(), "champion_role_id", crown)
    for winner, loser in ((club.aoi, club.ben), (club.ben, club.aoi)):
        await club.finish({winner: 5, loser: 0})
        await club.confirm("season end", "End the season")
        assert holders(server, crown) == [winner.id]
    await club.confirm("mod exclude", "Exclude", user=club.ben)
    assert holders(server, crown) == []
    await club.run(club.manager, "mod restore", user=club.ben)
    assert holders(server, crown) == [club.ben.id]
    await club.choose(await club.community_settings(), "champion_role_id")
    assert holders(server, crown) == []


async def test_a_champion_who_deletes_their_data_loses_the_role_and_leaves_no_trace(
    club, server, crown
):
    await club.finish({club.aoi: 5, club.ben: 0})
    await club.confirm("season end", "End the season")
    await club.choose(await club.community_settings(), "champion_role_id", crown)
    assert holders(server, crown) == [club.aoi.id]
    await club.aoi.click(await club.run(club.aoi, "privacy delete"), label="Delete my data")
    assert holders(server, crown) == []
    assert str(club.aoi.id) not in str(await everything(club.database))


async def test_manage_roles_is_asked_for_only_once_a_role_is_set(club, server, crown):
    await set_bots_permission(server, manage_roles=False)
    await club.finish({club.aoi: 5, club.ben: 0})
    await club.confirm("season end", "End the season")
    panel = await club.community_settings()
    assert "Manage Roles" not in text(panel)
    saved = text(await club.choose(panel, "champion_role_id", crown))
    assert "**Manage Roles**" in saved
    assert f"permissions={309237681152 | 1 << 28}" in saved
    await set_bots_permission(server, manage_roles=True)
    await server.wait(60 * 60)
    assert holders(server, crown) == [club.aoi.id]


async def test_a_role_with_powers_or_that_the_manager_could_not_give_is_refused(
    club, server, crown
):
    guild, manager = server.guild, club.manager
    in_one_channel = guild.create_role("Keeper")
    pins = {in_one_channel: discord.PermissionOverwrite(manage_messages=True)}
    guild.create_text_channel("kept", overwrites=pins)
    staff = guild.create_role("Staff", permissions=discord.Permissions(kick_members=True))
    junior = server.member("Junior", manage_guild=True, manage_roles=True)  # the lowest role
    no_roles = server.member("Clerk", manage_guild=True)
    for member, role, reason in (
        (manager, staff, "moderating powers"),
        (manager, in_one_channel, "moderating powers"),
        (manager, guild.default_role, "Nobody can give"),
        (junior, crown, "that you could give"),
        (no_roles, guild.create_role("Lower"), "that you could give"),
    ):
        panel = await club.community_settings(member)
        assert reason in text(await club.choose(panel, "champion_role_id", role, member=member))
    assert (await everything(club.database))["servers"][0].champion_role_id is None


async def test_a_role_that_gains_powers_later_is_not_given(club, server, crown):
    await club.choose(await club.community_settings(), "champion_role_id", crown)
    powers = discord.Permissions(administrator=True).value
    server.env.backend.edit_role(server.guild.id, crown.id, {"permissions": powers})
    await club.finish({club.aoi: 5, club.ben: 0})
    await club.confirm("season end", "End the season")
    assert holders(server, crown) == []
    assert "gained moderating powers" in text(await club.community_settings())


async def test_suggest_can_be_off_in_rated_matches_alone(club, server):
    await club.choose(await club.community_settings(), "suggest_when_rated", "off")
    (yui,) = await seat(server, "toyon", "Yui", start=False)
    assert "Suggest is off" in text(table_message(server))
    await yui.press("lobby.start")
    table = await stored(server)
    assert ("👉" in yui.sees, find(yui.hand, "hand.suggest", enabled=False)) == (True, [])
    forged = yui.forge(yui.hand, f"hand.suggest:{table.id}:{table.seats[0].question_id}")
    await server.env.settle()
    assert "Suggest is off in this match" in text(forged)
    other = server.guild.create_text_channel("other")
    await play(await seat(server, "toyon", "Ren", channel=other, rated=False), moves=1)


async def test_a_burst_discard_always_has_suggest(server):
    state = kinotake.position("K1 K2 T3", pile="K1v", phase=Phase.BURST, owed=2)
    player = asked(await sit(server, state, terms={"suggest_when_rated": False}))
    await player.move()
    assert len((await stored(server)).state.hands[0]) == 1
