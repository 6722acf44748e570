import asyncio
import errno
import logging
from contextlib import contextmanager, nullcontext
from dataclasses import replace

import pytest
from sqlalchemy import Engine, Pool, event
from sqlalchemy.util import await_only

from bot.tables import store
from bot.tables.clocks import with_deadline
from bot.tables.play import time_out
from bot.tables.table import Change
from tests.rules.kinotake import notation as kinotake
from tests.support.players import Player, find, play, seat, standings, table_message
from tests.support.server import text
from tests.support.tables import (
    direct_for,
    lay,
    moves,
    outcomes,
    quiet_toyon,
    sit,
    stored,
    time_shown,
)


@pytest.fixture
def simcord_sqlite():
    """These tests keep SQLite on its own thread, as it is in production."""
    return nullcontext()


@contextmanager
def listening(target, name, listener):
    event.listen(target, name, listener)
    try:
        yield
    finally:
        event.remove(target, name, listener)


def on_saving_a_table(effect):
    def listener(connection, cursor, statement, *_):
        if "open_tables" in statement and not statement.startswith("SELECT"):
            effect()

    return listening(Engine, "before_cursor_execute", listener)


def full_disk():
    def fail():
        raise OSError(errno.ENOSPC, "full")

    return on_saving_a_table(fail)


def slow_disk(seconds):
    delays = [seconds]
    return on_saving_a_table(lambda: delays and await_only(asyncio.sleep(delays.pop())))


def connection_lost_after_commit():
    losses = [ConnectionResetError(errno.ECONNRESET, "reset")]

    def fail(*_):
        if losses:
            raise losses.pop()

    return listening(Pool, "checkin", fail)


async def test_a_failed_write_is_reported_and_changes_nothing_anywhere(server):
    server.errors_expected = True
    aoi, ben, _ = await sit(server, quiet_toyon())
    before = text(table_message(server)), aoi.sees, await stored(server)
    with full_disk():
        answer = await aoi.tap("draw")
    assert (answer.ephemeral, "nothing changed" in text(answer)) == (True, True)
    assert (text(table_message(server)), aoi.sees, await stored(server)) == before
    await aoi.tap("draw")
    assert (await moves(server), ben.is_asked) == ([(0, "player")], True)


async def test_a_lobby_that_cannot_be_stored_does_not_hold_its_channel(server):
    server.errors_expected = True
    aoi = Player(server, "Aoi")
    with full_disk():
        assert "nothing changed" in text(await aoi.slash("toyon start"))
    assert server.messages() == []
    await aoi.slash("toyon start")
    assert table_message(server)


async def test_computers_carry_on_and_players_get_a_fresh_clock_when_the_database_is_back(server):
    server.errors_expected, server.settings.pause_scale = True, 1
    aoi, _ = await sit(server, quiet_toyon(turn=2), humans=2)
    with full_disk():
        await server.wait(35)
    await server.wait(10)
    assert (await moves(server), aoi.is_asked) == ([(2, "computer")], True)
    with full_disk():
        await server.wait(120)
    await server.wait(10)
    assert await moves(server) == [(2, "computer")]
    assert time_shown(server, aoi.hand) > 80


async def test_a_write_that_went_through_after_all_counts_once(server):
    aoi, ben, _ = await sit(server, quiet_toyon())
    with connection_lost_after_commit():
        await aoi.tap("draw")
    await ben.tap("draw")
    assert await moves(server) == [(0, "player"), (1, "player")]


async def test_a_match_whose_last_write_went_through_after_all_ends_normally(server):
    aoi, ben, _ = await sit(server, direct_for(1, given=(0, 14, 0)))
    await aoi.tap("play.0")
    with connection_lost_after_commit():
        await ben.tap("claim")
    assert await outcomes(server) == [("finished", True)]
    assert "🏆" in text(standings(server))


async def overtake(server):
    """Store a move behind the bot's back, as a second process would."""
    database, now = server.client.database, server.env.now()
    async with database.read() as session:
        table, revision = await store.load(session, (await stored(server)).id)
    after, move = time_out(table)
    await store.save(database, table, revision, Change(with_deadline(after, now), move), now)


@pytest.mark.parametrize("command", ["table leave", "table stop"])
async def test_a_table_that_another_writer_has_moved_on_is_not_overwritten(server, command):
    server.errors_expected = True
    aoi, ben, _ = await sit(server, quiet_toyon())
    await overtake(server)
    newest = await stored(server)
    assert "nothing changed" in text(await aoi.confirm(await aoi.slash(command)))
    assert (await stored(server), ben.is_asked) == (newest, True)
    await ben.tap("draw")
    assert await moves(server) == [(0, "timeout"), (1, "player")]


