import discord
import pytest

from bot.discord_ui.kit.text import plain
from bot.discord_ui.table import routes
from bot.tables.kinds import POLICIES, Kind, Policy
from bot.tables.table import Status
from tests.support.players import Player, asked, find, pings, seat, standings, table_message
from tests.support.server import text
from tests.support.tables import moves, stored, time_shown
from tests.support.themes import choose_option


async def names(server):
    return [seat.name for seat in (await stored(server)).seats]


async def test_the_lobby_is_one_message_that_follows_who_comes_and_goes(server):
    aoi, ben = await seat(server, "toyon", "Aoi", "Ben", start=False)
    await ben.press("lobby.join")
    await aoi.option("lobby.add")
    assert await names(server) == ["Aoi", "Ben", ""]
    await aoi.option("lobby.remove")
    await ben.press("lobby.join")
    await aoi.press("lobby.leave")
    (lobby,) = server.messages()
    assert ("Aoi" in text(lobby), "Ben" in text(lobby)) == (False, True)
    assert (await stored(server)).host == ben.id
    await ben.slash("table leave")
    assert (server.messages(), await stored(server)) == ([standings(server)], None)


async def test_only_the_host_sets_the_length_and_starts(server):
    aoi, ben = await seat(server, "toyon", "Aoi", "Ben", start=False)
    assert "Only the host" in text(await ben.press("lobby.start"))
    assert "haven't been dealt" in text(await ben.slash("table hand"))
    await choose_option(aoi, "lobby.length", "First to 10")
    await ben.press("lobby.join")  # which accepts the change
    await aoi.press("lobby.start")
    assert (await stored(server)).state.options.target == 10
    assert aoi.hand
    assert ben.hand


@pytest.mark.parametrize(("game", "computers"), [("kinotake", 2), ("toyon", 3)])
async def test_a_lone_host_gets_computers(server, game, computers):
    await seat(server, game, "Aoi")
    assert await names(server) == ["Aoi"] + [""] * computers


async def test_a_table_full_of_computers_begins_at_once(server):
    (aoi,) = await seat(server, "kinotake", "Aoi", computers=2, start=False)
    assert aoi.is_asked
    assert server.messages(aoi.member) == [table_message(server), aoi.hand]


async def test_simultaneous_joins_never_overfill_a_table(server):
    await seat(server, "kinotake", "Aoi", computers=1, start=False)
    lobby = table_message(server)
    (join,) = find(lobby, "lobby.join")
    answers = [Player(server, name).send(lobby, join) for name in ("Ben", "Chika", "Dai")]
    await server.env.settle()
    assert await names(server) == ["Aoi", "Ben", "Chika"]
    assert "full" in text(answers[-1])


async def test_a_double_click_on_start_deals_once(server):
    aoi, _ = await seat(server, "toyon", "Aoi", "Ben", start=False)
    lobby = table_message(server)
    (start,) = find(lobby, "lobby.start")
    answers = [aoi.send(lobby, start), aoi.send(lobby, start)]
    await server.env.settle()
    assert "already started" in text(answers[1])
    assert (await stored(server)).moves == 1


async def test_a_second_start_links_to_the_table_that_is_running(server):
    await seat(server, "toyon", "Aoi", start=False)
    answer = await Player(server, "Ben").slash("kinotake start")
    assert answer.ephemeral
    assert f"/{server.channel.id}/{table_message(server).id}" in text(answer)


async def test_commands_that_need_a_table_say_why_they_cannot_work(server):
    aoi = Player(server, "Aoi")
    for command in ("leave", "stop"):
        assert "no table here" in text(await aoi.slash(f"table {command}"))
    stranger = server.env.create_user("Ben")
    for command in ("hand", "leave", "stop"):
        assert "no table here" in text(await stranger.slash(f"table {command}"))
    assert "only works in a server" in text(await stranger.slash("table kick", user=stranger))
    assert server.env.errors == []


async def test_a_missing_permission_is_named_before_a_lobby_opens(server):
    thread = server.thread()
    await server.deny("send_messages", "send_messages_in_threads")
    assert "**Send Messages**" in text(await Player(server, "Aoi").slash("toyon start"))
    ben = Player(server, "Ben", channel=thread)
    assert "**Send Messages in Threads**" in text(await ben.slash("toyon start"))
    assert (await stored(server), await stored(server, thread)) == (None, None)


async def test_no_lobby_opens_in_a_locked_thread(server):
    thread = server.thread()
    server.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    aoi = Player(server, "Aoi", channel=thread, manage_threads=True)
    assert "locked" in text(await aoi.slash("toyon start"))
    assert await stored(server, thread) is None


