import pytest

from bot.storage.database import StorageError
from bot.tournaments import store
from tests.support.server import text
from tests.support.tables import outcomes
from tests.support.tournaments import TWO_MINUTES, Evening, confirm


async def delete(server, channel):
    server.env.backend.delete_channel(channel.id)
    await server.env.settle()


async def test_a_deleted_live_message_is_made_again(server):
    evening = await Evening.started(server, 4)
    before = evening.message
    server.env.backend.delete_message(before.channel_id, before.id)
    await server.env.settle()
    assert (evening.message.id > before.id, evening.says) == (True, text(before))
    server.env.backend.delete_message(before.channel_id, evening.message.id)
    await server.env.settle()
    assert evening.live_messages == []  # in case another bot deletes everything
    await server.wait(61)
    assert evening.says == text(before)


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_match_whose_thread_is_deleted_goes_on_in_a_new_one(server, while_down):
    evening = await Evening.started(server, 4, "toyon")
    (table,) = evening.tables()
    await evening.get_ready(table)
    await evening.play(table, until=lambda now: now.moves > 4)
    before = evening.table(table[0])
    if while_down:
        await server.close()
    await delete(server, table[0].channel)
    if while_down:
        await server.restart()
        await server.wait(1)
    assert evening.tables() == [table]
    after = evening.table(table[0])
    assert (after.id, after.state) == (before.id, before.state)
    assert f"<#{after.venue.channel_id}>" in evening.says
    await server.restart()
    await evening.get_ready(table)
    await evening.play(table, until=lambda now: now.moves > 8)
    assert evening.table(table[0]).moves > 8


async def test_deleting_the_channel_cancels_the_tournament_and_closes_its_tables(server):
    evening = await Evening.started(server, 4)
    await delete(server, server.channel)
    assert (await evening.stored()).cancellation == "no_channel"
    assert server.client.tables.in_guild(server.guild.id) == []


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("create_public_threads", "Create Public Threads"),
        ("send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_lost_permission_is_named_and_the_stage_waits_for_it(server, permission, name):
    evening = await Evening.signed_up(server, 4)
    await server.deny(permission)
    await evening.press(evening.organiser, "start")
    assert (f"I need **{name}**" in evening.says, evening.threads) == (True, [])
    await server.deny()
    await server.wait(61)
    assert (len(evening.tables()), "⚠️" in evening.says) == (2, False)


async def test_a_refused_request_is_not_repeated_for_each_table_or_each_click(server):
    evening = await Evening.signed_up(server, 9)
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    with server.requests() as made:
        await evening.press(evening.organiser, "start")
        await evening.press(evening.players[0], "join")
    assert sum(request.path.endswith("/threads") for request in made) == 1
    await server.wait(61)
    (told,) = evening.mentions(evening.organiser)
    assert all("make room by closing some" in shown for shown in (evening.says, told.content))


def block_thread_names(server, times):
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=200001, times=times)


async def test_a_name_that_automod_blocks_gives_way_to_one_that_a_crash_finds_again(
    server, monkeypatch
):
    server.errors_expected = True
    evening = await Evening.signed_up(server, 4, name="Rude Cup")
    block_thread_names(server, 1)
    save = store.save

    async def save_until_a_thread_is_made(*arguments):
        if evening.threads:
            raise StorageError("stopped")
        await save(*arguments)

    with monkeypatch.context() as patched:
        patched.setattr(store, "save", save_until_a_thread_is_made)
        await evening.press(evening.organiser, "start")
    await server.restart()
    await server.wait(1)
    names = [thread.name for thread in evening.threads]
    assert names == ["Table 1, stage 1", "Table 2, stage 1 · Rude Cup"]
    assert (len(evening.tables()), evening.mentions(evening.organiser)) == (2, [])


async def test_when_automod_blocks_the_neutral_name_too_the_organiser_hears_the_cure(server):
    evening = await Evening.signed_up(server, 4)
    block_thread_names(server, 2)
    await evening.press(evening.organiser, "start")
    (told,) = evening.mentions(evening.organiser)
    assert all("exempt this channel" in shown for shown in (evening.says, told.content))
    await server.wait(61)
    assert (len(evening.tables()), "⚠️" in evening.says) == (2, False)


