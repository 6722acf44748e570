from datetime import UTC, datetime

import discord
import pytest
from simcord.backend.serializers import guild_create_payload
from simcord.results import ResponseMessage

from bot.league.seasons import current_season
from bot.league.servers import server_settings
from tests.support.clicks import delayed_click
from tests.support.matches import everything
from tests.support.server import DAY, buttons, labels, menus, text


def podiums(server, channel=None):
    return [
        text(m)
        for m in server.messages(channel=channel)
        if "Final board" in labels(m) or "最終順位" in labels(m)
    ]


async def seconds_left(club):
    now = club.server.env.now()
    return (
        (await current_season(club.database, club.server.guild.id, now)).ends_at - now
    ).total_seconds()


async def end_season(club, **options):
    question = await club.run(club.manager, "season end", **options)
    return await club.manager.click(question, label="End the season")


def demote(club):
    club.server.env.backend.get_member(club.server.guild.id, club.manager.id).role_ids.clear()


async def test_the_podium_is_announced_once_at_midnight_where_the_server_plays(club, server):
    games = server.guild.create_text_channel("games")
    await club.finish({club.aoi: 5, club.ben: 2}, channel_id=games.id, language="ja")
    await server.wait(await seconds_left(club) - 60)
    assert podiums(server, games) == []
    await server.wait(120)
    await server.restart(down_for=60)
    (podium,) = podiums(server, games)
    assert "結果発表" in podium
    assert f"🥇 {club.aoi.name}" in podium


async def test_a_season_that_ended_while_the_bot_was_down_is_announced_on_its_return(club, server):
    await club.finish({club.aoi: 5, "easy": 2})
    await server.restart(down_for=400 * DAY)
    (podium,) = podiums(server)
    assert f"computers: easy\n🥇 {club.aoi.name}" in podium
    listed = text(await club.run(club.ben, "season list"))
    assert f"👑 {club.aoi.name}" in listed
    assert "Season 2" in listed
    assert "Season 3" not in listed


async def test_a_manager_ends_the_season_and_names_the_next(club, server):
    await club.finish({club.aoi: 5, club.ben: 2})
    question = await club.run(club.manager, "season end", name="Cup: *@everyone*")
    assert podiums(server) == []
    second_click = delayed_click(
        server.env, club.manager, question, buttons(question)[0]["custom_id"]
    )
    await club.manager.click(question, label="End the season")
    answer = second_click()
    await server.env.settle()
    assert "already ended" in text(answer.response)
    assert len(podiums(server)) == 1
    board = text(await club.run(club.aoi, "leaderboard"))
    assert "Cup: \\*@\u200beveryone\\*" in board
    assert club.aoi.name not in board


async def test_cancelling_or_losing_the_permission_keeps_the_season(club):
    assert "Manage Server" in text(await club.run(club.aoi, "season end"))
    await club.manager.click(await club.run(club.manager, "season end"), label="Cancel")
    question = await club.run(club.manager, "season end")
    demote(club)
    assert "Manage Server" in text(await club.manager.click(question, label="End the season"))
    assert len((await everything(club.database))["seasons"]) == 1


async def test_the_list_pages_back_to_the_first_champion(club):
    for year in range(2019, 2025):
        when = datetime(year, 1, 5, tzinfo=UTC)
        await club.finish({year: 5, club.ben: 0}, at=when, names={year: f"Star{year}"})
    listed = await club.run(club.aoi, "season list")
    second = (await club.aoi.click(listed, label="Next")).response
    last = await club.aoi.click(second, label="Next")
    assert "👑 Star2019" in text(last)
    assert labels(last, enabled=True) == ["Final board", "Previous"]


async def test_the_podium_goes_elsewhere_if_the_bot_may_not_post_where_it_was_played(club, server):
    silent = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    closed = server.guild.create_text_channel("closed", overwrites=silent)
    await club.finish({club.aoi: 5, club.ben: 2}, channel_id=closed.id)
    await end_season(club)
    assert len(podiums(server)) == 1


@pytest.mark.parametrize("status", [403, 500])
async def test_a_podium_that_could_not_be_posted_is_kept_until_it_has_been(club, server, status):
    await club.finish({club.aoi: 5, club.ben: 2})
    server.env.inject_error("POST", "/channels/*/messages", status=status, times=2)
    assert "podium is saved" in text(await end_season(club))
    assert podiums(server) == []
    await server.wait(60 * 60)
    await server.restart()
    assert len(podiums(server)) == 1