async def test_a_private_thread_takes_a_table_once_the_bot_has_been_added_to_it(server):
    backend, private = server.env.backend, discord.ChannelType.private_thread.value
    backend.create_thread(server.channel.id, "ours", server.guild.owner.id, type=private)
    thread = server.channel.threads[-1]
    aoi = Player(server, "Aoi", channel=thread)
    backend.add_thread_member(thread.id, aoi.id)
    await server.deny("manage_threads")
    answer = await aoi.slash("toyon start")
    assert f"Mention me here (<@{backend.bot_user.id}>)" in text(answer)
    assert await stored(server, thread) is None
    backend.add_thread_member(thread.id, backend.bot_user.id)  # as a mention does
    await aoi.slash("toyon start")
    assert await stored(server, thread)


async def test_a_server_that_has_the_app_without_its_bot_gets_the_invite_link(server):
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    answer = await Player(server, "Aoi").slash("toyon start")
    assert f"oauth2/authorize?client_id={server.client.application_id}&scope=bot" in text(answer)
    assert (answer.ephemeral, await stored(server)) == (True, None)


async def test_the_stand_ins_shown_in_the_lobby_are_those_of_the_match(server):
    (aoi,) = await seat(server, "toyon", "Aoi", start=False)
    promised = await aoi.option("table.birthdays")
    await aoi.press("lobby.start")
    given = await aoi.under_more("table.birthdays")
    assert (promised.ephemeral, given.ephemeral) == (True, True)
    assert text(promised).splitlines()[1:16] == text(given).splitlines()[1:16]


async def test_an_idle_lobby_closes_after_fifteen_minutes(server):
    await seat(server, "toyon", "Aoi", start=False)
    await server.wait(600)
    await Player(server, "Ben").press("lobby.join")
    assert time_shown(server, table_message(server)) == 900
    await server.wait(899)
    assert await stored(server)
    await server.wait(1)
    assert (server.messages(), await stored(server)) == ([standings(server)], None)


async def test_members_who_left_the_server_hold_neither_a_seat_nor_the_hosts_role(server):
    aoi, ben = await seat(server, "kinotake", "Aoi", "Ben", start=False)
    chika, dai, lobby = Player(server, "Chika"), Player(server, "Dai"), table_message(server)
    late = dai.delayed(lobby, find(lobby, "lobby.join")[0])
    await chika.press("lobby.join")
    server.guild.remove_member(chika.member)
    late()
    await server.env.settle()
    assert await names(server) == ["Aoi", "Ben", "Dai"]
    server.guild.remove_member(aoi.member)
    server.guild.remove_member(ben.member)
    await dai.press("lobby.start")
    assert await names(server) == ["Dai", "", ""]


async def test_friends_who_press_rematch_together_meet_in_one_lobby(server):
    aoi, ben = await seat(server, "toyon", "Aoi", "Ben", target=5, clock="fast", computers=1)
    terms = (await stored(server)).terms
    await aoi.stop()
    await ben.stop()
    ending = standings(server)
    (rematch,) = find(ending, "rematch")
    for player in (aoi, ben):
        player.send(ending, rematch)
    await server.env.settle()
    table = await stored(server)
    assert (table.status, table.terms) == (Status.LOBBY, terms)
    assert sorted(await names(server)) == ["", "Aoi", "Ben"]
    assert server.messages() == [ending, table_message(server)]


async def test_many_channels_play_at_once(server):
    channels = [server.channel, server.thread()]
    channels += [server.env.create_guild("Another").create_text_channel("cards")]
    tables = [await seat(server, "kinotake", "Aoi", "Ben", "Chika", channel=c) for c in channels]
    for _ in range(2):
        for player in map(asked, tables):
            player.send(player.hand, player.button("declare.kinoko"))
        await server.env.settle()
    assert [(await stored(server, channel)).moves for channel in channels] == [3, 3, 3]
    assert len(await moves(server)) == 6


async def test_names_stay_plain_text_and_only_the_player_on_turn_is_notified(server):
    hostile = ("@everyone", "**x** <@&1>", "[a](http://b)")
    players = await seat(server, "kinotake", *hostile)
    await server.wait(20)
    for shown in (table_message(server), players[0].hand):
        assert all(plain(name) in text(shown) and name not in text(shown) for name in hostile)
    assert not any(message.mention_everyone for message in server.messages())
    assert [m for m in server.messages() if m.ping_user_ids] == pings(server) != []


async def test_public_messages_follow_the_starter_and_private_ones_their_reader(server):
    aoi, ben = Player(server, "Aoi", japanese=True), Player(server, "Ben")
    await aoi.slash("toyon start")
    await ben.press("lobby.join")
    await aoi.press("lobby.start")
    assert "トヨン" in text(table_message(server))
    assert ("トヨン" in aoi.sees, "トヨン" in ben.sees) == (True, False)


async def test_a_lobby_shows_only_the_terms_that_its_kind_of_table_has(server, monkeypatch):
    monkeypatch.setitem(POLICIES, Kind.ORDINARY, Policy(has_clock=False, can_be_rated=False))
    (aoi,) = await seat(server, "toyon", "Aoi", start=False)
    lobby = table_message(server)
    assert "Casual: not rated" in text(lobby)
    assert "Clock:" not in text(lobby)
    assert not find(await aoi.options(), routes.SET_RATED.name)
