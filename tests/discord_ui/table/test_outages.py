"""Nobody's time runs out while the bot cannot show them the question."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from simcord.backend import serializers

from bot.tables.table import Status
from tests.support.players import seat, table_message
from tests.support.server import text
from tests.support.tables import direct_for, moves, quiet_toyon, sit, stored, time_shown


@contextmanager
def api_down(server):
    server.env.inject_error("*", "*", status=503, times=None)
    yield
    server.env.backend.faults.clear()


@contextmanager
def server_unavailable(server):
    backend = server.env.backend
    backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    yield
    guild = serializers.guild_create_payload(backend, backend.get_guild(server.guild.id))
    backend.emit("GUILD_CREATE", guild | {"unavailable": False})


@pytest.mark.parametrize("outage", [api_down, server_unavailable])
async def test_no_clock_runs_out_during_an_outage_and_a_whole_one_runs_after_it(server, outage):
    await sit(server, quiet_toyon(), clock="fast")
    await server.wait(25)
    with outage(server):
        await server.env.settle()
        await server.wait(600)
    await server.env.settle()
    await server.wait(29)
    assert await moves(server) == []
    await server.wait(60)
    assert (await moves(server))[0] == (0, "timeout")


async def test_a_question_that_appears_late_appears_with_a_full_clock(server):
    aoi, ben, _ = await sit(server, quiet_toyon())
    with api_down(server):
        await aoi.tap("draw")
        await server.wait(62)
    await server.wait(1)  # The sixth retry comes 63 seconds after the first failure.
    assert (ben.is_asked, time_shown(server, ben.hand)) == (True, 90)
    await server.wait(90)
    assert await moves(server) == [(0, "player"), (1, "timeout")]


async def test_a_moments_delay_earns_no_fresh_clock(server):
    aoi, ben, _ = await sit(server, quiet_toyon())
    with api_down(server):
        await aoi.tap("draw")
    await server.wait(1)
    assert time_shown(server, ben.hand) == 89
    await server.wait(89)
    assert (await moves(server))[-1] == (1, "timeout")


async def test_a_claim_waits_until_it_has_been_shown(server):
    aoi, ben, _ = await sit(server, direct_for(1))
    with api_down(server):
        await aoi.tap("play.0")
        await server.wait(59)
    await server.wait(1)
    assert (ben.is_asked, time_shown(server, ben.hand)) == (True, 15)


async def test_a_table_that_is_cut_off_for_long_pauses_and_costs_nobody_a_seat(server, monkeypatch):
    monkeypatch.setattr("bot.tables.clocks.LONGEST_CUT_OFF", timedelta(hours=1))
    aoi, _, _ = await sit(server, quiet_toyon())
    with api_down(server):
        await server.wait(4000)
    await server.wait(60)
    assert ((await stored(server)).status, await moves(server)) == (Status.PAUSED, [])
    assert "Paused" in text(table_message(server))
    await aoi.press("table.back")
    assert aoi.is_asked


async def test_a_lobby_does_not_close_as_idle_during_an_outage(server):
    await seat(server, "toyon", "Aoi", start=False)
    with api_down(server):
        await server.wait(1000)
    assert (await stored(server)).status is Status.LOBBY


async def test_a_server_comes_back_to_a_full_clock(server):
    aoi, _, _ = await sit(server, quiet_toyon())
    with server_unavailable(server):
        await server.env.settle()
        await server.wait(50)
    await server.env.settle()
    assert time_shown(server, aoi.hand) == 90


async def test_two_blips_half_a_day_apart_do_not_pause_a_slow_table(server):
    await sit(server, quiet_toyon(), clock="slow")
    for _ in range(2):
        await server.wait(time_shown(server, table_message(server)) - 1)
        with api_down(server):
            await server.wait(2)
        await server.wait(5)
    assert ((await stored(server)).status, await moves(server)) == (Status.PLAYING, [])


async def test_deleting_the_board_just_before_the_deadline_buys_no_time(server):
    await sit(server, quiet_toyon(), clock="slow")
    await server.restart()  # so that only the board shows the question
    await server.wait(12 * 3600 - 1)
    server.env.backend.delete_message(server.channel.id, table_message(server).id)
    await server.env.settle()
    await server.wait(1)
    assert await moves(server) == [(0, "timeout")]


@pytest.mark.parametrize(
    ("outage", "minutes_down", "still_playing_after", "paused_after_another"),
    [(api_down, 31, 1, 15), (server_unavailable, 31, 1, 15), (server_unavailable, 14.5, 14, 2)],
)
async def test_a_lone_player_who_lost_the_wait_for_next_round_has_it_again(
    server, outage, minutes_down, still_playing_after, paused_after_another
):
    server.settings.pause_scale = 1
    (aoi,) = await sit(server, direct_for(1), humans=1)
    await aoi.tap("play.0")
    await server.wait(5)
    with outage(server):
        await server.env.settle()
        await server.wait(minutes_down * 60)
    await server.env.settle()
    await server.wait(still_playing_after * 60)
    assert (await stored(server)).status is Status.PLAYING
    await server.wait(paused_after_another * 60)
    assert (await stored(server)).status is Status.PAUSED
