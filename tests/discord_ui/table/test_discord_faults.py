"""Whatever Discord does to a table's messages, play goes on."""

import asyncio
import gc
from datetime import timedelta
from unittest.mock import patch

import discord
import pytest
from simcord.backend.errors import BackendError
from simcord.http import router
from simcord.http.client import FakeWebhookAdapter

from bot.discord_ui.table.publisher.board import Board
from bot.discord_ui.table.publisher.hand import HandMessage
from bot.discord_ui.table.publisher.ping import Ping
from bot.discord_ui.table.publisher.table_messages import TableMessages
from bot.tables.live import LiveTable
from tests.support.players import Player, asked, pings, seat, standings, table_message
from tests.support.server import text
from tests.support.tables import direct_for, lay, moves, outcomes, quiet_toyon, sit, stored

CALLBACK, BY_TOKEN, AS_THE_BOT = "/interactions/*/callback", "/webhooks/*", "/channels/*"


def shows_turn_of(player):
    return player.name in text(table_message(player.server, player.channel)).splitlines()[-2]


def as_the_bot(requests):
    return [request for request in requests if request.path.startswith("/channels")]


@pytest.mark.parametrize("in_bulk", [False, True])
async def test_a_deleted_table_message_comes_back_with_the_hands_below_it(server, in_bulk):
    aoi, _, _ = await sit(server, quiet_toyon())
    backend, old = server.env.backend, table_message(server)
    if in_bulk:
        backend.bulk_delete_messages(server.channel.id, [old.id])
    else:
        backend.delete_message(server.channel.id, old.id)
    await server.env.settle()
    assert aoi.hand.id > table_message(server).id > old.id


async def test_deleting_the_table_again_and_again_does_not_keep_moving_the_hands(server):
    aoi, _, _ = await sit(server, quiet_toyon())
    hands = set()
    for _ in range(5):
        server.env.backend.delete_message(server.channel.id, table_message(server).id)
        await server.env.settle()
        hands.add(aoi.hand.id)
    assert len(hands) == 1
    await aoi.tap("draw")
    assert aoi.hand.id > table_message(server).id


async def test_a_paused_table_that_is_deleted_after_a_restart_comes_back(server):
    await sit(server, quiet_toyon(), humans=1)
    await server.wait(90)
    await server.restart()
    server.env.backend.delete_message(server.channel.id, table_message(server).id)
    await server.env.settle()
    assert "Paused" in text(table_message(server))


@pytest.mark.parametrize("gone", ["channel", "thread", "parent", "server"])
async def test_a_table_closes_quietly_when_its_place_has_gone(server, gone):
    place = server.channel if gone in ("channel", "server") else server.thread()
    await sit(server, quiet_toyon(), channel=place)
    with server.requests() as made:
        if gone == "server":
            server.env.backend.remove_guild(server.guild.id)
        else:
            server.env.backend.delete_channel((server.channel if gone == "parent" else place).id)
        await server.wait(600)
    assert (await outcomes(server), made) == ([], [])


async def test_a_channel_deleted_while_the_bot_was_down_closes_its_table(server):
    await lay(server, quiet_toyon())
    server.env.backend.delete_channel(server.channel.id)
    await server.restart()
    assert (await stored(server), await outcomes(server)) == (None, [])


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (400, 50083), (429, 30046)])
async def test_messages_that_take_no_more_edits_are_posted_anew(server, status, code):
    aoi, ben, _ = await sit(server, quiet_toyon())
    old = table_message(server)
    server.env.inject_error("PATCH", "*", status=status, code=code, times=None)
    await aoi.tap("draw")
    assert (shows_turn_of(ben), ben.is_asked) == (True, True)
    assert server.messages(ben.member) == [table_message(server), ben.hand]
    assert table_message(server) is not old


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
async def test_with_dead_tokens_the_bot_edits_the_table_itself_and_pings(server, status, code):
    aoi, ben, _ = await sit(server, quiet_toyon())
    server.env.inject_error("*", BY_TOKEN, status=status, code=code, times=None)
    await aoi.tap("draw")
    assert shows_turn_of(ben)
    assert [ping.ping_user_ids for ping in pings(server)] == [[ben.id]]
    await ben.press("hand.refresh", ben.hand)
    assert ben.is_asked


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060), (503, 0)])
async def test_a_move_whose_answer_is_refused_is_shown_all_the_same(server, status, code):
    aoi, ben, _ = await sit(server, quiet_toyon())
    server.env.inject_error("POST", CALLBACK, status=status, code=code, times=None)
    await aoi.tap("draw")
    assert await moves(server) == [(0, "player")]
    assert (aoi.is_asked, ben.is_asked, shows_turn_of(ben)) == (False, True, True)


async def test_a_lobby_whose_answer_is_refused_is_posted_all_the_same(server):
    server.env.inject_error("POST", CALLBACK, status=404, code=10062, times=None)
    await Player(server, "Aoi").slash("toyon start")
    assert server.messages() == [table_message(server)]


