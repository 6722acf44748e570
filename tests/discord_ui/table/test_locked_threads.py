"""Nobody can press a button in a locked thread, so nobody loses time in one."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest
from simcord.backend import serializers
from simcord.http import router

from bot.tables.table import Status
from tests.support.locked_threads import check_write, set_thread
from tests.support.players import find, seat, table_message
from tests.support.server import DAY, text
from tests.support.tables import (
    direct_for,
    moves,
    outcomes,
    quiet_toyon,
    sit,
    stored,
    time_shown,
    with_a_round_won,
)
from tests.support.tournaments import TWO_MINUTES, Evening


@pytest.fixture(autouse=True)
def discords_refusals(monkeypatch):
    dispatch = router.dispatch

    def checked(backend, method, path, **more):
        check_write(backend, method, path)
        return dispatch(backend, method, path, **more)

    monkeypatch.setattr(router, "dispatch", checked)
    # SimCord's clock stands still, so a stage's requests all fall in one second of the limit.
    monkeypatch.setattr("bot.discord_ui.client.REQUESTS_A_SECOND", 10_000)


@pytest.fixture
async def thread(server):
    await server.deny("manage_threads")
    return server.thread()


@contextmanager
def unreported(server):
    """Changes to channels within the block never reach the bot's gateway."""
    with patch.object(server.env.backend, "announce_channel_update"):
        yield


async def change(server, thread, how="reported", **metadata):
    if how == "while down":
        await server.close()
    if how == "reported":
        set_thread(server.env.backend, thread, **metadata)
    else:
        with unreported(server):
            set_thread(server.env.backend, thread, **metadata)
    if how == "while down":
        await server.restart()
        backend = server.env.backend  # Discord announces each server at a start, unlike SimCord
        guild = serializers.guild_create_payload(backend, backend.get_guild(server.guild.id))
        backend.emit("GUILD_CREATE", guild)
        await server.wait(1)
    await server.env.settle()


@pytest.mark.parametrize(
    ("how", "archived", "may_manage"),
    [
        ("reported", False, False),
        ("reported", True, True),
        ("while down", False, True),
        ("while down", True, False),
        ("unreported", False, True),
        ("unreported", True, False),
    ],
)
async def test_a_match_pauses_and_resumes_with_a_full_clock(
    server, thread, how, archived, may_manage
):
    if may_manage:
        await server.deny()
    aoi, _, _ = await sit(server, quiet_toyon(), channel=thread)
    await server.wait(10)
    await change(server, thread, how, locked=True, archived=archived)
    if how == "unreported":  # only the read before the time-out shows it
        await server.wait(80)
    assert (await stored(server, thread)).status is Status.PAUSED
    await server.wait(DAY)
    await change(server, thread, locked=False, archived=False)
    await aoi.press("table.back")
    assert (await moves(server), time_shown(server, table_message(server, thread))) == ([], 90)
    await server.wait(90)
    assert await moves(server) == [(0, "timeout")]


@pytest.mark.parametrize("how", ["reported", "while down"])
async def test_the_pause_is_shown_when_the_thread_is_unlocked_after_a_restart(server, thread, how):
    await sit(server, quiet_toyon(), channel=thread)
    await change(server, thread, locked=True, archived=True)
    await server.restart()
    assert not find(table_message(server, thread), "table.back")
    await change(server, thread, how, locked=False, archived=False)
    assert find(table_message(server, thread), "table.back")


async def test_archiving_alone_pauses_nothing_and_is_not_undone(server, thread):
    await sit(server, quiet_toyon(), channel=thread)
    with server.requests() as made:
        await change(server, thread, archived=True)
    assert made == []
    await server.wait(90)
    assert await moves(server) == [(0, "timeout")]


async def test_an_error_that_the_thread_does_not_bear_out_pauses_nothing(server, thread):
    await sit(server, quiet_toyon(), channel=thread)
    server.env.inject_error("PATCH", "/channels/*", status=403, code=160005)
    await server.restart()
    await server.wait(1)
    assert (server.env.backend.faults, (await stored(server, thread)).status) == ([], "playing")


@pytest.mark.parametrize("humans", [1, 2])
async def test_a_match_that_stays_locked_between_rounds_counts_only_for_a_lone_player(
    server, thread, humans
):
    server.settings.pause_scale = 1
    aoi, *others = await sit(server, direct_for(1), humans=humans, channel=thread)
    await aoi.tap("play.0")
    await (others[0].tap("claim") if others else server.wait(5))
    await change(server, thread, locked=True)
    paused = await stored(server, thread)
    assert (paused.status, len(paused.points), paused.question) == (Status.PAUSED, 1, None)
    await server.wait(7 * DAY + 1)
    assert (await stored(server, thread), await outcomes(server)) == (
        None,
        [("abandoned", humans == 1)],
    )


