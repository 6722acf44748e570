"""A table's thread stays in the channel list for as long as the table can wait."""

from datetime import timedelta

import pytest

from bot.discord_ui.channels import auto_archive_minutes
from bot.tables.clocks import TURN_TIME, lobby_times
from bot.tables.kinds import Kind
from bot.tables.terms import Clock, Terms
from tests.support.players import Player, seat, standings
from tests.support.server import text

THREE_DAYS, A_WEEK = 4320, 10080


def listed_for(server):
    (thread,) = server.channel.threads
    return server.env.backend.get_channel(thread.id).thread_metadata.auto_archive_duration


async def thread_of(server, owner_id, minutes):
    server.env.backend.create_thread(
        server.channel.id, "ours", owner_id, auto_archive_duration=minutes
    )
    await server.env.settle()
    return server.channel.threads[-1]


@pytest.mark.parametrize("kind", [Kind.ORDINARY, Kind.TOURNAMENT])
@pytest.mark.parametrize("clock", Clock)
def test_the_duration_covers_a_turn_and_a_lobby(clock, kind):
    terms = Terms("toyon", {}, clock=clock, kind=kind)
    longest = max(TURN_TIME[clock], lobby_times(terms).longest)
    assert timedelta(minutes=auto_archive_minutes(terms)) >= longest


@pytest.mark.parametrize(("clock", "minutes"), [("normal", 60), ("slow", THREE_DAYS)])
async def test_a_new_thread_is_listed_for_as_long_as_its_clock_needs(server, clock, minutes):
    await seat(server, "toyon", "Aoi", start=False)
    ben = Player(server, "Ben")
    busy = (await ben.slash("kinotake start", clock=clock)).response
    await ben.member.click(busy, label="Open in a thread")
    assert listed_for(server) == minutes


@pytest.mark.parametrize(("before", "after"), [(60, THREE_DAYS), (A_WEEK, A_WEEK)])
async def test_a_slow_table_lengthens_the_bots_thread_and_never_shortens_it(server, before, after):
    thread = await thread_of(server, server.env.backend.bot_user.id, before)
    await server.deny("manage_threads")
    await seat(server, "toyon", "Aoi", channel=thread, start=False, clock="slow")
    assert listed_for(server) == after


async def test_a_rematch_lengthens_anyones_thread_if_the_bot_may_manage_threads(server):
    thread = await thread_of(server, server.guild.owner.id, A_WEEK)
    (aoi,) = await seat(server, "toyon", "Aoi", channel=thread, clock="slow")
    await aoi.stop()
    server.env.backend.edit_channel(thread.id, {}, thread_metadata={"auto_archive_duration": 60})
    await aoi.press("rematch", standings(server, thread))
    assert listed_for(server) == THREE_DAYS


async def test_the_host_is_told_the_cure_where_the_bot_may_not_change_the_thread(server):
    thread = await thread_of(server, server.guild.owner.id, 60)
    await server.deny("manage_threads")
    with server.requests() as made:
        answer = await Player(server, "Aoi", channel=thread).slash("toyon start", clock="slow")
    assert "Hide After Inactivity" in text(answer)
    assert f"/channels/{thread.id}" not in [request.path for request in made]
