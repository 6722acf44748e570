from tests.support.players import find, table_message
from tests.support.server import labels, text
from tests.support.tables import time_shown
from tests.support.tournaments import TWO_MINUTES, Evening

HOUR = 3600


async def test_hours_of_downtime_in_a_break_mention_everyone_once_and_wait_for_the_button(server):
    evening = await Evening.started(server, 4)
    await server.wait(TWO_MINUTES + 1)
    await server.restart(down_for=6 * HOUR)
    await server.wait(HOUR)
    await server.restart()
    await server.wait(1)
    aoi = evening.players[0]
    (call,) = evening.mentions(aoi)
    assert set(call.mention_user_ids) == {p.id for p in (evening.organiser, *evening.players)}
    assert ("**Paused**" in evening.says, evening.tables()) == (True, [])
    assert "Only the organiser" in text(await evening.press(aoi, "carry_on"))
    await evening.organiser.press("tournament.carry_on", call)
    assert ("**Stage 2 of 3**" in evening.says, len(evening.tables())) == (True, 2)


async def test_a_long_outage_in_a_stage_stops_every_clock_until_the_organiser_carries_on(server):
    evening = await Evening.started(server, 6)
    playing, waiting = evening.tables()
    await evening.get_ready(playing)
    before = evening.table(playing[0]).state
    _, shard, *_ = server.client.outages.affecting(server.guild.id)
    shard.set(down=True)
    await server.wait(35 * 60)
    assert evening.mentions(playing[0]) == []
    shard.set(down=False)
    await server.wait(HOUR)
    assert len(evening.mentions(playing[0])) == 1
    await server.restart()
    for player in (playing[0], waiting[0]):
        assert "is paused until" in text(
            await player.press("lobby.ready", evening.call_in(player.channel))
        )
        board = table_message(server, player.channel)
        assert ("No clock is running" in text(board), "Resume" in labels(board)) == (True, False)
    assert "already has a table" in text(await waiting[0].slash("toyon start"))
    assert "haven't been dealt" in text(await waiting[0].slash("table hand"))
    await playing[0].slash("table hand")
    assert find(playing[0].hand, "hand.card") == []

    await evening.press(evening.organiser, "carry_on")
    assert evening.table(playing[0]).state == before
    assert [len(evening.calls_in(thread)) for thread in evening.threads] == [2, 2]
    assert [time_shown(server, table_message(server, t)) for t in evening.threads] == [90, 120]
    assert "Time is up" not in evening.says


async def test_a_start_that_the_bot_missed_waits_and_in_the_end_frees_the_channel(server):
    evening = await Evening.signed_up(server, 4, starts="in 5 minutes")
    await server.restart(down_for=HOUR / 2)
    await server.wait(1)
    assert ("Carry on" in labels(evening.message), evening.threads) == (True, [])
    await server.restart(down_for=72 * HOUR - 60)
    await server.wait(61)
    assert "nobody carried on" in evening.says
