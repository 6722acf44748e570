from sqlalchemy import select, update

from bot.rules.kinotake.state import Phase
from bot.storage.database import Database
from bot.storage.models.league import Season
from bot.storage.models.tables import OpenTable
from bot.tables import play, store
from bot.tables.table import Change, Closing, Status
from bot.wiring import create_client
from tests.rules.kinotake import notation as kinotake
from tests.rules.toyon import notation as toyon
from tests.support.players import Player, find, pings, seat, table_message
from tests.support.server import text
from tests.support.tables import direct_for, lay, moves, quiet_toyon, rows, sit, stored, time_shown


async def test_a_lobbys_buttons_outlive_a_restart(server):
    (aoi,) = await seat(server, "toyon", "Aoi", start=False)
    await server.restart(down_for=3600)
    ben = Player(server, "Ben")
    await ben.press("lobby.join")
    await aoi.press("lobby.start")
    assert server.messages(ben.member) == [table_message(server), ben.hand]


async def test_picks_outlive_a_restart(server):
    state = kinotake.position("K1 K2 K4 T1 T2", phase=Phase.BURST, owed=3, count=0)
    aoi, _, _ = await sit(server, state)
    await aoi.tap(0)
    await aoi.tap(1)
    await server.restart()
    await aoi.press("hand.refresh", aoi.hand)
    assert aoi.picked == ["🍄1", "🍄2"]
    await server.restart()
    await aoi.tap(2)
    await aoi.tap("pay")
    assert (await stored(server)).state.hands[0] == kinotake.cards("T1 T2")


async def test_an_open_question_gets_a_fresh_clock_and_its_ping_is_not_repeated(server):
    aoi, _, _ = await sit(server, quiet_toyon())
    await aoi.tap("draw")
    await server.wait(80)
    before = server.messages()
    await server.restart(down_for=1800)
    assert time_shown(server, table_message(server)) == 90
    await server.wait(89)
    assert (server.messages(), await moves(server)) == (before, [(0, "player")])
    await server.wait(1)
    assert (await moves(server))[-1] == (1, "timeout")
    assert len(pings(server)) == 1
    assert pings(server)[0] not in before


async def test_tables_are_redrawn_gradually_or_at_their_first_click(server):
    channels = [server.guild.create_text_channel(f"cards-{n}") for n in range(4)]
    tables = [await lay(server, quiet_toyon(), channel=channel) for channel in channels]
    await server.restart()
    await server.wait(1)
    await server.restart(down_for=3600)

    def redrawn():
        return [time_shown(server, table_message(server, channel)) > 0 for channel in channels]

    assert redrawn() == [True, False, False, False]
    with server.requests() as made:
        await tables[3][0].press("table.hand")
    assert redrawn() == [True, False, False, True]
    assert not [request for request in made if request.path.startswith("/channels")]
    await server.wait(1)
    assert all(redrawn())


async def test_a_paused_table_is_left_alone_until_it_is_resumed(server):
    (aoi,) = await sit(server, quiet_toyon(), humans=1)
    await server.wait(90)
    with server.requests() as made:
        await server.restart()
        await server.wait(3600)
    assert not [request for request in made if request.path.startswith("/channels")]
    await aoi.press("table.back")
    assert (await stored(server)).status is Status.PLAYING


async def test_a_restart_between_a_deal_and_its_message_keeps_the_last_result(server):
    server.settings.pause_scale = 1
    aoi, ben, _ = await sit(server, direct_for(1))
    await aoi.tap("play.0")
    await ben.tap("claim")
    (result,) = server.messages()
    before = text(result)
    server.env.inject_error("POST", "/webhooks/*", status=500, times=None)
    await server.wait(20)
    server.env.backend.faults.clear()
    await server.restart()
    assert (server.messages()[0], text(result)) == (result, before)
    assert find(server.messages()[1], "rules")


async def test_a_match_that_ended_just_before_a_crash_is_shown_and_counted_once(server):
    aoi, _, _ = await sit(server, direct_for(1, given=(0, 14, 0)))
    await aoi.tap("play.0")
    table = await stored(server)
    await server.close()
    database = Database(server.settings.database_url)
    async with database.opened():
        async with database.read() as session:
            _, revision = await store.load(session, table.id)
        await store.save(database, table, revision, play.time_out(table), server.env.now())
    await server.env.restart_bot(create_client(server.settings))
    await server.restart()
    result, ending = server.messages()
    assert (bool(result.attachments), "rating" in text(ending)) == (True, True)
    assert (await stored(server), await rows(server, select(Season.matches))) == (None, [1])


async def test_a_match_that_was_not_kept_just_before_a_crash_is_still_shown_as_stopped(server):
    await sit(server, quiet_toyon())
    table = await stored(server)
    await server.close()
    database, stop = Database(server.settings.database_url), Change(table.closed(Closing.STOPPED))
    async with database.opened():
        async with database.read() as session:
            _, revision = await store.load(session, table.id)
        await store.save(database, table, revision, stop, server.env.now())
    await server.env.restart_bot(create_client(server.settings))
    (ending,) = server.messages()
    assert ("is not kept" in text(ending), await stored(server)) == (True, None)


async def test_a_computer_with_a_match_point_declares_out_of_turn_after_a_restart(server):
    hands = ("3h 4c", "6c 7d", "5c 7c", "11c 6d")
    state = toyon.position(*hands, dates={3: "11/6"}, holding=(3,), given=(0, 0, 0, 14))
    await lay(server, state, humans=1)
    await server.restart()
    assert await moves(server) == [(3, "computer")]


async def test_an_unreadable_or_impossible_snapshot_stops_its_own_table_alone(server, caplog):
    server.errors_expected = True
    garbled, impossible = (server.guild.create_text_channel(name) for name in "ab")
    await lay(server, quiet_toyon(), channel=garbled)
    await lay(server, quiet_toyon(turn=7), channel=impossible)
    async with server.client.database.write() as session:
        spoil = update(OpenTable).where(OpenTable.channel_id == garbled.id)
        await session.execute(spoil.values(snapshot=b'{"version": 1, "table": {"seed": "sec'))
    aoi, _, _ = await sit(server, quiet_toyon())
    await aoi.tap("draw")
    assert await moves(server) == [(0, "player")]
    assert caplog.text.count("Could not read table") == 2
    await seat(server, "toyon", "Ben", channel=garbled, start=False)
    assert (await stored(server, garbled)).status is Status.LOBBY
    await server.wait(7 * 24 * 3600)
    assert impossible.id not in await rows(server, select(OpenTable.channel_id))
