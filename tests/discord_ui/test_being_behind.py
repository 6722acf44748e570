"""What gives way, and what does not, while redraws wait too long to begin."""

import pytest
from discord.utils import utcnow
from prometheus_client import REGISTRY

from bot.discord_ui.kit import backlog
from bot.discord_ui.table import routes
from bot.tables.clocks import PAUSE_TIME
from bot.tables.table import Status
from tests.support.birthdays import Fan
from tests.support.players import Player, find, newest, seat, standings, table_message
from tests.support.server import text
from tests.support.tables import lay, moves, quiet_toyon, sit, stored
from tests.support.tournaments import Evening

STUCK = "a redraw that has yet to begin"


async def fall_behind(server):
    server.client.backlog.add(STUCK)
    await server.wait(3)
    assert server.client.backlog.is_behind


async def test_play_goes_on_but_idle_hands_wait_and_nobody_runs_out_of_time(server):
    aoi, ben, chika = await sit(server, quiet_toyon(), clock="fast")
    await fall_behind(server)
    assert REGISTRY.get_sample_value("kinotoyon_redraw_wait_seconds") == 3
    await aoi.tap("play.0")
    assert ben.is_asked
    await server.wait(45)
    assert "**Aoi**'s turn" in chika.sees
    assert await moves(server) == [(0, "player")]

    server.client.backlog.remove(STUCK)
    await server.wait(5)
    assert "**Ben**'s turn" in chika.sees
    await server.wait(60)
    assert (await moves(server))[1] == (1, "timeout")


async def test_a_new_table_is_refused_until_the_process_has_caught_up(server):
    aoi, ren = Player(server, "Aoi"), Player(server, "Ren", japanese=True)
    await fall_behind(server)
    assert "too busy to start another match" in text(await aoi.slash("toyon start"))
    assert "混み合って" in text(await ren.slash("kinotake start"))
    assert table_message(server) is None
    server.client.backlog.remove(STUCK)
    await aoi.slash("toyon start")
    assert table_message(server)


async def test_a_lobby_is_not_dealt_until_the_process_has_caught_up(server):
    aoi, ben = await seat(server, "toyon", "Aoi", "Ben", start=False)
    await fall_behind(server)
    assert "too busy to start another match" in text(await aoi.press("lobby.start"))
    assert ben.hand is None
    server.client.backlog.remove(STUCK)
    await aoi.press("lobby.start")
    assert ben.hand


@pytest.mark.parametrize("bound", ["MOST_CLICKS", "MOST_CLICKS_WHILE_BEHIND"])
async def test_clicks_beyond_the_bound_are_turned_away_and_no_clock_runs_out(
    server, monkeypatch, bound
):
    monkeypatch.setattr(backlog, bound, 3)
    aoi, ben, chika = await sit(server, quiet_toyon())
    if bound == "MOST_CLICKS_WHILE_BEHIND":
        await fall_behind(server)
    for _ in range(3):
        aoi.send(aoi.hand, aoi.button("draw"))
    ben.send(ben.hand, find(ben.hand, "hand.refresh")[0])
    assert "try again in a moment" in text(await chika.slash("table list"))
    told = [any("too busy" in text(m) for m in server.messages(p.member)) for p in (aoi, ben)]
    assert told == [False, True]
    server.client.backlog.remove(STUCK)
    assert server.client.outages.is_down(server.guild.id)
    assert await moves(server) == [(0, "player")]
    await server.wait(11)
    assert not server.client.outages.is_down(server.guild.id)
    assert "too busy" not in text(await chika.slash("table list"))


async def test_what_was_typed_in_a_form_is_never_turned_away(server, monkeypatch):
    aoi = Fan(server)
    form = await aoi.run("paste")
    monkeypatch.setattr(backlog, "MOST_CLICKS", 0)
    assert "too busy" in text(await aoi.run("list"))
    assert "Miku" in text(await aoi.member.submit_modal(form, {"lines": "Miku 8/31"}))


async def test_a_tournaments_table_waits_until_the_process_has_caught_up(server):
    evening = await Evening.signed_up(server, 4, "toyon")
    await fall_behind(server)
    await evening.press(evening.organiser, "start")
    await server.wait(30)
    assert not evening.threads
    server.client.backlog.remove(STUCK)
    await server.wait(10)
    assert len(evening.tables()) == 1


async def at_a_tournaments_table(server):
    evening = await Evening.started(server, 4, "toyon")
    (players,) = evening.tables()
    await evening.get_ready(players)
    return evening, players[0]


async def test_a_short_spell_holds_no_tournament_and_an_absent_player_then_times_out(server):
    evening, _ = await at_a_tournaments_table(server)
    await fall_behind(server)
    await server.wait(5 * 60)
    assert await moves(server) == []
    server.client.backlog.remove(STUCK)
    assert server.client.outages.is_down(server.guild.id)  # catching up for a moment is not enough
    await server.wait(2 * 60)
    assert (await moves(server))[0][1] == "timeout"
    assert (await evening.stored()).hold is None


@pytest.mark.slow
async def test_a_long_spell_holds_a_tournament_which_keeps_its_table_and_its_time(server):
    evening, player = await at_a_tournaments_table(server)
    time_left = (await evening.stored()).stages[-1].ends_at - utcnow()
    await fall_behind(server)
    await server.wait(35 * 60)
    assert (evening.table(player).is_held, evening.table(player).is_last_round) == (True, False)
    server.client.backlog.remove(STUCK)
    await server.wait(60)
    assert len(evening.mentions(player)) == 1
    await evening.press(evening.organiser, "carry_on")
    assert (await evening.stored()).stages[-1].ends_at - utcnow() >= time_left
    assert (evening.table(player).is_held, await moves(server)) == (False, [])


async def test_a_lobby_can_be_joined_by_rematch_since_that_opens_no_table(server):
    aoi, ben = await seat(server, "toyon", "Aoi", "Ben")
    await aoi.stop()
    await ben.stop()
    end = standings(server)
    await aoi.press("rematch", end)
    await fall_behind(server)
    await ben.press("rematch", end)
    assert list((await stored(server)).humans) == [aoi.id, ben.id]


async def test_a_replacement_or_a_thread_is_refused_before_anything_is_closed_or_made(server):
    paused = {"status": Status.PAUSED, "deadline": server.env.now() + PAUSE_TIME}
    (aoi,) = await lay(server, quiet_toyon(), humans=1, **paused)
    await server.restart()
    await fall_behind(server)
    await aoi.slash("toyon start")
    offer, before = newest(server.messages(aoi.member), "open.thread"), await stored(server)
    for route in (routes.REPLACE, routes.IN_A_THREAD):
        assert "too busy" in text(await aoi.press(route.name, offer))
    assert (await stored(server)).id == before.id
    assert not server.client.get_channel(server.channel.id).threads