async def test_the_podium_mentions_the_champions_and_leads_to_the_final_board(club, server):
    await club.finish({club.aoi: 5, club.ben: 2})
    await club.finish({club.ben: 5, "easy": 2}, game="kinotake")
    told = text(await end_season(club, name="Spring Cup"))
    assert f"The podium is in <#{server.channel.id}>" in told
    (podium,) = server.messages()
    assert sorted(podium.ping_user_ids) == [club.aoi.id, club.ben.id]
    assert "**Spring Cup** has begun" in text(podium)
    for message in (ResponseMessage(server.env, podium), await club.run(club.ben, "season list")):
        board = (await club.ben.click(message, label="Final board")).response
        assert board.ephemeral
        assert "🥇 Aoi **1069**" in text(board)


async def test_nobody_is_crowned_without_a_win(club, server):
    await club.finish({club.aoi: 0, "hard": 5})
    await club.finish({club.ben: 5, "normal": 0})
    await club.finish({club.aoi: 0, "easy": 5}, game="kinotake")
    assert "🥇 Aoi" not in text(await club.run(club.aoi, "leaderboard"))
    await end_season(club)
    (podium,) = podiums(server)
    assert ("🥇 Ben" in podium, "Aoi" in podium, "Kinotake" in podium) == (True, False, False)
    await club.finish({club.aoi: 0, "easy": 5})
    assert "no podium" in text(await end_season(club))
    assert text(await club.run(club.aoi, "season list")).count("\n👑") == 1


async def test_the_podium_waits_for_a_channel_that_all_can_see_or_one_that_is_chosen(club, server):
    backend, everyone = server.env.backend, server.guild.default_role
    hidden = {
        everyone: discord.PermissionOverwrite(view_channel=False),
        server.guild.me: discord.PermissionOverwrite(view_channel=True),
        club.manager: discord.PermissionOverwrite(view_channel=True),
    }
    staff = server.guild.create_text_channel("staff", overwrites=hidden)
    await club.finish({club.aoi: 5, club.ben: 2}, channel_id=staff.id)
    await server.deny("send_messages")
    assert "podium is saved" in text(await end_season(club))
    assert backend.messages.get(staff.id, {}) == {}
    panel = await club.community_settings()
    assert "podium is saved" in text(panel)
    refusal = await club.choose(panel, "announcement_channel_id", server.channel)
    assert "**Send Messages**" in text(refusal)
    await club.choose(panel, "announcement_channel_id", staff)
    assert len(podiums(server, staff)) == 1


async def test_ending_a_season_says_when_the_next_will_end(club):
    question = await club.run(club.manager, "season end")
    await club.manager.click(await club.run(club.manager, "season end"), label="End the season")
    ends = int(club.server.env.now().timestamp() + await seconds_left(club))
    assert f"The next season will end <t:{ends}:f>" in text(question)


async def test_a_time_zone_that_would_end_the_season_asks_first(club, server):
    await club.finish({club.aoi: 5, club.ben: 2})
    await server.wait(await seconds_left(club) - 3600)
    question = await club.run(club.manager, "settings", time_zone="Auckland")
    july_in_auckland = int(datetime(2026, 6, 30, 12, tzinfo=UTC).timestamp())
    assert f"will end <t:{july_in_auckland}:f>" in text(question)
    assert ((await everything(club.database))["servers"][0].time_zone, podiums(server)) == (
        "Asia/Tokyo",
        [],
    )
    told = await club.manager.click(question, label="Change it and end the season")
    assert f"<#{server.channel.id}>" in text(told)
    assert f"<t:{july_in_auckland}:f>" in podiums(server)[0]


async def test_a_manager_renames_the_season_and_can_undo_that(club):
    assert "Manage Server" in text(await club.run(club.aoi, "season rename", name="Mine"))
    renamed = await club.run(club.manager, "season rename", name="*Winter*: 冬")
    assert "\\*Winter\\*: 冬" in text(await club.run(club.aoi, "leaderboard"))
    await club.manager.click(renamed, label="Undo")
    assert "Season 1" in text(await club.run(club.aoi, "leaderboard"))
    assert text(await club.run(club.manager, "mod log")).count("renamed") == 2


async def test_a_list_with_no_champion_says_how_to_become_one(club):
    assert "no champion yet" in text(await club.run(club.aoi, "season list"))
    await club.finish({club.aoi: 5, club.ben: 2})
    await end_season(club)
    assert "no champion yet" not in text(await club.run(club.aoi, "season list"))


