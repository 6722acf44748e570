import discord
import pytest

from bot.league import champions
from bot.league.servers import lock_server
from tests.support.matches import everything
from tests.support.server import text

HOUR = 60 * 60
NAME = "Kinotoyon champion"


def crowns(server):
    """The champion roles in the server, the oldest first."""
    roles = server.env.backend.guilds[server.guild.id].roles.values()
    return [role for role in roles if role.name == NAME]


def holders(server, role):
    members = server.env.backend.guilds[server.guild.id].members
    return [user_id for user_id, member in members.items() if role.id in member.role_ids]


async def set_bots_permission(server, **permission):
    backend, guild = server.env.backend, server.env.backend.guilds[server.guild.id]
    for role_id in guild.members[backend.bot_user.id].role_ids:
        granted = discord.Permissions(guild.roles[role_id].permissions)
        granted.update(**permission)
        backend.edit_role(guild.id, role_id, {"permissions": granted.value})
    await server.env.settle()


async def turn(club, value):
    return await club.choose(await club.community_settings(), "has_champion_role", value)


@pytest.fixture
async def aoi_has_won(club):
    await club.finish({club.aoi: 5, club.ben: 0})
    await club.confirm("season end", "End the season")


async def test_a_role_with_no_permissions_passes_from_champion_to_champion(club, server):
    with server.requests() as made:
        await turn(club, "on")
    (request,) = (one for one in made if one.method == "POST" and one.path.endswith("/roles"))
    assert request.json["permissions"] == "0"
    (crown,) = crowns(server)
    assert f"<@&{crown.id}>" in text(await club.community_settings())
    for winner, loser in ((club.aoi, club.ben), (club.ben, club.aoi)):
        await club.finish({winner: 5, loser: 0})
        await club.confirm("season end", "End the season")
        assert holders(server, crown) == [winner.id]
    await club.confirm("mod exclude", "Exclude", user=club.ben)
    assert holders(server, crown) == []
    await club.run(club.manager, "mod restore", user=club.ben)
    assert holders(server, crown) == [club.ben.id]
    await turn(club, "off")
    assert holders(server, crown) == []
    await turn(club, "on")
    assert (crowns(server), holders(server, crown)) == ([crown], [club.ben.id])


async def test_a_champion_who_deletes_their_data_loses_the_role_and_leaves_no_trace(
    club, server, aoi_has_won
):
    await turn(club, "on")
    (crown,) = crowns(server)
    assert holders(server, crown) == [club.aoi.id]
    await club.aoi.click(await club.run(club.aoi, "privacy delete"), label="Delete my data")
    assert holders(server, crown) == []
    assert str(club.aoi.id) not in str(await everything(club.database))


async def test_the_role_is_made_once_the_bot_may_and_again_if_it_is_deleted(
    club, server, aoi_has_won
):
    await set_bots_permission(server, manage_roles=False)
    assert "Manage Roles" not in text(await club.community_settings())
    saved = text(await turn(club, "on"))
    assert "**Manage Roles**" in saved
    assert f"permissions={309237681152 | 1 << 28}" in saved
    await set_bots_permission(server, manage_roles=True)
    await server.wait(HOUR)
    (crown,) = crowns(server)
    assert holders(server, crown) == [club.aoi.id]
    server.env.backend.delete_role(server.guild.id, crown.id)
    assert "The role was deleted" in text(await club.community_settings())
    await club.finish({club.aoi: 5, club.ben: 0})
    await club.confirm("season end", "End the season")
    assert [holders(server, role) for role in crowns(server)] == [[club.aoi.id]]


async def test_a_refusal_is_tried_again_and_no_role_of_the_same_name_is_taken_up(
    club, server, aoi_has_won
):
    older = server.guild.create_role(NAME, permissions=discord.Permissions.none())
    server.env.inject_error("POST", "/guilds/*/roles", status=400, code=30005)
    await turn(club, "on")
    newer = server.guild.create_role(NAME, permissions=discord.Permissions.none())
    await server.wait(HOUR)
    assert [holders(server, role) for role in crowns(server)] == [[], [], [club.aoi.id]]
    assert [role.id for role in crowns(server)[:2]] == [older.id, newer.id]


async def test_a_role_that_was_made_just_before_a_crash_is_taken_up(club, server, aoi_has_won):
    older = server.guild.create_role(NAME, permissions=discord.Permissions.none())
    server.guild.create_role(NAME, permissions=discord.Permissions.none())
    async with club.database.write() as session:
        stored = await lock_server(session, server.guild.id)
        stored.has_champion_role = stored.champions_changed = True
        stored.champion_role_after = older.id
    await server.restart()
    assert [holders(server, role) for role in crowns(server)] == [[], [club.aoi.id]]


async def test_a_role_that_a_manager_once_chose_is_taken_back_from_those_given_it(
    club, server, aoi_has_won
):
    """The server is as the upgrade leaves it. Ben has the old role from a moderator."""
    chosen, backend = server.guild.create_role("Staff"), server.env.backend
    for member in (club.aoi, club.ben):
        backend.add_member_role(server.guild.id, member.id, chosen.id)
    async with club.database.write() as session:
        await champions.note_role(session, server.guild.id, club.aoi.id, chosen.id)
        stored = await lock_server(session, server.guild.id)
        stored.has_champion_role = stored.champions_changed = True
    await server.restart()
    (crown,) = crowns(server)
    assert (holders(server, chosen), holders(server, crown)) == ([club.ben.id], [club.aoi.id])