async def test_threads_that_come_after_a_long_wait_open_only_when_the_organiser_says(server):
    evening = await Evening.signed_up(server, 4)
    aoi = evening.players[0]
    await server.deny("create_public_threads")
    await evening.press(evening.organiser, "start")
    await server.restart(down_for=10 * 60)
    await server.wait(6 * 60)
    assert "I need **Create Public Threads**" in text(await aoi.slash("tournament status"))
    assert evening.mentions(aoi) == []
    await server.deny()
    await server.wait(61)
    (call,) = evening.mentions(aoi)
    assert ("**Paused**" in evening.says, evening.tables()) == (True, [])
    await evening.organiser.press("tournament.carry_on", call)
    assert (len(evening.tables()), len(evening.threads)) == (2, 2)
    aoi.channel = server.channel
    assert "no longer paused" in text(await aoi.press("tournament.carry_on", call))


async def test_a_restart_does_not_forget_that_the_live_message_was_being_replaced(server):
    """Otherwise a replacement posted just before a kill would stay, and never be updated."""
    evening = await Evening.signed_up(server, 1)
    old = evening.message
    server.env.inject_error("*", "/channels/*", status=504, times=None)
    await evening.join("Ben")
    await server.close()
    server.env.backend.faults.clear()
    await server.restart()
    assert (evening.message.id > old.id, "Ben" in evening.says) == (True, True)


@pytest.mark.slow
@pytest.mark.parametrize("failing", range(12))
async def test_stopping_before_any_one_write_opens_each_table_once_and_counts_it_once(
    server, monkeypatch, failing
):
    """What was done in Discord or at a table just before that write is all that a kill leaves."""
    server.errors_expected = True
    evening = await Evening.signed_up(server, 4, stages=2)
    save, writes = store.save, iter(range(-1, 100))

    async def save_until_the_stop(*arguments):
        if next(writes) >= failing:
            raise StorageError("stopped")
        await save(*arguments)

    with monkeypatch.context() as patched:
        patched.setattr(store, "save", save_until_the_stop)
        await evening.press(evening.organiser, "start")
        if failing > 7:
            await server.wait(TWO_MINUTES + 1)
    await server.restart()
    await server.wait(TWO_MINUTES + 5)
    tournament = await evening.stored()
    first = [thread for thread in evening.threads if "stage 1" in thread.name]
    assert [table.id for table in tournament.stages[0].tables] == [thread.id for thread in first]
    assert [table.result.missed for table in tournament.stages[0].tables] == [(0, 1)] * 2
    assert len(await outcomes(server)) == 2
    assert "**Stage 2 of 2**" in evening.says


async def test_a_table_that_hits_a_bug_is_a_draw_that_wins_nobody_a_trophy(server, monkeypatch):
    server.errors_expected = True
    evening = await Evening.started(server, 4, "toyon", stages=1)
    monkeypatch.setattr("bot.tables.play.begin", lambda *_: 1 / 0)
    await evening.get_ready(evening.tables()[0])
    assert (evening.says.count("**0.5**"), "☕" in evening.says) == (4, True)
    await evening.press(evening.organiser, "skip")
    await evening.get_ready(evening.tables()[0])
    assert ("nobody left to win it" in evening.says, evening.crownings) == (True, [])


async def test_an_end_that_could_not_be_posted_is_posted_later_and_only_once(server):
    evening = await Evening.started(server, 4, stages=1)
    await evening.play_stage(absent=evening.players[1:])
    for player in evening.players[1:]:
        await confirm(player, "tournament leave", "tournament.withdraw")
    server.env.inject_error(
        "POST", f"/channels/{server.channel.id}/messages", status=403, code=50013
    )
    await evening.press(evening.organiser, "skip")
    assert evening.crownings == []
    await server.wait(61)
    await server.restart()
    assert (len(evening.crownings), "the standings decide" in evening.says) == (1, True)


async def test_an_outage_puts_off_only_the_deal_of_a_table_at_which_nobody_is_ready(server):
    evening = await Evening.started(server, 6)
    (early, *_), (absent, *_) = evening.tables()
    await evening.get_ready([early])
    _, shard, *_ = server.client.outages.affecting(server.guild.id)
    shard.set(down=True)
    await server.wait(30)
    shard.set(down=False)
    await server.wait(TWO_MINUTES - 29)
    assert (bool(evening.table(early).state), evening.table(absent).state) == (True, None)