async def test_settings_are_saved_as_they_are_chosen(club, server):
    panel = await club.run(club.manager, "settings", time_zone="paris")
    chosen = {"language": "ja", "clock": "slow", "season_length": "monthly"}
    for setting, value in chosen.items():
        panel = (
            await club.manager.select(panel, [value], custom_id=f"settings:{setting}")
        ).response
    shown = [o["value"] for menu in menus(panel) for o in menu["options"] if o.get("default")]
    assert shown == [*chosen.values(), "Europe/Paris"]
    async with club.database.read() as session:
        saved = await server_settings(session, server.guild.id)
    assert [saved.language, saved.clock, saved.season_length, saved.time_zone.key] == shown


async def test_a_shorter_season_is_announced_at_its_new_end(club, server):
    await club.finish({club.aoi: 5, club.ben: 2})
    panel = await club.run(club.manager, "settings", time_zone="Auckland")
    await club.manager.select(panel, ["monthly"], custom_id="settings:season_length")
    await server.wait(await seconds_left(club) + 1)
    assert len(podiums(server)) == 1


async def test_a_wrong_time_zone_or_a_lost_permission_changes_no_setting(club, server):
    panel = await club.run(club.manager, "settings")
    before = await everything(club.database)
    assert "don't know" in text(await club.run(club.manager, "settings", time_zone="Mars"))
    assert len(await club.manager.autocomplete(server.channel, "settings", "time_zone", "")) == 25
    demote(club)
    refusal = await club.manager.select(panel, ["ja"], custom_id="settings:language")
    assert "Manage Server" in text(refusal)
    assert await everything(club.database) == before


async def is_stored(club):
    return any(
        str(club.server.guild.id) in str(rows)
        for rows in (await everything(club.database)).values()
    )


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_servers_data_goes_thirty_days_after_the_bot_does(club, server, while_down):
    await club.finish({club.aoi: 5, club.ben: 2})
    if while_down:
        await server.close()
    server.env.backend.remove_guild(server.guild.id)
    await (server.restart() if while_down else server.env.settle())
    await server.wait(30 * DAY - 60)
    assert await is_stored(club)
    await server.wait(120)
    assert not await is_stored(club)


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_server_that_takes_the_bot_back_keeps_its_data(club, server, while_down):
    await club.finish({club.aoi: 5, club.ben: 2})
    backend = server.env.backend
    guild = backend.guilds.pop(server.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await server.env.settle()
    backend.guilds[guild.id] = guild
    if not while_down:
        backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))
        await server.env.settle()
        assert (await everything(club.database))["servers"][0].removed_at is None
    await server.restart(down_for=31 * DAY)
    await server.wait(DAY)
    assert (await everything(club.database))["matches"]


@pytest.mark.parametrize("command", ["leaderboard", "help"])
async def test_a_server_without_the_bot_user_keeps_its_data_while_it_is_used(club, server, command):
    await club.finish({club.aoi: 5, club.ben: 2})
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    for _ in range(2):
        await server.wait(29 * DAY)
        assert server.client.get_guild(server.guild.id) is None
        await club.run(club.aoi, command)
    (stored,) = (await everything(club.database))["servers"]
    assert stored.removed_at >= server.env.now()  # so that a restart does not forget the use
    await server.wait(30 * DAY)
    assert (await everything(club.database))["matches"]
    await server.wait(2 * 60 * 60)
    assert not await is_stored(club)


async def test_a_users_own_install_does_not_keep_a_former_servers_data(club, server):
    await club.finish({club.aoi: 5, club.ben: 2})
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    server.without_app.add(server.guild.id)
    await server.wait(29 * DAY)
    await club.run(club.aoi, "help")
    await server.wait(DAY + 60)
    assert not await is_stored(club)


async def test_a_server_in_an_outage_keeps_its_data_and_its_podium_waits(club, server):
    await club.finish({club.aoi: 5, club.ben: 2})
    backend = server.env.backend
    backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await server.wait(max(31 * DAY, await seconds_left(club) + 1))
    assert podiums(server) == []
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[server.guild.id]))
    await server.env.settle()
    assert len(podiums(server)) == 1


async def test_a_server_on_another_process_is_left_alone(club, server):
    elsewhere = 1 << 22  # on shard 1 of 2
    await club.finish(
        {club.aoi: 5, club.ben: 2}, guild_id=elsewhere, at=datetime(2020, 1, 5, tzinfo=UTC)
    )
    before = await everything(club.database)
    server.settings = server.settings.model_copy(update={"shard_count": 2, "shard_ids": (0,)})
    await server.restart()
    await server.wait(2 * DAY)
    assert await everything(club.database) == before