@pytest.mark.parametrize("status", [429, 500])
async def test_drawing_is_tried_again_after_an_outage(server, status):
    aoi, ben, _ = await sit(server, quiet_toyon(), clock="slow")
    for path in (BY_TOKEN, AS_THE_BOT):
        server.env.inject_error("*", path, status=status, times=None)
    await aoi.tap("draw")
    await server.wait(30)
    assert (shows_turn_of(ben), ben.is_asked) == (False, False)
    server.env.backend.faults.clear()
    await server.wait(30)
    assert (shows_turn_of(ben), ben.is_asked) == (True, True)
    assert [ben.id] in [ping.ping_user_ids for ping in pings(server)]


async def test_a_result_that_discord_will_not_take_does_not_block_the_next_round(server):
    aoi, ben, _ = await sit(server, direct_for(1))
    await aoi.tap("play.0")
    dispatch = router.dispatch

    def refusing_pictures(*request, files, **details):
        if files:
            raise BackendError(413, 40005, "Request entity too large")
        return dispatch(*request, files=files, **details)

    with patch.object(router, "dispatch", refusing_pictures):
        await ben.tap("claim")
        await server.wait(6)
    assert "Round 2" in text(table_message(server))


async def test_a_slow_edit_of_the_table_neither_holds_up_hands_nor_pings_whoever_has_moved(server):
    aoi, ben, chika = await sit(server, quiet_toyon())
    await aoi.tap("draw")
    await server.wait(19)
    request = FakeWebhookAdapter.request

    async def slow_for_the_table(adapter, route, *session, **arguments):
        if route.method == "PATCH" and "table.hand" in str(arguments["payload"]):
            await asyncio.sleep(15)
        return await request(adapter, route, *session, **arguments)

    with patch.object(FakeWebhookAdapter, "request", slow_for_the_table):
        await ben.tap("draw")
        await server.wait(14)
        assert (shows_turn_of(ben), chika.is_asked, pings(server)) == (True, True, [])
        await server.wait(1)
    assert shows_turn_of(chika)


async def test_a_lost_permission_is_named_in_the_hand_while_play_goes_on(server):
    aoi, ben, _ = await sit(server, quiet_toyon(), clock="slow")
    await server.deny("view_channel")
    await server.wait(16 * 60)
    await aoi.tap("draw")
    assert "**View Channel**" in aoi.sees
    assert shows_turn_of(ben)
    await server.deny()
    await aoi.press("hand.refresh", aoi.hand)
    assert "View Channel" not in aoi.sees


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 50013), (400, 160005)])
async def test_the_bot_stops_asking_where_it_is_shut_out(server, status, code, monkeypatch):
    monkeypatch.setattr("bot.tables.clocks.LONGEST_CUT_OFF", timedelta(hours=1))
    aoi, _, _ = await sit(server, quiet_toyon(), clock="fast")
    for path in (BY_TOKEN, AS_THE_BOT):
        server.env.inject_error("*", path, status=status, code=code, times=None)
    with server.requests() as made:
        await server.wait(300)
    assert len(as_the_bot(made)) == 1
    assert len(made) <= 7  # and each token once
    await server.wait(3600)
    assert await moves(server) == [(0, "timeout")]  # the only question that had been shown
    server.env.backend.faults.clear()
    await aoi.slash("table hand")
    assert "Paused" in text(table_message(server))


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (400, 40094), (400, 50035)])
async def test_a_refused_follow_up_falls_back_and_play_goes_on(server, status, code):
    aoi, ben, chika = await sit(server, direct_for(1))
    refusal = {"status": status, "code": code, "message": "In message_reference: Unknown message"}
    server.env.inject_error("POST", BY_TOKEN, **refusal, times=None)
    await aoi.tap("play.0")
    await ben.tap("claim")
    assert "Round 2" in text(table_message(server))
    assert all("Round 2" in player.sees for player in (aoi, ben, chika))
    # The hands could not be moved below the new table, so the turn is announced at once.
    assert [ping.ping_user_ids for ping in pings(server)] == [[asked([aoi, ben, chika]).id]]


async def test_a_payload_that_discord_refuses_is_logged_as_a_bug(server, caplog):
    server.errors_expected = True
    aoi, _, _ = await sit(server, quiet_toyon())
    server.env.inject_error("PATCH", "*", status=400, code=50035, message="In components.0")
    await aoi.tap("draw")
    (error,) = [record.message for record in caplog.records if record.levelname == "ERROR"]
    assert "because of a bug" in error
    assert "components.0" in error


async def test_the_standings_reach_a_channel_where_only_players_tokens_may_post(server):
    aoi, ben, _ = await sit(server, direct_for(1, given=(0, 14, 0)))
    await aoi.tap("play.0")
    server.env.inject_error("*", AS_THE_BOT, status=403, code=50013, times=None)
    with server.requests() as made:
        await ben.tap("claim")
    assert standings(server)
    by_token = [request.method for request in made if request.path.startswith("/webhooks")]
    assert by_token[-3:] == ["DELETE"] * 3  # the hands, without which their tokens cannot post


