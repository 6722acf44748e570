import json
from datetime import timedelta

import discord
import pytest

from bot.league import counting, moderation
from bot.league.mod_log import Request
from tests.support.clicks import delayed_click
from tests.support.matches import everything
from tests.support.players import Player, seat, table_message
from tests.support.server import buttons, labels, menus, text
from tests.support.tables import direct_for, sit, stored


async def open_latest(club, member):
    listed = await club.run(member, "history")
    return (await member.select(listed, [menus(listed)[0]["options"][0]["value"]])).response


async def board(club):
    return text(await club.run(club.ben, "leaderboard", game="toyon"))


async def test_a_void_is_confirmed_takes_the_match_off_the_board_and_can_be_undone(club):
    await club.finish({club.aoi: 5, club.ben: 0})
    without = await board(club)
    await club.finish({club.aoi: 0, club.ben: 5})
    with_it = await board(club)
    assert "Void" not in labels(await open_latest(club, club.ben))
    shown = await open_latest(club, club.manager)
    await club.manager.click(shown, label="Void")
    assert await board(club) == with_it
    assert "Manage Server" in text(
        await club.forge(club.ben, shown, buttons(shown)[0]["custom_id"])
    )
    await club.manager.click(shown, label="Void")
    assert await board(club) == without
    assert "Voided by a moderator" in text(await club.run(club.ben, "history"))
    assert "1 match" in text(await club.run(club.ben, "stats"))
    await club.manager.click(shown, label="Count it again")
    assert await board(club) == with_it
    log = text(await club.run(club.manager, "mod log"))
    assert log.index("**Mio** had match #2 counted again") < log.index("**Mio** voided match #2")


async def test_a_closed_seasons_match_has_no_void(club, server):
    await club.finish({club.aoi: 5, club.ben: 0}, at=server.env.now() - timedelta(days=100))
    assert "Void" not in labels(await open_latest(club, club.manager))


async def test_a_recount_is_announced_on_the_board_and_goes_on_after_a_restart(
    club, server, monkeypatch
):
    monkeypatch.setattr(counting, "MATCHES_A_BATCH", 1)
    for _ in range(3):
        await club.finish({club.aoi: 5, club.ben: 0, 7: 1})
    async with club.database.write() as session:
        request = Request(1, server.guild.id, club.manager.id, "Mio", server.env.now())
        await moderation.set_excluded(session, request, club.aoi.id, "Aoi", True)
    assert "being worked out again" in await board(club)
    stats = text(await club.run(club.ben, "stats"))
    assert ("being worked out again" in stats, "All seasons\n3 matches" in stats) == (True, True)
    await server.restart()
    assert ("Aoi" in await board(club), "3 matches" in await board(club)) == (False, True)


async def test_an_excluded_member_is_off_the_boards_and_out_of_new_tables_until_restored(
    club, server
):
    await club.finish({club.aoi: 5, club.ben: 2, 7: 0})
    before = await board(club)
    (host,) = await seat(server, "toyon", "Host", start=False)
    aoi = Player(server, "Aoi")
    aoi.member = club.aoi
    await aoi.press("lobby.join")
    question = await club.run(club.manager, "mod exclude", user=club.aoi)
    assert await board(club) == before
    again = delayed_click(server.env, club.manager, question, buttons(question)[0]["custom_id"])
    await club.manager.click(question, label="Exclude")
    again()
    await server.restart()
    assert "Aoi" not in await board(club)
    assert (await stored(server)).humans == [host.id]
    assert "excluded you" in text(await aoi.press("lobby.join"))
    assert "excluded you" in text(await aoi.slash("kinotake start"))
    assert "already" in text(await club.run(club.manager, "mod exclude", user=club.aoi))
    await club.run(club.manager, "mod restore", user=club.aoi)
    assert await board(club) == before
    await aoi.press("lobby.join")
    assert club.aoi.id in (await stored(server)).humans
    assert "not excluded" in text(await club.run(club.manager, "mod restore", user=club.aoi))
    log = text(await club.run(club.manager, "mod log"))
    assert (log.count("excluded **Aoi**"), log.count("restored **Aoi**")) == (1, 1)


@pytest.mark.parametrize(
    "forged", ["mod.exclude:1", "mod.names:1:1", "mod.log:0", "settings.page:1"]
)
async def test_moderating_takes_manage_server(club, forged):
    private = await club.run(club.aoi, "help")
    before = await everything(club.database)
    assert "Manage Server" in text(await club.forge(club.aoi, private, forged))
    assert await everything(club.database) == before


