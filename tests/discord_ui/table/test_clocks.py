from bot.rules.kinotake.state import Phase
from bot.tables.table import Status
from tests.rules.kinotake import notation as kinotake
from tests.rules.toyon import notation as toyon
from tests.support.players import Player, find, pings, seat, standings, table_message
from tests.support.server import text
from tests.support.tables import direct_for, moves, outcomes, quiet_toyon, sit, stored, time_shown

WEEK = 7 * 24 * 3600


async def test_the_computer_moves_at_the_deadline_that_is_shown_and_stored(server):
    players, seconds = await seat(server, "kinotake", "Aoi", "Ben", "Chika", clock="fast"), 30
    table = await stored(server)
    assert (table.deadline - server.env.now()).total_seconds() == seconds
    for message in (table_message(server), players[table.question.seat].hand):
        assert time_shown(server, message) == seconds
    await server.wait(seconds - 1)
    assert await moves(server) == []
    await server.wait(1)
    assert await moves(server) == [(table.question.seat, "timeout")]
    assert time_shown(server, table_message(server)) == seconds


async def test_time_runs_out_in_the_middle_of_a_burst(server):
    state = kinotake.position("K1 K2 K4 T1 T2", phase=Phase.BURST, owed=3, count=0)
    aoi, ben, _ = await sit(server, state)
    await aoi.tap(0)
    await server.wait(90)
    assert len((await stored(server)).state.hands[0]) == 2
    assert (ben.is_asked, aoi.picked) == (True, [])


async def test_time_runs_out_between_an_8_and_its_call(server):
    state = toyon.position("4c 7s 8c", "4h 6c", "6h 3c", dates=dict.fromkeys(range(3), "4/7"))
    aoi, _, _ = await sit(server, state)
    await aoi.tap(2)
    call = aoi.button("call.red")
    await server.wait(89)
    late = aoi.delayed(aoi.hand, call)
    await server.wait(1)
    late()
    await server.env.settle()
    assert await moves(server) == [(0, "timeout")]
    assert "out of date" in aoi.sees


async def test_two_time_outs_in_a_row_lose_the_seat_and_one_click_takes_it_back(server):
    aoi, ben = await sit(server, quiet_toyon(2))
    for _ in range(2):
        assert (await stored(server)).host == aoi.id
        await server.wait(90)
        await ben.tap("draw")
    assert (await moves(server))[-1] == (0, "computer")
    before = await stored(server)
    assert (before.present, before.host) == ([ben.id], ben.id)
    await aoi.press("table.back", aoi.hand)
    await ben.tap("draw")
    assert aoi.is_asked
    assert (await stored(server)).state.hands[0] == before.state.hands[0]


async def test_leaving_hands_the_turn_to_the_computer(server):
    aoi, ben, _ = await sit(server, quiet_toyon())
    answer = await aoi.leave()
    assert (await moves(server), ben.is_asked) == ([(0, "computer")], True)
    await aoi.click(answer.response._message, find(answer, "table.back")[0])
    assert aoi.id in (await stored(server)).present
    assert server.messages(aoi.member) == [table_message(server), aoi.hand]


async def test_leaving_and_coming_straight_back_buys_no_time(server):
    server.settings.pause_scale = 100
    aoi, ben, _ = await sit(server, quiet_toyon())
    await server.wait(80)
    answer = await aoi.leave()
    await aoi.click(answer.response._message, find(answer, "table.back")[0])
    assert (await moves(server), ben.is_asked) == ([(0, "computer")], True)


async def test_a_lone_players_time_out_pauses_instead_of_moving(server):
    (aoi,) = await sit(server, quiet_toyon(), humans=1)
    await server.wait(3600)
    assert ((await stored(server)).status, await moves(server)) == (Status.PAUSED, [])
    assert pings(server) == []
    assert "welcome to watch" in text(await Player(server, "Dai").press("table.back"))
    await aoi.press("table.back")
    assert (aoi.is_asked, time_shown(server, aoi.hand)) == (True, 90)


async def test_a_table_that_everyone_walks_away_from_pauses_and_closes_after_a_week(server):
    await sit(server, quiet_toyon(), humans=2, clock="fast")
    await server.wait(120)
    made = await moves(server)
    assert time_shown(server, table_message(server)) == WEEK
    await server.restart(down_for=WEEK - 1)
    assert ((await stored(server)).status, await moves(server)) == (Status.PAUSED, made)
    await server.wait(1)
    assert server.messages() == [standings(server)]
    assert (await moves(server), await outcomes(server)) == ([], [])


async def test_anyone_may_replace_a_table_that_has_been_paused_for_a_while(server):
    (aoi,) = await sit(server, quiet_toyon(), humans=1)
    hand, draw = aoi.hand, aoi.button("draw")
    await server.restart()  # so that the bot can no longer take this hand away
    await aoi.leave()
    await server.wait(15 * 60)
    ben = Player(server, "Ben")
    await ben.press("open.over", (await ben.slash("kinotake start")).response._message)
    assert (await stored(server)).status is Status.LOBBY
    assert (await moves(server), await outcomes(server)) == ([], [])
    answer = aoi.send(hand, draw)
    await server.env.settle()
    assert "has closed" in text(answer)


async def test_a_table_paused_between_rounds_resumes_from_its_result(server):
    server.settings.pause_scale = 1
    aoi, ben = await sit(server, direct_for(1), humans=2)
    await aoi.tap("play.0")
    await ben.tap("claim")
    for player in (aoi, ben):
        await player.leave()
    await server.wait(60)
    (result,) = server.messages()
    await ben.press("table.back", result)
    await server.wait(9)
    assert server.messages()[:2] == [result, table_message(server)]
    assert find(result, "table.back") == []


async def test_nobody_runs_out_of_time_while_the_gateway_is_down(server):
    aoi, _, _ = await sit(server, quiet_toyon())
    shard = server.client.get_shard(0)
    with server.env._bot_scope():
        await shard.disconnect()
    await server.wait(175)
    with server.env._bot_scope():
        await shard.reconnect()
    await server.wait(5)
    assert (await moves(server), time_shown(server, table_message(server))) == ([], 90)
    await aoi.tap("draw")
    await server.wait(90)
    assert await moves(server) == [(0, "player"), (1, "timeout")]