async def test_standings_that_meet_an_outage_are_posted_after_it_even_across_a_restart(server):
    aoi, ben, _ = await sit(server, direct_for(1, given=(0, 14, 0)))
    await aoi.tap("play.0")
    for path in (BY_TOKEN, AS_THE_BOT):
        server.env.inject_error("*", path, status=503, times=None)
    await ben.tap("claim")
    await server.wait(60)
    server.env.backend.faults.clear()
    await server.restart()
    assert (bool(standings(server)), await stored(server)) == (True, None)


@pytest.mark.parametrize("ask", ["hand.refresh", "table.hand", "/table hand"])
async def test_a_click_does_not_wait_behind_an_edit_that_hangs(server, ask):
    aoi, ben, chika = await sit(server, quiet_toyon(), clock="slow")
    request, stalled = FakeWebhookAdapter.request, []

    async def stall_bens_hand(adapter, route, *session, **arguments):
        if route.method == "PATCH" and "👉" in str(arguments["payload"]) and not stalled:
            stalled.append(route)
            await asyncio.sleep(100)
        return await request(adapter, route, *session, **arguments)

    with patch.object(FakeWebhookAdapter, "request", stall_bens_hand):
        await aoi.tap("draw")
        assert not ben.is_asked
        if ask.startswith("/"):
            await ben.slash(ask[1:])
        else:
            await ben.press(ask, ben.hand if ask == "hand.refresh" else None)
        for player in (ben, chika):
            await player.tap("draw")
        newest = ben.sees
        assert "▶️ **Aoi**" in newest
        await server.wait(100)
    assert (ben.sees, ben.is_asked) == (newest, False)


@pytest.mark.parametrize("by_command", [False, True])
async def test_a_hand_that_was_asked_for_comes_even_if_the_first_answer_fails(server, by_command):
    aoi, _, _ = await sit(server, quiet_toyon())
    old = aoi.hand
    server.env.inject_error("POST", CALLBACK, status=503)
    await (aoi.slash("table hand") if by_command else aoi.press("table.hand"))
    assert (aoi.hand.id > old.id, aoi.is_asked) == (True, True)
    server.env.backend.delete_message(server.channel.id, table_message(server).id)
    await server.env.settle()
    assert table_message(server)  # in public, and not in the place of a private deferral


def failing(is_meant, error):
    """While this is in force, tokens' requests of some kind raise an error."""
    request = FakeWebhookAdapter.request

    async def fail(adapter, route, *session, **arguments):
        if is_meant(route, arguments):
            raise error
        return await request(adapter, route, *session, **arguments)

    return patch.object(FakeWebhookAdapter, "request", fail)


def follow_ups_limited(seconds):
    def is_follow_up(route, _):
        return route.method == "POST" and "callback" not in route.path

    return failing(is_follow_up, discord.RateLimited(seconds))


async def test_a_first_hand_that_meets_a_rate_limit_comes_when_it_ends(server):
    aoi, ben = await seat(server, "toyon", "Aoi", "Ben", start=False)
    with follow_ups_limited(10):
        await aoi.press("lobby.start")
    assert (aoi.hand, ben.hand) == (None, None)
    await server.wait(10)
    assert all(player.hand for player in (aoi, ben))


async def test_standings_wait_for_a_limited_token_where_the_bot_is_shut_out(server):
    aoi, ben, _ = await sit(server, direct_for(1, given=(0, 14, 0)))
    await aoi.tap("play.0")
    server.env.inject_error("*", AS_THE_BOT, status=403, code=50013, times=None)
    with follow_ups_limited(20):
        await ben.tap("claim")
    await server.wait(21)
    assert standings(server)


async def test_a_late_edit_is_drawn_over_in_a_hand_that_cannot_be_replaced(server):
    aoi, ben, chika = await sit(server, quiet_toyon())
    server.env.inject_error("POST", BY_TOKEN, status=404, code=10008, times=None)
    backend, hand = server.env.backend, chika.hand
    older = hand.components
    with failing(lambda route, _: route.method == "PATCH", TimeoutError()):
        await aoi.tap("draw")
    await server.wait(1)
    await ben.tap("draw")
    assert [ping.ping_user_ids for ping in pings(server)] == [[chika.id]]
    backend.get_message(server.channel.id, hand.id).components = older
    assert not chika.is_asked
    await server.wait(5)
    assert chika.is_asked


@pytest.mark.usefixtures("no_collector")
async def test_a_closed_table_leaves_nothing_behind(server):
    def timers():
        live = (timer.label for timer in server.env._work.callbacks if not timer.handle.cancelled())
        return sorted(label for label in live if "StatementCache" not in label)  # asyncpg's own

    def parts():
        kinds = TableMessages, LiveTable, HandMessage, Board, Ping
        return {thing for thing in gc.get_objects() if type(thing) in kinds}

    channel = server.env.create_guild(id=4242).create_text_channel("cards")
    await server.restart()
    idle, of_other_tests = timers(), parts()
    aoi, ben = await sit(server, quiet_toyon(2), channel=channel)
    await aoi.tap("draw")
    await aoi.stop()
    assert len(parts() - of_other_tests) == 6
    await ben.stop()
    assert standings(server, channel)
    assert (timers(), parts()) == (idle, of_other_tests)