async def test_a_closed_tables_secrets_go_once_the_database_takes_writes_again(server):
    server.errors_expected = True
    aoi, ben, _ = await sit(server, direct_for(1, given=(0, 14, 0)))
    await aoi.tap("play.0")

    def refuse_deletion(connection, cursor, statement, *_):
        if statement.startswith("DELETE FROM open_tables"):
            raise OSError(errno.ENOSPC, "full")

    with listening(Engine, "before_cursor_execute", refuse_deletion):
        await ben.tap("claim")
        assert (await stored(server)).closing
    await server.wait(10)
    assert await stored(server) is None


async def test_a_slow_write_is_acknowledged_in_time_and_shown_only_once_stored(server):
    aoi, ben, _ = await sit(server, quiet_toyon())
    with slow_disk(10):
        answer = await aoi.tap("draw")
        await server.wait(2)
        assert (answer.acknowledged, ben.is_asked) == (True, False)
        assert find(await ben.press("table.hand"), "hand.refresh")
        await server.wait(8)
    assert (aoi.is_asked, ben.is_asked) == (False, True)


async def test_a_click_queued_behind_another_tables_write_is_acknowledged_in_time(server):
    elsewhere = server.guild.create_text_channel("more cards")
    players = [
        (await lay(server, quiet_toyon(), channel=c))[0] for c in (server.channel, elsewhere)
    ]
    await server.restart()
    for player in players:
        await player.slash("table hand")
    disk = asyncio.Event()
    with on_saving_a_table(lambda: await_only(disk.wait())):
        answers = [player.send(player.hand, player.button("draw")) for player in players]
        await asyncio.sleep(0)
        server.env.backend.advance_clock(2)
        for _ in range(5):
            with pytest.raises(TimeoutError):  # the bot cannot settle until the disk answers
                await server.env.settle(timeout=0.02)
        assert all(answer.acknowledged for answer in answers)
        assert await moves(server) == []
        disk.set()
        await server.env.settle()
    assert (await moves(server), players[1].is_asked) == ([(0, "player")] * 2, False)


async def test_a_lobby_that_was_slow_to_open_is_public_all_the_same(server):
    aoi = Player(server, "Aoi")
    with slow_disk(10):
        answer = await aoi.slash("toyon start")
        await server.wait(2)
        assert answer.acknowledged
        await server.wait(8)
    await Player(server, "Ben").press("lobby.join")
    assert server.messages(aoi.member) == server.messages() == [table_message(server)]
    assert "Ben" in text(table_message(server))


async def test_a_bug_in_drawing_stops_its_own_table_alone(server, caplog):
    server.errors_expected = True
    elsewhere = server.guild.create_text_channel("more cards")
    # With no banners, the table cannot be drawn.
    impossible = replace(kinotake.position("T1"), banners=())
    unlucky, _, _ = await lay(server, impossible, channel=elsewhere)
    aoi, _, _ = await lay(server, quiet_toyon())
    await server.restart()
    await server.wait(1)
    assert find(standings(server, elsewhere), "rematch")
    assert "A bug stopped table" in caplog.text
    assert "You have no table" in text(await unlucky.slash("table hand"))
    await aoi.press("table.hand")
    await aoi.tap("draw")
    assert await outcomes(server) == [(None, False)]


async def test_a_bug_in_a_move_closes_the_table_and_keeps_its_secrets_out_of_the_log(
    server, caplog
):
    server.errors_expected = True
    state = quiet_toyon()
    aoi, _, _ = await sit(server, state)

    def trip():
        raise ValueError(f"cannot save {state.hands}")

    with listening(
        Engine, "before_cursor_execute", lambda c, k, sql, *_: "INTO moves" in sql and trip()
    ):
        await aoi.tap("draw")
    assert "an error on my side" in text(standings(server))
    assert (aoi.hand, await stored(server)) == (None, None)
    assert ("ValueError" in caplog.text, "in trip" in caplog.text) == (True, True)
    assert "rank" not in caplog.text


async def test_logs_hold_no_hands_birthdays_or_tokens(server, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    players = await seat(server, "toyon", "Aoi", "Ben", seed="the-secret-seed")
    state = (await stored(server)).state
    await play(players, moves=2)
    server.env.inject_error("*", "*", status=500, times=6)
    players[0].send(players[0].hand, find(players[0].hand, "hand.refresh")[0])
    await server.wait(400)
    names = [birthday.name for birthdays in state.match.birthdays for birthday in birthdays]
    secrets = ["the-secret-seed", "Card(", "Aoi", *names, *server.env.backend.interaction_tokens]
    assert "Could not" in caplog.text
    assert [secret for secret in secrets if secret in caplog.text] == []
