from datetime import timedelta

from discord.utils import utcnow
from sqlalchemy import delete

from bot.storage.models.tournaments import StoredTournament
from tests.support.server import DAY
from tests.support.tournaments import Evening

MINUTE = 60


async def at_one_table(server, ready=4):
    evening = await Evening.started(server, 4, "toyon")
    (players,) = evening.tables()
    await evening.get_ready(players[:ready])
    return evening, evening.table(players[0])


async def test_a_table_waits_for_a_new_thread_through_a_restart_and_loses_no_time(server):
    evening, before = await at_one_table(server)
    await server.deny("create_public_threads")
    server.env.backend.delete_channel(before.venue.channel_id)
    await server.env.settle()
    await server.wait(35 * MINUTE)
    await server.restart()
    await server.deny()
    await server.wait(MINUTE + 1)
    await evening.press(evening.organiser, "carry_on")
    after = server.client.tables.get(before.id)
    assert (after.status, after.state, after.is_last_round) == ("playing", before.state, False)
    assert after.venue.channel_id == evening.threads[-1].id


async def test_a_stages_time_that_ends_in_an_outage_calls_no_last_round(server):
    evening, table = await at_one_table(server, ready=1)
    ends_at = utcnow() + timedelta(seconds=10)
    shortened = server.client.tournaments.update(
        (await evening.stored()).id, lambda one: one.with_stage(ends_at=ends_at)
    )
    await server.in_the_bot(shortened)
    await server.env.settle()
    _, shard, *_ = server.client.outages.affecting(server.guild.id)
    shard.set(down=True)
    await server.wait(20)
    assert not server.client.tables.get(table.id).is_last_round
    shard.set(down=False)
    await server.wait(31)
    assert server.client.tables.get(table.id).is_last_round


async def test_a_held_table_stays_for_as_long_as_its_tournament_does(server):
    _, table = await at_one_table(server, ready=1)
    for down_for in (60 * MINUTE, 8 * DAY):
        await server.restart(down_for=down_for)
        await server.wait(1)
    held = server.client.tables.get(table.id)
    assert (held.is_held, any(seat.is_ready for seat in held.seats)) == (True, False)
    async with server.client.database.write() as session:
        await session.execute(delete(StoredTournament))
    await server.restart(down_for=8 * DAY)
    await server.wait(1)
    assert server.client.tables.find(table.id) is None