async def test_hidden_names_are_dates_to_others_in_past_matches_and_names_to_their_owner(club):
    async def seen_by(member):
        match = await open_latest(club, member)
        record = await (await member.click(match, label="Download")).response.attachments[0].read()
        assert json.loads(record)["rounds"]
        return record.decode() + text(await club.run(member, "stats", user=club.aoi))

    await club.play("toyon", [club.aoi, club.ben])
    await club.aoi.slash(club.server.channel, "toyon roster add", name="oshi-0", birthday="2/3")
    before = await seen_by(club.ben)
    await club.confirm("mod hide-names", "Hide names", user=club.aoi)
    assert "oshi-0" not in await seen_by(club.ben)
    assert (await seen_by(club.ben)).count("oshi-1") == before.count("oshi-1")
    assert (await seen_by(club.aoi)).count("oshi-0") == before.count("oshi-0") > 0
    assert text(await club.run(club.aoi, "toyon roster share")).endswith("\nFebruary 3")
    await club.confirm("mod hide-names", "Show names", user=club.aoi)
    assert await seen_by(club.ben) == before


async def test_names_are_hidden_at_a_table_in_play_and_at_the_next(club, server):
    aoi, ben, _ = await sit(server, direct_for(1))
    name = (await stored(server)).state.match.birthdays[1][0].name
    await club.confirm("mod hide-names", "Hide names", user=ben.member)
    await aoi.tap("play.0")
    assert name in ben.button("claim")["label"]
    await ben.tap("claim")
    result = text(server.messages()[0])
    assert result.count("for December 3\n") == 1
    assert f"{name} (" not in result
    await Player(server, "Mod", manage_messages=True).stop()
    await ben.slash("toyon start")
    await ben.press("lobby.start")
    assert [seat.names_hidden for seat in (await stored(server)).seats] == [True, *[False] * 3]


async def test_a_player_is_shown_under_the_name_that_they_last_used(club, server):
    await club.finish({club.aoi: 5, club.ben: 0})
    await club.confirm("season end", "End the season")
    await club.finish({club.aoi: 5, "easy": 0}, game="kinotake", names={club.aoi.id: "Hana"})
    for command, options in (
        ("leaderboard", {"season": "1"}),
        ("history", {}),
        ("season list", {}),
        ("stats", {"user": club.aoi}),
    ):
        shown = text(await club.run(club.ben, command, **options))
        assert ("Hana" in shown, "Aoi" in shown, "<@" in shown) == (True, False, False), command
    assert "\nMio" in text(await club.run(club.ben, "stats", user=club.manager))


async def test_a_private_channels_match_is_shown_only_to_its_players_and_those_who_see_it(
    club, server
):
    insider, outsider = server.member("Insider"), server.member("Outsider")
    allowed = discord.PermissionOverwrite(view_channel=True)
    overwrites = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    overwrites |= dict.fromkeys((insider, server.guild.me), allowed)
    private = server.guild.create_text_channel("private", overwrites=overwrites)
    places = [
        {"channel_id": private.id, "was_public": True},  # made private since
        {"channel_id": 1, "parent_id": private.id},  # an archived thread of it
        {"channel_id": 2},  # deleted, and private
        {"channel_id": 3, "was_public": True},  # deleted, and public
        {"channel_id": 4, "parent_id": server.channel.id},
    ]
    for place in places:
        await club.finish({club.aoi: 5, club.ben: 0}, **place)
    seen = {}
    for member in (club.aoi, insider, outsider):
        listed = await club.run(member, "history")
        seen[member] = [
            choice["label"].partition("#")[2][0] for choice in menus(listed)[0]["options"]
        ]
    assert ["".join(numbers) for numbers in seen.values()] == ["54321", "5421", "54"]
    secret = (await everything(club.database))["matches"][0].id
    for forged in (f"history.match:{secret}:0", f"history.download:{secret}"):
        assert "no longer works" in text(await club.forge(outsider, listed, forged))


async def test_a_table_records_who_could_see_it(club, server):
    thread = server.thread()
    await seat(server, "kinotake", "Yui", channel=thread, computers=2)
    (match,) = (await everything(club.database))["matches"]
    assert (match.parent_id, match.was_public) == (server.channel.id, True)
    assert table_message(server, thread)