@pytest.mark.parametrize("how", ["reported", "while down", "unreported"])
async def test_a_lobby_waits_and_has_its_whole_time_once_unlocked(server, thread, how):
    await seat(server, "toyon", "Aoi", channel=thread, start=False)
    await change(server, thread, how, locked=True)
    await server.wait(2 * 3600 - 60)
    await change(server, thread, locked=False)
    await server.wait(14 * 60)
    assert (await stored(server, thread)).status is Status.LOBBY
    await server.wait(2 * 60)
    assert await stored(server, thread) is None


async def test_an_unlocking_that_was_never_reported_lets_the_clock_run_again(server, thread):
    await seat(server, "toyon", "Aoi", channel=thread, start=False)
    await change(server, thread, locked=True)
    await change(server, thread, "unreported", locked=False)
    await server.wait(31 * 60)
    assert await stored(server, thread) is None


async def test_the_last_player_can_still_agree_to_a_stop_once_unlocked(server, thread):
    aoi, ben, chika = await with_a_round_won(server, humans=3, channel=thread)
    for player in (aoi, ben):
        await player.stop()
    await change(server, thread, locked=True)
    await server.wait(600)
    await change(server, thread, locked=False)
    await server.wait(89)
    await chika.stop()
    assert await outcomes(server) == [("stopped", True)]


async def first_table(server):
    evening = await Evening.started(server, 4, "toyon")
    (players,) = evening.tables()
    return evening, players


@pytest.mark.parametrize(
    ("how", "archived", "may_manage"),
    [
        ("reported", False, False),
        ("reported", True, True),
        ("while down", False, True),
        ("while down", True, False),
        ("unreported", False, True),
    ],
)
async def test_a_tournaments_match_moves_to_a_new_thread(server, how, archived, may_manage):
    await server.deny(*[] if may_manage else ["manage_threads"])
    evening, players = await first_table(server)
    await evening.get_ready(players)
    await evening.play(players, until=lambda now: now.moves > 2)
    before = evening.table(players[0])
    await change(server, players[0].channel, how, locked=True, archived=archived)
    if how == "unreported":
        await server.wait(time_shown(server, table_message(server, players[0].channel)) + 1)
    await server.restart()
    await server.wait(1)
    assert evening.tables() == [players]
    after = evening.table(players[0])
    assert (after.id, after.state, after.seats) == (before.id, before.state, before.seats)
    assert (after.venue.channel_id > before.venue.channel_id, len(evening.threads)) == (True, 2)
    await evening.get_ready(players)
    await evening.play(players, until=lambda now: now.moves > 4)
    assert evening.table(players[0]).moves > 4


@pytest.mark.parametrize("how", ["reported", "unreported"])
async def test_those_who_could_not_press_ready_are_waited_for_in_the_new_thread(server, how):
    evening, players = await first_table(server)
    await evening.get_ready(players[:1])
    await change(server, players[0].channel, how, locked=True)
    await server.wait(TWO_MINUTES + 1 if how == "unreported" else TWO_MINUTES - 1)
    assert (evening.tables(), len(evening.threads)) == ([players], 2)
    await evening.get_ready(players[1:])
    table = evening.table(players[0])
    assert (table.status, len(table.present)) == (Status.PLAYING, 4)


@pytest.mark.parametrize("ready", [1, 4])
async def test_no_clock_runs_out_while_the_new_thread_cannot_be_made(server, ready):
    evening, players = await first_table(server)
    await evening.get_ready(players[:ready])
    before = evening.table(players[0])
    await server.deny("create_public_threads")
    await change(server, players[0].channel, locked=True)
    await server.wait(600)
    await server.deny()
    await server.wait(61)
    assert (evening.tables(), len(evening.threads)) == ([players], 2)
    after = evening.table(players[0])
    assert (after.moves, after.seats) == (before.moves, before.seats)


async def test_both_threads_say_that_a_table_has_moved_and_a_second_lock_gains_no_time(server):
    evening, players = await first_table(server)
    await evening.get_ready(players)
    first, times = players[0].channel, []
    for _ in range(2):
        await server.wait(20)
        await change(server, players[0].channel, locked=True)
        evening.tables()
        times.append(time_shown(server, table_message(server, players[0].channel)))
    assert times == [90, 70]
    latest = players[0].channel
    call = evening.call_in(latest).content
    assert ("This thread replaces" in call, "the clock is running" in call) == (True, True)
    await change(server, first, locked=False)
    players[0].channel = first
    assert f"moved to <#{latest.id}>" in text(await players[0].press("table.hand"))


async def test_a_table_does_not_stay_in_another_locked_thread_of_the_same_name(server):
    evening, players = await first_table(server)
    backend, old = server.env.backend, players[0].channel
    left_over = backend.create_thread(server.channel.id, old.name, backend.bot_user.id)
    await change(server, left_over, locked=True)
    await change(server, old, locked=True)
    await server.wait(1)
    assert evening.tables() == [players]
    assert players[0].channel.id > left_over.id
